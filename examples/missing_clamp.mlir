// The last tile runs past the end, since no affine.min clamps its size.
//
//   scripts/run --kerf-check examples/missing_clamp.mlir

func.func @sum_tiles(%x: tensor<100xf32>) -> tensor<32xf32> {
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  %first = tensor.extract_slice %x[0] [32] [1] : tensor<100xf32> to tensor<32xf32>
  %r = scf.for %i = %c32 to %c100 step %c32 iter_args(%sum = %first) -> tensor<32xf32> {
    %tile = tensor.extract_slice %x[%i] [32] [1] : tensor<100xf32> to tensor<32xf32>
    %next = arith.addf %sum, %tile : tensor<32xf32>
    scf.yield %next : tensor<32xf32>
  }
  return %r : tensor<32xf32>
}
