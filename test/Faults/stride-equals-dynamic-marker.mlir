// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a constant stride equals the value that marks an entry as dynamic.
// The stride stays an operand; with size 1 the result is just x[4].
// CHECK-LABEL: func @smallest_stride(
// CHECK-SAME: %[[X:.*]]: tensor<10xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -9223372036854775808 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][4] [1] [%[[CST]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @smallest_stride(%x: tensor<10xf32>) -> tensor<1xf32> {
  %s = arith.constant -9223372036854775808 : index
  %r = tensor.extract_slice %x[4] [1] [%s] : tensor<10xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}
