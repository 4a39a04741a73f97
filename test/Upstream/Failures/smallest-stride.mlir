// A stride that equals the marker of a dynamic entry is made static.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @smallest_stride

// What `mlir-opt --canonicalize` does rests on stray memory, so it is not run.

func.func @smallest_stride(%x: tensor<10xf32>) -> tensor<1xf32> {
  %s = arith.constant -9223372036854775808 : index
  %r = tensor.extract_slice %x[4] [1] [%s] : tensor<10xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}
