// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: dropping a pad gives an insert dynamic sizes for a static source.
// The insert takes %x directly, at offsets [3, 2] with static sizes [2, 3].
// CHECK-LABEL: func @padded_into_background(
// CHECK-SAME: %[[X:.*]]: tensor<2x3xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<9x9xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<9x9xf32>) -> tensor<9x9xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][3, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<9x9xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @padded_into_background(%x: tensor<2x3xf32>) -> tensor<9x9xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<9x9xf32>
  %bg = linalg.fill ins(%z : f32) outs(%e : tensor<9x9xf32>) -> tensor<9x9xf32>
  %p = tensor.pad %x low[1, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %r = tensor.insert_slice %p into %bg[2, 0] [4, 5] [1, 1] : tensor<4x5xf32> into tensor<9x9xf32>
  return %r : tensor<9x9xf32>
}
