// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// The parallel insert means what the sequential one does, but has no result,
// and writes only to a shared output.

// CHECK-LABEL: func @rank_expanding_source_is_refined(
// CHECK-SAME: %[[X:.*]]: tensor<?x?xf32>, %[[T:.*]]: tensor<4x8x1x16xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8x1x16xf32>) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?x?xf32> to tensor<8x16xf32>
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[CAST]] into %[[CARRIED]][%[[IV]], 0, 0, 0] [1, 8, 1, 16] [1, 1, 1, 1] : tensor<8x16xf32> into tensor<4x8x1x16xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @rank_expanding_source_is_refined(%x: tensor<?x?xf32>, %t: tensor<4x8x1x16xf32>) -> tensor<4x8x1x16xf32> {
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8x1x16xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0, 0, 0] [1, %c8, 1, %c16] [1, 1, 1, 1] : tensor<?x?xf32> into tensor<4x8x1x16xf32>
    }
  }
  return %r : tensor<4x8x1x16xf32>
}

// CHECK-LABEL: func @sequential_form_agrees(
// CHECK-SAME: %[[X:.*]]: tensor<?x?xf32>, %[[T:.*]]: tensor<4x8x1x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?x?xf32> to tensor<8x16xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CAST]] into %[[T]][%[[I]], 0, 0, 0] [1, 8, 1, 16] [1, 1, 1, 1] : tensor<8x16xf32> into tensor<4x8x1x16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @sequential_form_agrees(%x: tensor<?x?xf32>, %t: tensor<4x8x1x16xf32>, %i: index) -> tensor<4x8x1x16xf32> {
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %r = tensor.insert_slice %x into %t[%i, 0, 0, 0] [1, %c8, 1, %c16] [1, 1, 1, 1] : tensor<?x?xf32> into tensor<4x8x1x16xf32>
  return %r : tensor<4x8x1x16xf32>
}

// CHECK-LABEL: func @cast_for_each_of_two_inserts(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[Y:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<3xf32>
// CHECK-NEXT:   %[[CAST_2:.*]] = tensor.cast %[[Y]] : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[CAST]] into %[[CARRIED]][%[[IV]], 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x8xf32>
// CHECK-NEXT:     tensor.parallel_insert_slice %[[CAST_2]] into %[[CARRIED]][%[[IV]], 3] [1, 5] [1, 1] : tensor<5xf32> into tensor<4x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @cast_for_each_of_two_inserts(%x: tensor<?xf32>, %y: tensor<?xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, %c3] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
      tensor.parallel_insert_slice %y into %o[%i, 3] [1, %c5] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @whole_insert_is_not_its_source(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[N]]) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<?xf32>) {
// CHECK-NEXT:   %[[DIM:.*]] = tensor.dim %[[T]], %[[C0]]
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][0] [%[[DIM]]] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @whole_insert_is_not_its_source(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> (tensor<?xf32>) {
    %t_dim = tensor.dim %t, %c0 : tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[0] [%t_dim] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @init_is_not_read_from_the_shared_output(
// CHECK-SAME: %[[T:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (3) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[IV]]] [1] [1]
// CHECK-NEXT:   %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[IV]]]
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[EXTRACT]] into %[[CARRIED]][%[[INDEX]]] [1] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @init_is_not_read_from_the_shared_output(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (3) shared_outs(%o = %t) -> (tensor<4xf32>) {
    %s = tensor.extract_slice %t[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %at = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%at] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @insert_of_no_element(
// CHECK-SAME: %{{.*}}: tensor<0xf32>, %[[T:.*]]: tensor<8xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @insert_of_no_element(%x: tensor<0xf32>, %t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [0] [1] : tensor<0xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @overwritten_in_its_source(
// CHECK-SAME: %{{.*}}: tensor<2xf32>, %[[Y:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<4x4xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x4xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[Y]] into %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @overwritten_in_its_source(%x: tensor<2xf32>, %y: tensor<4xf32>, %m: tensor<4xf32>, %t: tensor<4x4xf32>)
    -> tensor<4x4xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x4xf32>) {
    %a = tensor.insert_slice %x into %m[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %b = tensor.insert_slice %y into %a[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
    }
  }
  return %r : tensor<4x4xf32>
}
