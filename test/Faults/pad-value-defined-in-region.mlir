// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a rebuilt pad uses a constant that lived in the region of the erased pad.
// Any replacement pad yields its own copy of the constant 2.5.
// CHECK-LABEL: func @local_pad_value(
// CHECK-SAME: %[[X:.*]]: tensor<1x6xf32>) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0, 1] high[0, 2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   %[[CST:.*]] = arith.constant 2.500000e+00 : f32
// CHECK-NEXT:   tensor.yield %[[CST]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @local_pad_value(%x: tensor<1x6xf32>) -> tensor<1x9xf32> {
  %r = tensor.pad %x low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %v = arith.constant 2.5 : f32
    tensor.yield %v : f32
  } : tensor<1x6xf32> to tensor<1x9xf32>
  return %r : tensor<1x9xf32>
}
