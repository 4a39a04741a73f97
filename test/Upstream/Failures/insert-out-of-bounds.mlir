// An insert that is out of bounds, in a branch, gets a static source but keeps its dynamic size.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @guarded_overwrite

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: expected type to be 'tensor<?xf32>' or a rank-reduced version. (size mismatch)

func.func @guarded_overwrite(%x: tensor<?xf32>, %d: tensor<9xf32>, %go: i1) -> tensor<9xf32> {
  %c4 = arith.constant 4 : index
  %r = scf.if %go -> tensor<9xf32> {
    %w = tensor.insert_slice %x into %d[7] [%c4] [1] : tensor<?xf32> into tensor<9xf32>
    scf.yield %w : tensor<9xf32>
  } else {
    scf.yield %d : tensor<9xf32>
  }
  return %r : tensor<9xf32>
}
