// RUN: kerf-opt %s --kerf-simplify --split-input-file --verify-diagnostics

// Both forms of insert reject a rank-expanding source of the wrong size.

func.func @sequential(%x: tensor<5xf32>, %t: tensor<8x4xf32>, %i: index) -> tensor<8x4xf32> {
  // expected-error @below {{expected type to be 'tensor<1x4xf32>' or a rank-reduced version}}
  %r = tensor.insert_slice %x into %t[%i, 0] [1, 4] [1, 1] : tensor<5xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// -----

func.func @parallel(%x: tensor<5xf32>, %t: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x4xf32>) {
    scf.forall.in_parallel {
      // expected-error @below {{expected type to be 'tensor<1x4xf32>' or a rank-reduced version}}
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, 4] [1, 1] : tensor<5xf32> into tensor<8x4xf32>
    }
  }
  return %r : tensor<8x4xf32>
}

// -----

// Offsets, sizes and strides have the rank of the destination, not that of the source.
func.func @rank_of_the_source(%x: tensor<4xf32>, %t: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x4xf32>) {
    scf.forall.in_parallel {
      // expected-error @below {{expected 2 offset values, got 1}}
      tensor.parallel_insert_slice %x into %o[0] [4] [1] : tensor<4xf32> into tensor<8x4xf32>
    }
  }
  return %r : tensor<8x4xf32>
}
