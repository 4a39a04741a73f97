// Each write leaves part of a tensor that is still needed. If its type became static, upstream's
// bufferization would not copy that part.

// RUN: kerf-opt %s --kerf-simplify | mlir-opt --one-shot-bufferize | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | mlir-opt --one-shot-bufferize | FileCheck %s

// CHECK-LABEL: func @masked(
// CHECK: memref.copy
// CHECK: vector.transfer_write
func.func @masked(%t: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = vector.transfer_write %v, %c[%c0], %mask : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @one_row(
// CHECK: memref.copy
// CHECK: vector.transfer_write
func.func @one_row(%t: tensor<2x3xf32>, %v: vector<3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %c = tensor.cast %t : tensor<2x3xf32> to tensor<?x3xf32>
  %r = vector.transfer_write %v, %c[%c0, %c0] : vector<3xf32>, tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func @covered(
// CHECK-NOT: memref.copy
// CHECK: vector.transfer_write {{.*}} memref<4xf32>
func.func @covered(%t: tensor<4xf32>, %v: vector<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = vector.transfer_write %v, %c[%c0] : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
