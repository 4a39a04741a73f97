// A callee does not come to return its argument.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 4096 bytes

func.func private @callee(%big: tensor<1024xf32>, %e: tensor<1024xf32>) -> tensor<1024xf32> {
  %w = tensor.insert_slice %big into %e[0] [1024] [1] : tensor<1024xf32> into tensor<1024xf32>
  return %w : tensor<1024xf32>
}
func.func @caller(%a: tensor<1024xf32> {bufferization.writable = false}, %e: tensor<1024xf32>, %x: f32) -> tensor<1024xf32> {
  %c0 = arith.constant 0 : index
  %r = call @callee(%a, %e) : (tensor<1024xf32>, tensor<1024xf32>) -> tensor<1024xf32>
  %w = tensor.insert %x into %r[%c0] : tensor<1024xf32>
  return %w : tensor<1024xf32>
}
