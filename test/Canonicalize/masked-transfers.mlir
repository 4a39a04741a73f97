// RUN: kerf-opt %s --kerf-canonicalize | FileCheck %s
// RUN: %if validator %{ kerf-tv %s --passes=kerf-canonicalize %}

// CHECK-LABEL: func @tail(
// CHECK-NEXT: %[[MASK:.*]] = vector.create_mask
// CHECK-NEXT: %[[PADDING:.*]] = vector.broadcast %arg3
// CHECK-NEXT: arith.select %[[MASK]], %arg0, %[[PADDING]]
// CHECK-NEXT: return
func.func @tail(%v: vector<8xf32>, %t: tensor<8xf32>, %n: index, %pad: f32) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %m = vector.create_mask %n : vector<8xi1>
  %w = vector.transfer_write %v, %t[%c0], %m {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
  %r = vector.transfer_read %w[%c0], %pad, %m {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
  return %r : vector<8xf32>
}

// CHECK-LABEL: func @keep_other_mask(
// CHECK: vector.transfer_read
func.func @keep_other_mask(%k: vector<8xi1>, %v: vector<8xf32>, %t: tensor<8xf32>, %n: index, %pad: f32) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %m = vector.create_mask %n : vector<8xi1>
  %w = vector.transfer_write %v, %t[%c0], %m {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
  %r = vector.transfer_read %w[%c0], %pad, %k {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
  return %r : vector<8xf32>
}
