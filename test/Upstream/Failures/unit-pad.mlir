// Dropping the unit dimensions of a pad forgets the constant in its region.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @widen

// What `mlir-opt --linalg-fold-unit-extent-dims` does rests on stray memory, so it is not run.

func.func @widen(%x: tensor<1x1xf32>) -> tensor<1x3xf32> {
  %r = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<1x1xf32> to tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
