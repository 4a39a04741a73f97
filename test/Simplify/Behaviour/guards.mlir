// Work that can fail stays behind its guard: a branch, a case, the bounds of a loop, an
// assertion or a call. It moves where it is provably valid, or runs anyway.

// RUN: kerf-opt %s --kerf-simplify | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s

func.func private @leave_unless(i1)

// CHECK-LABEL: func @producer_follows_assertion(
// TRAFFIC: cf.assert
// TRAFFIC-NEXT: %[[TILE:.*]] = tensor.extract_slice
// TRAFFIC-NEXT: linalg.fill {{.*}} outs(%[[TILE]]
func.func @producer_follows_assertion(%t: tensor<4xi32>, %k: index, %x: i32, %ok: i1) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  cf.assert %ok, "k is out of range"
  %r = tensor.insert_slice %f into %t[%k] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @valid_producer_stays_before_call(
// TRAFFIC-NEXT: %[[TILE:.*]] = tensor.extract_slice
// TRAFFIC-NEXT: linalg.fill {{.*}} outs(%[[TILE]]
// TRAFFIC-NEXT: call @leave_unless
func.func @valid_producer_stays_before_call(%t: tensor<4xi32>, %x: i32, %ok: i1) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  call @leave_unless(%ok) : (i1) -> ()
  %r = tensor.insert_slice %f into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// A caller may pass an invalid view, and guard it by the flag.
// CHECK-LABEL: func private @argument_of_private_function(
// TRAFFIC-NEXT: call @leave_unless
// TRAFFIC-NEXT: tensor.extract_slice
func.func private @argument_of_private_function(%t: tensor<4xi32>, %x: i32, %ok: i1) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  call @leave_unless(%ok) : (i1) -> ()
  %r = tensor.insert_slice %f into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @narrowed_inside_its_case(
// CHECK: case 1
// CHECK: linalg.exp {{.*}} -> tensor<2xf32>
func.func @narrowed_inside_its_case(%x: tensor<4xf32>, %k: index, %choice: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.index_switch %choice -> f32
  case 1 {
    %s = tensor.extract_slice %y[%k] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %n = arith.negf %s : tensor<2xf32>
    %e = tensor.extract %n[%c0] : tensor<2xf32>
    scf.yield %e : f32
  }
  default {
    scf.yield %v : f32
  }
  return %r : f32
}

// The slice is taken before the call, but touched only after it.
// CHECK-LABEL: func @slice_touched_after_call(
// CHECK: tensor.concat {{.*}} -> tensor<4x8xf32>
func.func @slice_touched_after_call(%a: tensor<4x3xf32>, %b: tensor<4x5xf32>, %i: index, %ok: i1) -> tensor<1x8xf32> {
  %all = tensor.concat dim(1) %a, %b : (tensor<4x3xf32>, tensor<4x5xf32>) -> tensor<4x8xf32>
  %row = tensor.extract_slice %all[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
  call @leave_unless(%ok) : (i1) -> ()
  %r = arith.negf %row : tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}

// CHECK-LABEL: func @cast_in_loop_that_may_not_run(
// CHECK: linalg.exp {{.*}} -> tensor<?xf32>
func.func @cast_in_loop_that_may_not_run(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index, %sum: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %sum) -> tensor<4xf32> {
    %four = tensor.cast %y : tensor<?xf32> to tensor<4xf32>
    %next = arith.addf %u, %four : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @read_stays_in_its_branch(
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
func.func @read_stays_in_its_branch(%t: tensor<2x8xi32>, %k: index, %ok: i1, %z: i32) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%u = %t) -> tensor<2x8xi32> {
    %x = scf.if %ok -> i32 {
      %e = tensor.extract %u[%c0, %k] : tensor<2x8xi32>
      scf.yield %e : i32
    } else {
      scf.yield %z : i32
    }
    %w = tensor.insert %x into %u[%c1, %i] : tensor<2x8xi32>
    scf.yield %w : tensor<2x8xi32>
  }
  return %r : tensor<2x8xi32>
}

// CHECK-LABEL: func @valid_read_leaves_its_branch(
// CHECK: tensor.extract
// CHECK-NEXT: scf.for
func.func @valid_read_leaves_its_branch(%t: tensor<2x8xi32>, %ok: i1, %z: i32) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%u = %t) -> tensor<2x8xi32> {
    %x = scf.if %ok -> i32 {
      %e = tensor.extract %u[%c0, %c1] : tensor<2x8xi32>
      scf.yield %e : i32
    } else {
      scf.yield %z : i32
    }
    %w = tensor.insert %x into %u[%c1, %i] : tensor<2x8xi32>
    scf.yield %w : tensor<2x8xi32>
  }
  return %r : tensor<2x8xi32>
}

// The position is in bounds wherever it can be computed.
// CHECK-LABEL: func @division_stays_after_assertion(
// CHECK: cf.assert
// CHECK-NEXT: arith.remui
func.func @division_stays_after_assertion(%t: tensor<2x8xi32>, %a: index, %n: index, %ok: i1) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%u = %t) -> tensor<2x8xi32> {
    cf.assert %ok, "n is 0"
    %rest = arith.remui %a, %n : index
    %k = affine.apply affine_map<(i) -> (i mod 8)>(%rest)
    %x = tensor.extract %u[%c0, %k] : tensor<2x8xi32>
    %w = tensor.insert %x into %u[%c1, %i] : tensor<2x8xi32>
    scf.yield %w : tensor<2x8xi32>
  }
  return %r : tensor<2x8xi32>
}

