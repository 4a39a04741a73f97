// An op absorbs a cast whose source contradicts another operand.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @mismatch

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: 'linalg.add' op inferred input/output operand #2 has shape's dimension #0 to be 4, but found 2

func.func @mismatch(%x: tensor<4xf32>, %d: tensor<2xf32>) -> tensor<?xf32> {
  %c = tensor.cast %d : tensor<2xf32> to tensor<?xf32>
  %r = linalg.add ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
