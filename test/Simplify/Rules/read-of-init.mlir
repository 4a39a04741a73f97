// RUN: kerf-opt %s --kerf-simplify | FileCheck %s

// CHECK-LABEL: func @tiles(
// CHECK: iter_args(%[[A:.*]] = %arg0)
// CHECK-NOT: %arg0
// CHECK: tensor.extract_slice %[[A]]
// CHECK-NOT: %arg0
func.func @tiles(%t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %step = arith.constant 4 : index
  %c13 = arith.constant 13 : index
  %r = scf.for %i = %c0 to %c13 step %step iter_args(%a = %t) -> tensor<16xf32> {
    %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %e = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %u = tensor.insert_slice %e into %a[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %u : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The iteration before has written part of this tile.
// CHECK-LABEL: func @keep_overlapping_tiles(
// CHECK: tensor.extract_slice %arg0
func.func @keep_overlapping_tiles(%t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %step = arith.constant 3 : index
  %c13 = arith.constant 13 : index
  %r = scf.for %i = %c0 to %c13 step %step iter_args(%a = %t) -> tensor<16xf32> {
    %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %e = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %u = tensor.insert_slice %e into %a[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %u : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}
