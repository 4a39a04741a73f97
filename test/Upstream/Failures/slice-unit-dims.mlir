// Making the offset static moves a size to a dimension that it does not fit.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @drop_last

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: slice along dimension 2 runs out-of-bounds: 2 >= 1

func.func @drop_last(%x: tensor<1x3x1xf32>) -> tensor<1x3xf32> {
  %c0 = arith.constant 0 : index
  %r = tensor.extract_slice %x[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<1x3x1xf32> to tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
