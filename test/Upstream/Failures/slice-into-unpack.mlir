// A slice is folded into an unpack although it cuts a dimension that has no tiles.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @first_rows

// RUN: %if mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: expected 'tensor<5x2x4xf32>' for the packed domain value, got 'tensor<6x2x4xf32>'

func.func @first_rows(%x: tensor<6x2x4xf32>, %d: tensor<6x8xf32>) -> tensor<5x7xf32> {
  %u = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<6x2x4xf32> -> tensor<6x8xf32>
  %r = tensor.extract_slice %u[0, 0] [5, 7] [1, 1] : tensor<6x8xf32> to tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
