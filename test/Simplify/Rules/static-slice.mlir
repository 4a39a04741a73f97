// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @extract(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [4] [3] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @extract(%t: tensor<16xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c3 = arith.constant 3 : index
  %r = tensor.extract_slice %t[%c2] [%c4] [%c3] : tensor<16xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @provably_constant(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @provably_constant(%t: tensor<16xf32>, %i: index) -> tensor<?xf32> {
  %j = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %n = arith.subi %j, %i : index
  %r = tensor.extract_slice %t[%i] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @size_of_another_tensor(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: tensor<4xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][4] [2] [1] : tensor<16xf32> to tensor<2xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @size_of_another_tensor(%t: tensor<16xf32>, %x: tensor<4xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %x_dim = tensor.dim %x, %c0 : tensor<4xf32>
  %r = tensor.extract_slice %t[%x_dim] [2] [1] : tensor<16xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @full_tile_in_loop(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[D:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C16:.*]] = arith.constant 16 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C16]] step %[[C4]] iter_args(%[[CARRIED:.*]] = %[[D]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[IV]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[CARRIED]][%[[IV]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @full_tile_in_loop(%t: tensor<16xf32>, %d: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c16 step %c4 iter_args(%a = %d) -> (tensor<16xf32>) {
    %n = affine.min affine_map<()[s0] -> (4, 16 - s0)>()[%i]
    %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<16xf32> to tensor<?xf32>
    %w = tensor.insert_slice %s into %a[%i] [%n] [1] : tensor<?xf32> into tensor<16xf32>
    scf.yield %w : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @unit_size_that_is_not_dropped(
// CHECK-SAME: %[[T:.*]]: tensor<4x4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0, 0] [1, 1, 4] [1, 1, 1] : tensor<4x4x8xf32> to tensor<1x4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<1x4xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @unit_size_that_is_not_dropped(%t: tensor<4x4x8xf32>, %i: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = tensor.extract_slice %t[%i, 0, 0] [1, %c1, %c4] [1, 1, 1] : tensor<4x4x8xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @insert_refines_source(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CAST]] into %[[T]][%[[I]], 15] [1, 4] [1, -2] : tensor<4xf32> into tensor<8x16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @insert_refines_source(%x: tensor<?xf32>, %t: tensor<8x16xf32>, %i: index) -> tensor<8x16xf32> {
  %c15 = arith.constant 15 : index
  %c4 = arith.constant 4 : index
  %c_minus2 = arith.constant -2 : index
  %r = tensor.insert_slice %x into %t[%i, %c15] [1, %c4] [1, %c_minus2] : tensor<?xf32> into tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @parallel_insert_casts_before_its_parent(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %[[T:.*]]: tensor<8x16xf32, "b">) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x16xf32, "b">) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?xf32, "a"> to tensor<4xf32, "a">
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[CAST]] into %[[CARRIED]][%[[IV]], 2] [1, 4] [1, 1] : tensor<4xf32, "a"> into tensor<8x16xf32, "b">
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel_insert_casts_before_its_parent(%x: tensor<?xf32, "a">, %t: tensor<8x16xf32, "b">)
    -> tensor<8x16xf32, "b"> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x16xf32, "b">) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, %c2] [1, %c4] [1, 1] : tensor<?xf32, "a"> into tensor<8x16xf32, "b">
    }
  }
  return %r : tensor<8x16xf32, "b">
}

// CHECK-LABEL: func @stride_of_one_element(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [1] [1] : tensor<16xf32> to tensor<1xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @stride_of_one_element(%t: tensor<16xf32>, %i: index) -> tensor<1xf32> {
  %r = tensor.extract_slice %t[%i] [1] [5] : tensor<16xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: func @offset_of_full_dimension(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @offset_of_full_dimension(%t: tensor<4x8xf32>, %i: index, %j: index) -> tensor<2x8xf32> {
  %r = tensor.extract_slice %t[%i, %j] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// CHECK-LABEL: func @keep_partial_tile_in_loop(
// CHECK-SAME: %[[T:.*]]: tensor<14xf32>, %[[D:.*]]: tensor<14xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C14:.*]] = arith.constant 14 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C14]] step %[[C4]] iter_args(%[[CARRIED:.*]] = %[[D]]) -> (tensor<14xf32>) {
// CHECK-NEXT:   %[[MIN:.*]] = affine.min affine_map<()[s0] -> (4, -s0 + 14)>()[%[[IV]]]
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[IV]]] [%[[MIN]]] [1]
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[CARRIED]][%[[IV]]] [%[[MIN]]] [1]
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_partial_tile_in_loop(%t: tensor<14xf32>, %d: tensor<14xf32>) -> tensor<14xf32> {
  %c0 = arith.constant 0 : index
  %c14 = arith.constant 14 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c14 step %c4 iter_args(%a = %d) -> (tensor<14xf32>) {
    %n = affine.min affine_map<()[s0] -> (4, 14 - s0)>()[%i]
    %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<14xf32> to tensor<?xf32>
    %w = tensor.insert_slice %s into %a[%i] [%n] [1] : tensor<?xf32> into tensor<14xf32>
    scf.yield %w : tensor<14xf32>
  }
  return %r : tensor<14xf32>
}

// Vacuous: the slice overruns the tensor, and would not verify with a static
// offset.
// CHECK-LABEL: func @keep_out_of_bounds(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[C6]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_out_of_bounds(%t: tensor<8xf32>) -> tensor<4xf32> {
  %c6 = arith.constant 6 : index
  %r = tensor.extract_slice %t[%c6] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// Vacuous: a negative size is invalid, and has no type.
// CHECK-LABEL: func @keep_negative_size(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -1 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [%[[CST]]] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_negative_size(%t: tensor<8xf32>) -> tensor<?xf32> {
  %c_minus1 = arith.constant -1 : index
  %r = tensor.extract_slice %t[0] [%c_minus1] [1] : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
