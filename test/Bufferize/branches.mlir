// Tensors that come from one of several places.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: %prove %s

// CHECK-LABEL: @each_branch_writes_in_place
// CHECK-COUNT-2: memref.store %{{.*}}, %arg0
func.func @each_branch_writes_in_place(%t: tensor<8xf32>, %c: i1, %i: index, %x: f32, %y: f32) -> tensor<8xf32> {
  %r = scf.if %c -> tensor<8xf32> {
    %new = tensor.insert %x into %t[%i] : tensor<8xf32>
    scf.yield %new : tensor<8xf32>
  } else {
    %new = tensor.insert %y into %t[%i] : tensor<8xf32>
    scf.yield %new : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @branches_compute_in_the_destination
// CHECK:         %[[SLOT:.*]] = memref.subview %arg0
// CHECK:         linalg.negf {{.*}} outs(%[[SLOT]]
// CHECK:         memref.copy %arg2, %[[SLOT]]
func.func @branches_compute_in_the_destination(%t: tensor<8xf32>, %c: i1, %x: tensor<4xf32>) -> tensor<8xf32> {
  %r = scf.if %c -> tensor<4xf32> {
    %e = tensor.empty() : tensor<4xf32>
    %y = linalg.negf ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %y : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  %new = tensor.insert_slice %r into %t[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %new : tensor<8xf32>
}

// CHECK-LABEL: @either_may_be_written
// CHECK:         %[[EITHER:.*]] = arith.select
// CHECK:         memref.store %arg4, %[[EITHER]]
func.func @either_may_be_written(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: i1, %i: index, %x: f32) -> tensor<8xf32> {
  %either = arith.select %c, %a, %b : tensor<8xf32>
  %new = tensor.insert %x into %either[%i] : tensor<8xf32>
  return %new : tensor<8xf32>
}

// CHECK-LABEL: @one_of_them_is_still_needed
// CHECK:         memref.alloc
// CHECK:         memref.copy
func.func @one_of_them_is_still_needed(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: i1, %i: index, %x: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %either = arith.select %c, %a, %b : tensor<8xf32>
  %new = tensor.insert %x into %either[%i] : tensor<8xf32>
  return %new, %b : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: @switch_may_give_a_constant
// CHECK:         scf.index_switch
// CHECK:         %[[NEW:.*]] = memref.alloc
// CHECK:         memref.copy %{{.*}}, %[[NEW]]
// CHECK:         memref.store %arg2, %[[NEW]]
func.func @switch_may_give_a_constant(%t: tensor<2xf32>, %i: index, %x: f32) -> tensor<2xf32> {
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %either = scf.index_switch %i -> tensor<2xf32>
  case 0 {
    scf.yield %table : tensor<2xf32>
  }
  default {
    scf.yield %t : tensor<2xf32>
  }
  %new = tensor.insert %x into %either[%i] : tensor<2xf32>
  return %new : tensor<2xf32>
}

// The read is in the way of the write in each place where %either may be. It is saved once.
// CHECK-LABEL: func @one_read_in_two_places
// CHECK:         %[[SAVED:.*]] = memref.alloc() {{.*}} memref<1xf32>
// CHECK:         memref.copy %{{.*}}, %[[SAVED]]
// CHECK:         memref.store
func.func @one_read_in_two_places(%t: tensor<64xf32>, %u: tensor<64xf32>, %c: i1, %d: i1, %i: index, %x: f32) -> (f32, tensor<1xf32>) {
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<64xf32>) outs(%t : tensor<64xf32>) -> tensor<64xf32>
  %either = arith.select %c, %a, %u : tensor<64xf32>
  %again = arith.select %d, %either, %a : tensor<64xf32>
  %first = tensor.extract %either[%i] : tensor<64xf32>
  %new = tensor.insert %first into %again[%i] : tensor<64xf32>
  %old = tensor.extract_slice %either[3] [1] [1] : tensor<64xf32> to tensor<1xf32>
  %y = tensor.extract %new[%c3] : tensor<64xf32>
  return %y, %old : f32, tensor<1xf32>
}
