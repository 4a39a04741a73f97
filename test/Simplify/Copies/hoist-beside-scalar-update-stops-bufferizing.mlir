// A loop that also updates an element still bufferizes.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @tile_and_counter(%t: tensor<16xf32>, %v: f32) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %t) -> tensor<16xf32> {
    %s = tensor.extract_slice %a[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %e = tensor.empty() : tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %a[8] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %old = tensor.extract %w[%i] : tensor<16xf32>
    %new = arith.addf %old, %v : f32
    %x = tensor.insert %new into %w[%i] : tensor<16xf32>
    scf.yield %x : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}
