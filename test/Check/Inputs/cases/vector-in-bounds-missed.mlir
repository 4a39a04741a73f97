// Expected: an error: at i = 96 both transfers claim in_bounds and reach 127 of 100.
func.func @f(%a: tensor<100xf32>, %b: tensor<100xf32>) -> tensor<100xf32> {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  %z = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c100 step %c32 iter_args(%o = %b) -> tensor<100xf32> {
    %v = vector.transfer_read %a[%i], %z {in_bounds = [true]} : tensor<100xf32>, vector<32xf32>
    %w = vector.transfer_write %v, %o[%i] {in_bounds = [true]} : vector<32xf32>, tensor<100xf32>
    scf.yield %w : tensor<100xf32>
  }
  return %r : tensor<100xf32>
}
