// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @for(
// CHECK-SAME: %[[X:.*]]: tensor<1xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[CARRIED]][%[[IV]]] [1] [1] : tensor<1xf32> into tensor<16xf32>
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FOR]] : tensor<16xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @for(%x: tensor<1xf32>, %t: tensor<16xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c) -> (tensor<?xf32>) {
    %w = tensor.insert_slice %x into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @forall(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8x4xf32, "a">) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x4xf32, "a">) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32, "a">
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FORALL]] : tensor<8x4xf32, "a"> to tensor<?x?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @forall(%x: tensor<4xf32>, %t: tensor<8x4xf32, "a">) -> tensor<?x?xf32, "a"> {
  %c = tensor.cast %t : tensor<8x4xf32, "a"> to tensor<?x?xf32, "a">
  %r = scf.forall (%i) in (8) shared_outs(%o = %c) -> (tensor<?x?xf32, "a">) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x?xf32, "a">
    }
  }
  return %r : tensor<?x?xf32, "a">
}

// CHECK-LABEL: func @one_dimension_grows(
// CHECK-SAME: %[[T:.*]]: tensor<2x4xf32>, %[[V:.*]]: f32, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]] : tensor<2x4xf32> to tensor<?x4xf32>
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[CAST]]) -> (tensor<?x4xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] low[0, 0] high[1, 0] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[V]]
// CHECK-NEXT:   } : tensor<?x4xf32> to tensor<?x4xf32>
// CHECK-NEXT:   scf.yield %[[PAD]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[FOR]] : tensor<?x4xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST_2]]
func.func @one_dimension_grows(%t: tensor<2x4xf32>, %v: f32, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = tensor.cast %t : tensor<2x4xf32> to tensor<?x?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c) -> (tensor<?x?xf32>) {
    %w = tensor.pad %a low[0, 0] high[1, 0] {
    ^bb0(%d0: index, %d1: index):
      tensor.yield %v : f32
    } : tensor<?x?xf32> to tensor<?x?xf32>
    scf.yield %w : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @keep_size_that_changes(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[V:.*]]: f32, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]]
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[CAST]]) -> (tensor<?xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] low[0] high[1] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[V]]
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.yield %[[PAD]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_size_that_changes(%t: tensor<16xf32>, %v: f32, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c) -> (tensor<?xf32>) {
    %w = tensor.pad %a low[0] high[1] {
    ^bb0(%d0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_unknown_size(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[Y:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]]
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[CAST]]) -> (tensor<?xf32>) {
// CHECK-NEXT:   scf.yield %[[Y]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_unknown_size(%t: tensor<16xf32>, %y: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c) -> (tensor<?xf32>) {
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
