// An inner loop starts from the iter_arg of the outer one.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @rows(%x: tensor<8x64xf32>, %out: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %z = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%acc = %out) -> (tensor<8x64xf32>) {
    %row = tensor.extract_slice %out[%i, 0] [1, 64] [1, 1] : tensor<8x64xf32> to tensor<1x64xf32>
    %done = scf.for %j = %c0 to %c64 step %c8 iter_args(%t = %row) -> (tensor<1x64xf32>) {
      %v = vector.transfer_read %x[%i, %j], %z {in_bounds = [true, true]} : tensor<8x64xf32>, vector<1x8xf32>
      %e = math.exp %v : vector<1x8xf32>
      %w = vector.transfer_write %e, %t[%c0, %j] {in_bounds = [true, true]} : vector<1x8xf32>, tensor<1x64xf32>
      scf.yield %w : tensor<1x64xf32>
    }
    %n = tensor.insert_slice %done into %acc[%i, 0] [1, 64] [1, 1] : tensor<1x64xf32> into tensor<8x64xf32>
    scf.yield %n : tensor<8x64xf32>
  }
  return %r : tensor<8x64xf32>
}
