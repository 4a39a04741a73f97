// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost static shape: a tensor of size n is padded by 12 - n.
// The padded tensor always has 12 elements.
// CHECK-LABEL: func @pad_to_tile(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (-s0 + 12)>()[%[[DIM]]]
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[INDEX]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<12xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<12xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @pad_to_tile(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %h = affine.apply affine_map<()[s0] -> (12 - s0)>()[%n]
  %r = tensor.pad %x low[0] high[%h] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
