// A tile stays in a loop that also updates an element.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @tile_and_counter(%t: tensor<2052xf32>) -> tensor<2052xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> tensor<2052xf32> {
    %s = tensor.extract_slice %a[4] [1024] [1] : tensor<2052xf32> to tensor<1024xf32>
    %y = linalg.negf ins(%s : tensor<1024xf32>) outs(%s : tensor<1024xf32>) -> tensor<1024xf32>
    %w = tensor.insert_slice %y into %a[4] [1024] [1] : tensor<1024xf32> into tensor<2052xf32>
    %old = tensor.extract %w[%i] : tensor<2052xf32>
    %new = arith.addf %old, %one : f32
    %x = tensor.insert %new into %w[%i] : tensor<2052xf32>
    scf.yield %x : tensor<2052xf32>
  }
  return %r : tensor<2052xf32>
}
