// What a write leaves alone is read from its result.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 64 bytes

func.func @slices(%t: tensor<1024xf32>, %a: tensor<16xf32>, %o: tensor<16xf32>) -> (tensor<1024xf32>, tensor<16xf32>) {
  %old = tensor.extract_slice %t[512] [16] [1] : tensor<1024xf32> to tensor<16xf32>
  %w = tensor.insert_slice %a into %t[0] [16] [1] : tensor<16xf32> into tensor<1024xf32>
  %y = linalg.abs ins(%old : tensor<16xf32>) outs(%o : tensor<16xf32>) -> tensor<16xf32>
  return %w, %y : tensor<1024xf32>, tensor<16xf32>
}
func.func @vectors(%t: tensor<1024xf32>, %v: vector<16xf32>) -> (tensor<1024xf32>, vector<16xf32>) {
  %c0 = arith.constant 0 : index
  %c512 = arith.constant 512 : index
  %z = arith.constant 0.0 : f32
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<16xf32>, tensor<1024xf32>
  %old = vector.transfer_read %t[%c512], %z {in_bounds = [true]} : tensor<1024xf32>, vector<16xf32>
  return %w, %old : tensor<1024xf32>, vector<16xf32>
}
