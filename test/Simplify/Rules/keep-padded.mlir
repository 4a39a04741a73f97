// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @accumulator(
// CHECK-SAME: %[[A:.*]]: tensor<4x8x8xf32>, %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[T]] low[0] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[CST]]
// CHECK-NEXT: } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[PAD]]) -> (tensor<8xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][%[[IV]], 0, 0] [1, 8, 8] [1, 1, 1] : tensor<4x8x8xf32> to tensor<8x8xf32>
// CHECK-NEXT:   %[[MATVEC:.*]] = linalg.matvec ins(%[[EXTRACT]], %[[X]] : tensor<8x8xf32>, tensor<8xf32>) outs(%[[CARRIED]] : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:   scf.yield %[[MATVEC]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[FOR]][0] [6] [1] : tensor<8xf32> to tensor<6xf32>
// CHECK-NEXT: return %[[EXTRACT_2]]
func.func @accumulator(%a: tensor<4x8x8xf32>, %x: tensor<8xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<6xf32>) {
    %m = tensor.extract_slice %a[%k, 0, 0] [1, 8, 8] [1, 1, 1] : tensor<4x8x8xf32> to tensor<8x8xf32>
    %p = tensor.pad %acc low[0] high[2] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %x : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %s : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @symbolic_tile(
// CHECK-SAME: %[[A:.*]]: tensor<4x8x8xf32>, %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x?xf32>, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (-s0 + 8)>()[%[[N]]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, %[[N]]] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[0] high[%[[INDEX]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[CST]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[PAD]]) -> (tensor<8xf32>) {
// CHECK-NEXT:   %[[EXTRACT_2:.*]] = tensor.extract_slice %[[A]][%[[IV]], 0, 0] [1, 8, 8] [1, 1, 1] : tensor<4x8x8xf32> to tensor<8x8xf32>
// CHECK-NEXT:   %[[MATVEC:.*]] = linalg.matvec ins(%[[EXTRACT_2]], %[[X]] : tensor<8x8xf32>, tensor<8xf32>) outs(%[[CARRIED]] : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:   scf.yield %[[MATVEC]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[FOR]][0] [%[[N]]] [1] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT_3]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_tile(%a: tensor<4x8x8xf32>, %x: tensor<8xf32>, %t: tensor<4x?xf32>, %i: index, %n: index)
    -> tensor<4x?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<4x?xf32>) {
    %m = tensor.extract_slice %a[%k, 0, 0] [1, 8, 8] [1, 1, 1] : tensor<4x8x8xf32> to tensor<8x8xf32>
    %tile = tensor.extract_slice %acc[%i, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
    %at = affine.apply affine_map<()[s0] -> (8 - s0)>()[%n]
    %p = tensor.pad %tile low[0] high[%at] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<?xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %x : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
    %w = tensor.insert_slice %s into %acc[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    scf.yield %w : tensor<4x?xf32>
  }
  return %r : tensor<4x?xf32>
}

// Without a trip, nothing says that the tile is in bounds.
// CHECK-LABEL: func @loop_that_may_not_run(
// CHECK-SAME: %[[M:.*]]: tensor<8x8xf32>, %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[CMPI:.*]] = arith.cmpi slt, %[[C0]], %[[N]] : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[CMPI]] -> (tensor<?xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [6] [1] : tensor<?xf32> to tensor<6xf32>
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[0] high[2] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[CST]]
// CHECK-NEXT:   } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT:   %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[PAD]]) -> (tensor<8xf32>) {
// CHECK-NEXT:     %[[MATVEC:.*]] = linalg.matvec ins(%[[M]], %[[X]] : tensor<8x8xf32>, tensor<8xf32>) outs(%[[CARRIED]] : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:     scf.yield %[[MATVEC]]
// CHECK-NEXT:   }
// CHECK-NEXT:   %[[EXTRACT_2:.*]] = tensor.extract_slice %[[FOR]][0] [6] [1] : tensor<8xf32> to tensor<6xf32>
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT_2]] into %[[T]][0] [6] [1] : tensor<6xf32> into tensor<?xf32>
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[T]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @loop_that_may_not_run(%m: tensor<8x8xf32>, %x: tensor<8xf32>, %t: tensor<?xf32>, %n: index)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<?xf32>) {
    %tile = tensor.extract_slice %acc[0] [6] [1] : tensor<?xf32> to tensor<6xf32>
    %p = tensor.pad %tile low[0] high[2] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %x : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
    %w = tensor.insert_slice %s into %acc[0] [6] [1] : tensor<6xf32> into tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// The padding is an input, so it must be zero on each trip.
// CHECK-LABEL: func @keep_padding_that_is_read(
// CHECK-SAME: %[[M:.*]]: tensor<8x8xf32>, %[[T:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<6xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] low[0] high[2] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[CST]]
// CHECK-NEXT:   }
// CHECK-NEXT:   %[[MATVEC:.*]] = linalg.matvec ins(%[[M]], %[[PAD]] : {{.*}}) outs(%[[PAD]] : {{.*}})
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[MATVEC]][0] [6] [1]
// CHECK-NEXT:   scf.yield %[[EXTRACT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_padding_that_is_read(%m: tensor<8x8xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<6xf32>) {
    %p = tensor.pad %acc low[0] high[2] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %p : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %s : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @keep_shifted_slice(
// CHECK-SAME: %[[M:.*]]: tensor<8x8xf32>, %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<6xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] low[0] high[2] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[CST]]
// CHECK-NEXT:   }
// CHECK-NEXT:   %[[MATVEC:.*]] = linalg.matvec ins(%[[M]], %[[X]] : {{.*}}) outs(%[[PAD]] : {{.*}})
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[MATVEC]][1] [6] [1]
// CHECK-NEXT:   scf.yield %[[EXTRACT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_shifted_slice(%m: tensor<8x8xf32>, %x: tensor<8xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<6xf32>) {
    %p = tensor.pad %acc low[0] high[2] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %x : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[1] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %s : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[M:.*]]: tensor<8x8xf32>, %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<6xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] nofold low[0] high[2] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[CST]]
// CHECK-NEXT:   }
// CHECK-NEXT:   %[[MATVEC:.*]] = linalg.matvec ins(%[[M]], %[[X]] : {{.*}}) outs(%[[PAD]] : {{.*}})
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[MATVEC]][0] [6] [1]
// CHECK-NEXT:   scf.yield %[[EXTRACT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_nofold(%m: tensor<8x8xf32>, %x: tensor<8xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<6xf32>) {
    %p = tensor.pad %acc nofold low[0] high[2] {
    ^bb0(%d0: index):
      tensor.yield %zero : f32
    } : tensor<6xf32> to tensor<8xf32>
    %y = linalg.matvec ins(%m, %x : tensor<8x8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %s = tensor.extract_slice %y[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %s : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

// The padding would become 17 rem 1, and then be a divisor.
// CHECK-LABEL: func @keep_remainder_by_padding(
// CHECK-NOT: tensor.pad
// CHECK: scf.for {{.*}} -> (tensor<3xi32>)
func.func @keep_remainder_by_padding(%t: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %n = arith.constant 17 : i32
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%u = %t) -> tensor<3xi32> {
    %p = tensor.pad %u low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %one : i32
    } : tensor<3xi32> to tensor<4xi32>
    %q = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%p : tensor<4xi32>) {
    ^bb0(%x: i32):
      %y = arith.remui %n, %x : i32
      linalg.yield %y : i32
    } -> tensor<4xi32>
    %w = tensor.extract_slice %q[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
    scf.yield %w : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
