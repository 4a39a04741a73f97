// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash or invalid IR: two casts each verify but cannot both hold.
// No direct cast from 3x2 to 5x2 exists, so the chain is not merged.
// Vacuous: one of the casts always fails.
// CHECK-LABEL: func @three_is_not_five(
// CHECK-SAME: %[[X:.*]]: tensor<3x2xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CAST]]
// CHECK-NEXT: return %[[CAST_2]]
func.func @three_is_not_five(%x: tensor<3x2xf32>) -> tensor<5x2xf32> {
  %a = tensor.cast %x : tensor<3x2xf32> to tensor<?x2xf32>
  %r = tensor.cast %a : tensor<?x2xf32> to tensor<5x2xf32>
  return %r : tensor<5x2xf32>
}
