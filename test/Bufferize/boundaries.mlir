// What the program says about arguments, memrefs and globals.
// RUN: kerf-opt %s %bufferize | %check %s

// CHECK-LABEL: func @not_writable
// CHECK:         %[[NEW:.*]] = memref.alloc
// CHECK:         memref.copy %arg0, %[[NEW]]
// CHECK:         memref.store %arg1, %[[NEW]]
func.func @not_writable(%t: tensor<4xf32> {bufferization.writable = false}, %x: f32, %i: index) -> tensor<4xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new : tensor<4xf32>
}

func.func private @reads(tensor<4xf32> {bufferization.access = "read"})
func.func private @may_write(tensor<4xf32>)

// CHECK-LABEL: func @access
// CHECK:         call @reads(%arg0)
// CHECK:         %[[NEW:.*]] = memref.alloc
// CHECK:         memref.copy %arg0, %[[NEW]]
// CHECK:         call @may_write(%[[NEW]])
func.func @access(%t: tensor<4xf32>) -> tensor<4xf32> {
  call @reads(%t) : (tensor<4xf32>) -> ()
  call @may_write(%t) : (tensor<4xf32>) -> ()
  return %t : tensor<4xf32>
}

// CHECK-LABEL: func @restrict
// CHECK:         memref.store %arg1, %arg0
func.func @restrict(%m: memref<4xf32>, %x: f32, %i: index) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  bufferization.materialize_in_destination %new in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func @no_restrict
// CHECK:         %[[OLD:.*]] = memref.alloc
// CHECK:         memref.copy %arg0, %[[OLD]]
// CHECK:         memref.store
// CHECK:         memref.load %[[OLD]]
func.func @no_restrict(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %old : f32
}

// CHECK-LABEL: func @computed_in_a_memref
// CHECK:         linalg.negf {{.*}} outs(%arg1
func.func @computed_in_a_memref(%x: tensor<4xf32>, %m: memref<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %y = linalg.negf ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %y in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func @memref_is_read_in_between
// CHECK:         memref.alloc
// CHECK:         memref.load %arg1
// CHECK:         memref.copy %{{.*}}, %arg1
func.func @memref_is_read_in_between(%x: tensor<4xf32>, %m: memref<4xf32>, %i: index) -> f32 {
  %e = tensor.empty() : tensor<4xf32>
  %y = linalg.negf ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %old = memref.load %m[%i] : memref<4xf32>
  bufferization.materialize_in_destination %y in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return %old : f32
}

// The destination is fixed, so it is its old value that moves.
// CHECK-LABEL: func @materialized_over_a_live_tensor
// CHECK:         %[[OLD:.*]] = memref.alloc
// CHECK:         memref.copy %arg1, %[[OLD]]
// CHECK:         memref.copy %arg0, %arg1
// CHECK:         return %arg1, %[[OLD]]
func.func @materialized_over_a_live_tensor(%x: tensor<4xf32>, %t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %new = bufferization.materialize_in_destination %x in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %new, %t : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @strided_result
// CHECK:         memref.alloc
// CHECK:         memref.copy
func.func @strided_result(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %corner = tensor.extract_slice %t[0, 0] [%n, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %corner : tensor<?x?xf32>
}

// CHECK-LABEL: func @contiguous_result
// CHECK:         memref.cast
func.func @contiguous_result(%t: tensor<1x8x4xf32>, %n: index) -> tensor<1x?x4xf32> {
  %rows = tensor.extract_slice %t[0, 0, 0] [1, %n, 4] [1, 1, 1] : tensor<1x8x4xf32> to tensor<1x?x4xf32>
  return %rows : tensor<1x?x4xf32>
}

ml_program.global private mutable @state(dense<0.0> : tensor<4xf32>) : tensor<4xf32>

// CHECK-LABEL: func @global_is_replaced
// CHECK:         %[[OLD:.*]] = memref.alloc
// CHECK:         memref.copy %{{.*}}, %[[OLD]]
// CHECK:         memref.copy %arg0
// CHECK:         return %[[OLD]]
func.func @global_is_replaced(%t: tensor<4xf32>) -> tensor<4xf32> {
  %old = ml_program.global_load @state : tensor<4xf32>
  ml_program.global_store @state = %t : tensor<4xf32>
  return %old : tensor<4xf32>
}

// The view may be out of bounds where the loop has no iteration, so its copy is guarded too.
// CHECK-LABEL: func @view_that_may_be_invalid
// CHECK:         memref.alloc
// CHECK:         scf.if
// CHECK-NEXT:      memref.copy
func.func @view_that_may_be_invalid(%t: tensor<8xf32> {bufferization.writable = false}, %i: index, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %view = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %view, %last = %zero) -> (tensor<2xf32>, f32) {
    %y = linalg.negf ins(%acc : tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    %first = tensor.extract %y[%c0] : tensor<2xf32>
    scf.yield %y, %first : tensor<2xf32>, f32
  }
  return %r#1 : f32
}

// CHECK-LABEL: func @view_through_a_branch
// CHECK:         scf.if
// CHECK:         memref.alloc
// CHECK:         %[[FITS:.*]] = arith.andi
// CHECK:         scf.if %[[FITS]]
// CHECK-NEXT:      memref.copy
// CHECK:         scf.for
func.func @view_through_a_branch(%t: tensor<8xf32>, %i: index, %n: index, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %view = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %either = scf.if %c -> tensor<2xf32> {
    %new = tensor.insert %zero into %view[%c0] : tensor<2xf32>
    scf.yield %new : tensor<2xf32>
  } else {
    scf.yield %view : tensor<2xf32>
  }
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %either, %last = %zero) -> (tensor<2xf32>, f32) {
    %y = linalg.negf ins(%acc : tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    %first = tensor.extract %y[%c0] : tensor<2xf32>
    %old = tensor.extract %either[%k] : tensor<2xf32>
    %sum = arith.addf %first, %old : f32
    scf.yield %y, %sum : tensor<2xf32>, f32
  }
  return %r#1 : f32
}

// The other branch is valid whatever %i is, so the bounds of the view must not stop the copy.
// CHECK-LABEL: func @view_from_one_branch
// CHECK:         memref.alloc
// CHECK-NEXT:    memref.copy
// CHECK:         scf.for
func.func @view_from_one_branch(%t: tensor<8xf32>, %u: tensor<2xf32>, %i: index, %n: index, %c: i1) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %view = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %either = scf.if %c -> tensor<2xf32> {
    scf.yield %u : tensor<2xf32>
  } else {
    scf.yield %view : tensor<2xf32>
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %either) -> tensor<2xf32> {
    %y = linalg.negf ins(%acc : tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    %old = tensor.extract %either[%k] : tensor<2xf32>
    %z = tensor.insert %old into %y[%c0] : tensor<2xf32>
    scf.yield %z : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
