// RUN: kerf-opt %s --kerf-simplify | FileCheck %s

// The tile is updated in place. Outside the loop it would be copied out and back, since the loop
// also carries the whole for the sake of one element.
// CHECK-LABEL: func @tile_beside_a_counter
// CHECK:         scf.for
// CHECK-NEXT:      tensor.extract_slice
func.func @tile_beside_a_counter(%t: tensor<68xf32>, %one: f32) -> tensor<68xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %t) -> tensor<68xf32> {
    %tile = tensor.extract_slice %acc[4] [64] [1] : tensor<68xf32> to tensor<64xf32>
    %y = linalg.negf ins(%tile : tensor<64xf32>) outs(%tile : tensor<64xf32>) -> tensor<64xf32>
    %updated = tensor.insert_slice %y into %acc[4] [64] [1] : tensor<64xf32> into tensor<68xf32>
    %old = tensor.extract %updated[%i] : tensor<68xf32>
    %new = arith.addf %old, %one : f32
    %counted = tensor.insert %new into %updated[%i] : tensor<68xf32>
    scf.yield %counted : tensor<68xf32>
  }
  return %r : tensor<68xf32>
}

ml_program.global private mutable @weights(dense<1.0> : tensor<8xf32>) : tensor<8xf32>

// CHECK-LABEL: func @global_is_not_written
// CHECK:         %[[SLICE:.*]] = tensor.extract_slice
// CHECK:         tensor.insert %{{.*}} into %[[SLICE]]
func.func @global_is_not_written(%t: tensor<16xf32>, %i: index, %j: index, %x: f32) -> (f32, f32) {
  %weights = ml_program.global_load @weights : tensor<8xf32>
  %whole = tensor.insert_slice %weights into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %any = tensor.extract %whole[%i] : tensor<16xf32>
  %part = tensor.extract_slice %whole[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %new = tensor.insert %x into %part[%j] : tensor<8xf32>
  %other = tensor.extract %new[%i] : tensor<8xf32>
  return %any, %other : f32, f32
}

// Inserts into a tensor that may be `%a` would each be taken for a write to `%a`.
// CHECK-LABEL: func @concat_beside_its_input
// CHECK:         tensor.concat
func.func @concat_beside_its_input(%a: tensor<4xf32>, %b: tensor<4xf32>, %at: index, %flag: i1) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %y = linalg.negf ins(%b : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %both = tensor.concat dim(0) %y, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %both[%at] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = arith.select %flag, %a, %part : tensor<4xf32>
  return %r : tensor<4xf32>
}

// The extract and the insert that writes it back become static together, and so stay a pair.
// CHECK-LABEL: func @tile_through_while
// CHECK:         tensor.extract_slice %{{.*}}[2] [4] [1]
// CHECK:         tensor.insert_slice %{{.*}}[2] [4] [1]
func.func @tile_through_while(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %tile = tensor.extract_slice %t[2] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
  %w:2 = scf.while (%v = %tile, %k = %c0) : (tensor<?xf32>, index) -> (tensor<?xf32>, index) {
    %more = arith.cmpi slt, %k, %n : index
    scf.condition(%more) %v, %k : tensor<?xf32>, index
  } do {
  ^bb0(%v: tensor<?xf32>, %k: index):
    %next = tensor.insert %x into %v[%k] : tensor<?xf32>
    %k1 = arith.addi %k, %c1 : index
    scf.yield %next, %k1 : tensor<?xf32>, index
  }
  %r = tensor.insert_slice %w#0 into %t[2] [%c4] [1] : tensor<?xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// Both vectors go through one scratch tensor, which is no slice of what the loop carries.
// CHECK-LABEL: func @scratch_written_twice
// CHECK-NOT:     tensor.insert_slice
// CHECK:         return
func.func @scratch_written_twice(%t: tensor<4x8xf32>, %scratch: tensor<1x4xf32>, %v: vector<1x4xf32>, %w: vector<1x4xf32>) -> tensor<4x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %t) -> tensor<4x8xf32> {
    %a = vector.transfer_write %v, %scratch[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
    %left = tensor.insert_slice %a into %acc[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<4x8xf32>
    %b = vector.transfer_write %w, %scratch[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
    %both = tensor.insert_slice %b into %left[%i, 4] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<4x8xf32>
    scf.yield %both : tensor<4x8xf32>
  }
  return %r : tensor<4x8xf32>
}
