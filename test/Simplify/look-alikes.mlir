// RUN: kerf-opt %s --kerf-simplify | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s

// Forms that look like those of a rule, but on which it would be wrong.

// A scalable vector may be longer than the write that follows it.
// CHECK-LABEL: func @scalable(
// CHECK: %[[W:.*]] = vector.transfer_write
// CHECK: %[[Z:.*]] = tensor.insert_slice %{{.*}} into %[[W]][
// CHECK: vector.transfer_read %[[Z]][
func.func @scalable(%v: f32, %t: tensor<64xf32>, %x: vector<[4]xf32>, %y: tensor<4xf32>) -> (vector<[4]xf32>, tensor<64xf32>) {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<[4]xf32>, tensor<64xf32>
  %z = tensor.insert_slice %y into %w[0] [4] [1] : tensor<4xf32> into tensor<64xf32>
  %r = vector.transfer_read %z[%c0], %v {in_bounds = [true]} : tensor<64xf32>, vector<[4]xf32>
  return %r, %z : vector<[4]xf32>, tensor<64xf32>
}

// A masked write hides nothing, and a masked read is not the value written.
// CHECK-LABEL: func @masked(
// CHECK: %[[A:.*]] = vector.transfer_write
// CHECK: vector.mask {{.*}} vector.transfer_write %{{.*}}, %[[A]][
// CHECK: vector.mask {{.*}} vector.transfer_read %[[A]][
func.func @masked(%t: tensor<16xf32>, %m: vector<4xi1>, %x: vector<4xf32>, %y: vector<4xf32>, %v: f32) -> (vector<4xf32>, tensor<16xf32>) {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %y, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  %w = vector.mask %m { vector.transfer_write %x, %a[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32> } : vector<4xi1> -> tensor<16xf32>
  %r = vector.mask %m { vector.transfer_read %a[%c0], %v {in_bounds = [true]} : tensor<16xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r, %w : vector<4xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @transposed(
// CHECK: %[[A:.*]] = vector.transfer_write
// CHECK-COUNT-2: vector.transfer_read %[[A]][
func.func @transposed(%t: tensor<4x4xf32>, %x: vector<4x4xf32>, %v: f32) -> (vector<4x4xf32>, vector<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %x, %t[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xf32>, tensor<4x4xf32>
  %r = vector.transfer_read %a[%c0, %c0], %v {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x4xf32>, vector<4x4xf32>
  %b = vector.transfer_read %a[%c0, %c0], %v {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : tensor<4x4xf32>, vector<4x4xf32>
  return %r, %b : vector<4x4xf32>, vector<4x4xf32>
}

// A memref is not a value.
// CHECK-LABEL: func @memref(
// CHECK: linalg.fill
// CHECK-NEXT: vector.transfer_write
// CHECK-NEXT: vector.transfer_read
func.func @memref(%m: memref<?xf32>, %x: vector<4xf32>, %v: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  linalg.fill ins(%v : f32) outs(%m : memref<?xf32>)
  vector.transfer_write %x, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %r = vector.transfer_read %m[%c0], %v {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// The size of the pad does not fit 64 bits.
// CHECK-LABEL: func @overflow(
// CHECK: tensor.pad
// CHECK: to tensor<?xi8>
func.func @overflow(%t: tensor<9223372036854775807xi8>, %v: i8) -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %p = tensor.pad %t low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i8
  } : tensor<9223372036854775807xi8> to tensor<?xi8>
  return %p : tensor<?xi8>
}
