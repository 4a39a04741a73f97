// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: dropping a pad that matches the filled destination ignores the stride.
// With low padding 1 and stride 2 the elements of %x land at positions 2 and 4.
// CHECK-LABEL: func @strided_padded_write(
// CHECK-SAME: %[[X:.*]]: tensor<2xi32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0 : i32
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<7xi32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : i32) outs(%[[EMPTY]] : tensor<7xi32>) -> tensor<7xi32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][2] [2] [2] : tensor<2xi32> into tensor<7xi32>
// CHECK-NEXT: return %[[INSERT]]
func.func @strided_padded_write(%x: tensor<2xi32>) -> tensor<7xi32> {
  %z = arith.constant 0 : i32
  %e = tensor.empty() : tensor<7xi32>
  %bg = linalg.fill ins(%z : i32) outs(%e : tensor<7xi32>) -> tensor<7xi32>
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : i32
  } : tensor<2xi32> to tensor<3xi32>
  %r = tensor.insert_slice %p into %bg[0] [3] [2] : tensor<3xi32> into tensor<7xi32>
  return %r : tensor<7xi32>
}
