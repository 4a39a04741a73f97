// A poison offset is taken for an integer constant.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @poison_start

// What `mlir-opt --canonicalize` does rests on stray memory, so it is not run.

func.func @poison_start(%x: tensor<10xf32>) -> tensor<3xf32> {
  %o = ub.poison : index
  %r = tensor.extract_slice %x[%o] [3] [1] : tensor<10xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
