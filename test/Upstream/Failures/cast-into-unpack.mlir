// An unpack absorbs a cast whose source does not fit its tiles.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @unpack_cast

// RUN: %if mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: expected 'tensor<3x4xf32>' for the packed domain value, got 'tensor<2x4xf32>'

func.func @unpack_cast(%x: tensor<9xf32>, %p: tensor<2x4xf32>) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<9xf32> to tensor<?xf32>
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
