// Merging two inserts makes static an offset that is out of bounds.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @past_the_end

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --fold-tensor-subset-ops 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: offset 0 is out-of-bounds: 7 >= 7

func.func @past_the_end(%x: tensor<7xf32>, %d: tensor<7xf32>) -> tensor<7xf32> {
  %c7 = arith.constant 7 : index
  %t = tensor.insert_slice %x into %d[0] [7] [1] : tensor<7xf32> into tensor<7xf32>
  %r = tensor.insert_slice %t into %d[%c7] [7] [1] : tensor<7xf32> into tensor<7xf32>
  return %r : tensor<7xf32>
}
