// A tile is computed in place, behind its reshape.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @blocks(%x: tensor<8x16x32xf32>, %out: tensor<128x32xf32>) -> tensor<128x32xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %out) -> (tensor<128x32xf32>) {
    %b = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %at = affine.apply affine_map<(i) -> (i * 32)>(%i)
    %xs = tensor.extract_slice %x[%b, 0, 0] [2, 16, 32] [1, 1, 1] : tensor<8x16x32xf32> to tensor<2x16x32xf32>
    %e = tensor.empty() : tensor<2x16x32xf32>
    %y = linalg.exp ins(%xs : tensor<2x16x32xf32>) outs(%e : tensor<2x16x32xf32>) -> tensor<2x16x32xf32>
    %f = tensor.collapse_shape %y [[0, 1], [2]] : tensor<2x16x32xf32> into tensor<32x32xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %f into %o[%at, 0] [32, 32] [1, 1] : tensor<32x32xf32> into tensor<128x32xf32>
    }
  }
  return %r : tensor<128x32xf32>
}