// CHECK-LABEL: func @division_waits_for_an_iteration(
// CHECK: scf.if
// CHECK-NEXT: affine.apply
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.for
func.func @division_waits_for_an_iteration(%t: tensor<2x8xi32>, %a: index, %n: index) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %t) -> tensor<2x8xi32> {
    %k = affine.apply affine_map<(i)[n] -> ((i floordiv n) mod 8)>(%a)[%n]
    %x = tensor.extract %u[%c0, %k] : tensor<2x8xi32>
    %w = tensor.insert %x into %u[%c1, %i] : tensor<2x8xi32>
    scf.yield %w : tensor<2x8xi32>
  }
  return %r : tensor<2x8xi32>
}

// The read is in bounds of a view that may not be.
// CHECK-LABEL: func @read_of_view_waits_for_an_iteration(
// CHECK: scf.if
// CHECK: tensor.extract
func.func @read_of_view_waits_for_an_iteration(%all: tensor<?x8xi32>, %k: index, %n: index) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.extract_slice %all[%k, 0] [2, 8] [1, 1] : tensor<?x8xi32> to tensor<2x8xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %t) -> tensor<2x8xi32> {
    %x = tensor.extract %u[%c0, %c1] : tensor<2x8xi32>
    %w = tensor.insert %x into %u[%c1, %i] : tensor<2x8xi32>
    scf.yield %w : tensor<2x8xi32>
  }
  return %r : tensor<2x8xi32>
}

// CHECK-LABEL: func @padding_stays_after_assertion(
// CHECK: cf.assert
// CHECK: arith.divui
func.func @padding_stays_after_assertion(%t: tensor<3xi32>, %x: i32, %d: i32, %ok: i1, %m: tensor<4x4xi32>, %v: tensor<4xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%u = %t) -> tensor<3xi32> {
    cf.assert %ok, "d is 0"
    %p = tensor.pad %u low[0] high[1] {
    ^bb0(%j: index):
      %q = arith.divui %x, %d : i32
      tensor.yield %q : i32
    } : tensor<3xi32> to tensor<4xi32>
    %y = linalg.matvec ins(%m, %v : tensor<4x4xi32>, tensor<4xi32>) outs(%p : tensor<4xi32>) -> tensor<4xi32>
    %w = tensor.extract_slice %y[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
    scf.yield %w : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
