// Tensors that loops carry.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: %prove %s

// CHECK-LABEL: @tiles_are_written_in_place
// CHECK-NOT:     iter_args
// CHECK:         return %arg1
func.func @tiles_are_written_in_place(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%acc = %t) -> tensor<?xf32> {
    %in = tensor.extract_slice %x[%i] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %e = tensor.empty() : tensor<4xf32>
    %y = linalg.negf ins(%in : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
    %new = tensor.insert_slice %y into %acc[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @tile_is_sliced_from_the_init
// CHECK:         return %arg0
func.func @tile_is_sliced_from_the_init(%t: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %r = scf.for %i = %c0 to %c16 step %c4 iter_args(%rows = %t) -> tensor<16x16xf32> {
    %s = scf.for %j = %c0 to %c16 step %c4 iter_args(%acc = %rows) -> tensor<16x16xf32> {
      %tile = tensor.extract_slice %t[%i, %j] [4, 4] [1, 1] : tensor<16x16xf32> to tensor<4x4xf32>
      %y = linalg.negf ins(%tile : tensor<4x4xf32>) outs(%tile : tensor<4x4xf32>) -> tensor<4x4xf32>
      %new = tensor.insert_slice %y into %acc[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x16xf32>
      scf.yield %new : tensor<16x16xf32>
    }
    scf.yield %s : tensor<16x16xf32>
  }
  return %r : tensor<16x16xf32>
}

// CHECK-LABEL: @tiles_of_the_init_overlap
// CHECK:         memref.alloc() {{.*}} : memref<32xf32>
// CHECK:         memref.copy %arg0
// CHECK:         scf.for
func.func @tiles_of_the_init_overlap(%t: tensor<32xf32>) -> tensor<32xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %r = scf.for %i = %c0 to %c16 step %c4 iter_args(%acc = %t) -> tensor<32xf32> {
    %tile = tensor.extract_slice %t[%i] [5] [1] : tensor<32xf32> to tensor<5xf32>
    %y = linalg.negf ins(%tile : tensor<5xf32>) outs(%tile : tensor<5xf32>) -> tensor<5xf32>
    %new = tensor.insert_slice %y into %acc[%i] [5] [1] : tensor<5xf32> into tensor<32xf32>
    scf.yield %new : tensor<32xf32>
  }
  return %r : tensor<32xf32>
}

// CHECK-LABEL: @two_buffers_take_turns
// CHECK:         %[[SPARE:.*]] = memref.alloc
// CHECK:         scf.for {{.*}} iter_args(%[[OLD:.*]] = %arg0, %[[NEW:.*]] = %[[SPARE]])
// CHECK:           linalg.transpose ins(%[[OLD]] {{.*}} outs(%[[NEW]]
// CHECK:           scf.yield %[[NEW]], %[[OLD]]
func.func @two_buffers_take_turns(%t: tensor<4x4xf32>, %n: index) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<4x4xf32> {
    %e = tensor.empty() : tensor<4x4xf32>
    %y = linalg.transpose ins(%acc : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) permutation = [1, 0]
    scf.yield %y : tensor<4x4xf32>
  }
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @carried_tensors_change_places
// CHECK:         scf.for {{.*}} iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1)
// CHECK:           scf.yield %[[B]], %[[A]]
func.func @carried_tensors_change_places(%s: tensor<4xf32>, %t: tensor<4xf32>, %n: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %s, %b = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    %sum = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %b, %sum : tensor<4xf32>, tensor<4xf32>
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @tensor_from_outside_is_yielded
// CHECK:         scf.for
// CHECK:           memref.copy %arg1, %arg0
func.func @tensor_from_outside_is_yielded(%t: tensor<4xf32>, %other: tensor<4xf32>, %n: index, %x: f32) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t, %sum = %x) -> (tensor<4xf32>, f32) {
    %y = linalg.negf ins(%acc : tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32>
    %first = tensor.extract %y[%c0] : tensor<4xf32>
    %next = arith.addf %sum, %first : f32
    scf.yield %other, %next : tensor<4xf32>, f32
  }
  return %r#0, %r#1 : tensor<4xf32>, f32
}

// CHECK-LABEL: @tensor_is_only_passed_on
// CHECK:         return %arg0
func.func @tensor_is_only_passed_on(%t: tensor<4xf32> {bufferization.writable = false}, %n: index, %x: f32) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %t, %sum = %x) -> (tensor<4xf32>, f32) {
    %each = tensor.extract %same[%i] : tensor<4xf32>
    %next = arith.addf %sum, %each : f32
    scf.yield %same, %next : tensor<4xf32>, f32
  }
  return %r#0, %r#1 : tensor<4xf32>, f32
}

// CHECK-LABEL: @invariant_concat
// CHECK:         memref.alloc
// CHECK-COUNT-2: memref.copy
// CHECK:         scf.for
func.func @invariant_concat(%a: tensor<4xf32>, %b: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %t) -> tensor<8xf32> {
    %ab = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
    %sum = linalg.add ins(%acc, %ab : tensor<8xf32>, tensor<8xf32>) outs(%acc : tensor<8xf32>) -> tensor<8xf32>
    scf.yield %sum : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @concat_in_a_loop_that_may_not_run
// CHECK:         scf.for
// CHECK:           memref.alloc
// CHECK-COUNT-2:   memref.copy
func.func @concat_in_a_loop_that_may_not_run(%a: tensor<4xf32>, %b: tensor<4xf32>, %t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<8xf32> {
    %ab = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
    %sum = linalg.add ins(%acc, %ab : tensor<8xf32>, tensor<8xf32>) outs(%acc : tensor<8xf32>) -> tensor<8xf32>
    scf.yield %sum : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @while_updates_in_place
// CHECK:         scf.while
// CHECK:         memref.store %arg2
func.func @while_updates_in_place(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%i = %c0, %acc = %t) : (index, tensor<?xf32>) -> (index, tensor<?xf32>) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %acc : index, tensor<?xf32>
  } do {
  ^bb0(%i: index, %acc: tensor<?xf32>):
    %new = tensor.insert %x into %acc[%i] : tensor<?xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %new : index, tensor<?xf32>
  }
  return %r#1 : tensor<?xf32>
}

// CHECK-LABEL: @forall_writes_its_tiles
// CHECK:         %[[TILE:.*]] = memref.subview %arg1
// CHECK:         linalg.fill {{.*}} outs(%[[TILE]]
func.func @forall_writes_its_tiles(%x: f32, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x8xf32> {
    %e = tensor.empty() : tensor<8xf32>
    %row = linalg.fill ins(%x : f32) outs(%e : tensor<8xf32>) -> tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: @threads_share_no_scratch
// CHECK:         scf.forall
// CHECK:           %[[OWN:.*]] = memref.alloc
// CHECK:           memref.copy %arg0, %[[OWN]]
// CHECK:           memref.store %arg1, %[[OWN]]
// CHECK:           memref.copy
func.func @threads_share_no_scratch(%scratch: tensor<8xf32>, %x: f32, %t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x2xf32> {
    %new = tensor.insert %x into %scratch[%i] : tensor<8xf32>
    %row = tensor.extract_slice %new[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
    }
  }
  return %r : tensor<4x2xf32>
}

// The insert may not cover the tile, so the tile is copied. The output itself cannot move.
// CHECK-LABEL: @shared_output_stays
// CHECK:         %[[TILE:.*]] = memref.alloc({{.*}}) {{.*}} : memref<?xf32>
// CHECK:         memref.copy %{{.*}}, %[[TILE]]
// CHECK:         memref.store %arg1, %[[TILE]]
// CHECK:         %[[SLOT:.*]] = memref.subview %arg0
// CHECK:         linalg.negf {{.*}} outs(%[[SLOT]]
func.func @shared_output_stays(%t: tensor<4xf32>, %x: f32, %n: index, %m: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<4xf32> {
    %tile = tensor.extract_slice %out[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
    %new = tensor.insert %x into %tile[%c0] : tensor<?xf32>
    %e = tensor.empty(%m) : tensor<?xf32>
    %y = linalg.negf ins(%new : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [%m] [1] : tensor<?xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
