// A read is not forwarded where that keeps its producer from writing in place.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @update_then_read(%t: tensor<66xf32>, %x: tensor<64xf32>, %o: tensor<64xf32>) -> (tensor<66xf32>, tensor<64xf32>) {
  %e = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%e : tensor<64xf32>) -> tensor<64xf32>
  %u = tensor.insert_slice %y into %t[1] [64] [1] : tensor<64xf32> into tensor<66xf32>
  %mid = tensor.extract_slice %u[1] [64] [1] : tensor<66xf32> to tensor<64xf32>
  %left = tensor.extract_slice %u[0] [64] [1] : tensor<66xf32> to tensor<64xf32>
  %r = linalg.sub ins(%mid, %left : tensor<64xf32>, tensor<64xf32>) outs(%o : tensor<64xf32>) -> tensor<64xf32>
  return %u, %r : tensor<66xf32>, tensor<64xf32>
}
