// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Constants move into ops and types, with a cast only where a user needs the
// old type.

// CHECK-LABEL: func @no_cast_between_slices(
// CHECK-SAME: %[[X:.*]]: tensor<?x?xf32>, %[[T:.*]]: tensor<?x?xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]], 2] [4, 8] [1, 2] : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][1, %[[I]]] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<?x?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @no_cast_between_slices(%x: tensor<?x?xf32>, %t: tensor<?x?xf32>, %i: index) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %x[%i, %c2] [%c4, %c8] [1, %c2] : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.insert_slice %s into %t[%c1, %i] [%c4, %c8] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @no_cast_before_pad_or_concat(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[Y:.*]]: tensor<2xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[PAD]], %[[Y]] : (tensor<6xf32>, tensor<2xf32>) -> tensor<8xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @no_cast_before_pad_or_concat(%x: tensor<?xf32>, %y: tensor<2xf32>, %v: f32) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %x[0] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %p = tensor.pad %s low[%c1] high[%c1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.concat dim(0) %p, %y : (tensor<?xf32>, tensor<2xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @no_cast_around_linalg(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @no_cast_around_linalg(%t: tensor<?xf32>, %i: index) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %t[%i] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %y = linalg.exp ins(%s : tensor<?xf32>) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %y into %t[%i] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @no_cast_around_matmul(
// CHECK-SAME: %[[A:.*]]: tensor<?x?xf32>, %[[B:.*]]: tensor<?x?xf32>, %[[T:.*]]: tensor<?x?xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][0, 0] [4, 8] [1, 1] : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[B]][0, 0] [8, 2] [1, 1] : tensor<?x?xf32> to tensor<8x2xf32>
// CHECK-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 2] [1, 1] : tensor<?x?xf32> to tensor<4x2xf32>
// CHECK-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[EXTRACT]], %[[EXTRACT_2]] : tensor<4x8xf32>, tensor<8x2xf32>) outs(%[[EXTRACT_3]] : tensor<4x2xf32>) -> tensor<4x2xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[MATMUL]] into %[[T]][0, 0] [4, 2] [1, 1] : tensor<4x2xf32> into tensor<?x?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @no_cast_around_matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %p = tensor.extract_slice %a[0, 0] [%c4, %c8] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %q = tensor.extract_slice %b[0, 0] [%c8, %c2] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %s = tensor.extract_slice %t[0, 0] [%c4, %c2] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %y = linalg.matmul ins(%p, %q : tensor<?x?xf32>, tensor<?x?xf32>) outs(%s : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.insert_slice %y into %t[0, 0] [%c4, %c2] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @cast_only_for_the_user_that_needs_it(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][2] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]], %[[CAST]]
func.func @cast_only_for_the_user_that_needs_it(%x: tensor<16xf32>, %t: tensor<16xf32>)
    -> (tensor<16xf32>, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %x[0] [%c4] [1] : tensor<16xf32> to tensor<?xf32>
  %r = tensor.insert_slice %s into %t[2] [%c4] [1] : tensor<?xf32> into tensor<16xf32>
  return %r, %s : tensor<16xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @constants_by_arithmetic(
// CHECK-SAME: %[[T:.*]]: tensor<64xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][10] [4] [5] : tensor<64xf32> to tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @constants_by_arithmetic(%t: tensor<64xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = arith.addi %c2, %c3 : index
  %b = arith.muli %a, %c2 : index
  %n = arith.minsi %b, %c4 : index
  %r = tensor.extract_slice %t[%b] [%n] [%a] : tensor<64xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @constants_by_affine_bounds(
// CHECK-SAME: %[[T:.*]]: tensor<64xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1] : tensor<64xf32> to tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @constants_by_affine_bounds(%t: tensor<64xf32>, %i: index) -> tensor<?xf32> {
  %n = affine.min affine_map<()[s0] -> (4, s0 mod 4 + 4)>()[%i]
  %o = affine.max affine_map<()[s0] -> (0, s0 mod 4 - 4)>()[%i]
  %r = tensor.extract_slice %t[%o] [%n] [1] : tensor<64xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @full_tile_in_forall(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[IV]]]
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[INDEX]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[EXTRACT]] into %[[CARRIED]][%[[INDEX]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @full_tile_in_forall(%x: tensor<16xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<16xf32>) {
    %at = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%i]
    %n = affine.min affine_map<()[s0] -> (4, 16 - s0)>()[%at]
    %s = tensor.extract_slice %x[%at] [%n] [1] : tensor<16xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%at] [%n] [1] : tensor<?xf32> into tensor<16xf32>
    }
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @insert_refines_the_producer_of_its_source(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][2] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @insert_refines_the_producer_of_its_source(%x: tensor<?xf32>, %t: tensor<16xf32>, %n: index)
    -> tensor<16xf32> {
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %s into %t[2] [%c4] [1] : tensor<?xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// Offset 6 overruns, so it stays an operand; the other constants move.
// CHECK-LABEL: func @only_what_verifies(
// CHECK-SAME: %[[T:.*]]: tensor<8x8xf32>, %[[Y:.*]]: tensor<?x4xf32>, %[[GO:.*]]: i1) ->
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[GO]] -> (tensor<?x4xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][1, %[[C6]]] [2, 4] [1, 1] : tensor<8x8xf32> to tensor<2x4xf32>
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<2x4xf32> to tensor<?x4xf32>
// CHECK-NEXT:   scf.yield %[[CAST]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[Y]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @only_what_verifies(%t: tensor<8x8xf32>, %y: tensor<?x4xf32>, %go: i1) -> tensor<?x4xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %r = scf.if %go -> (tensor<?x4xf32>) {
    %s = tensor.extract_slice %t[%c1, %c6] [%c2, 4] [1, 1] : tensor<8x8xf32> to tensor<?x4xf32>
    scf.yield %s : tensor<?x4xf32>
  } else {
    scf.yield %y : tensor<?x4xf32>
  }
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @attributes_stay(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<16xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1] [4] [1] {first} : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } {second} : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[PAD]] into %[[T]][2] [6] [1] {third} : tensor<6xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @attributes_stay(%x: tensor<?xf32>, %t: tensor<16xf32>, %v: f32) -> tensor<16xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %s = tensor.extract_slice %x[%c1] [%c4] [1] {first} : tensor<?xf32> to tensor<?xf32>
  %p = tensor.pad %s low[%c1] high[%c1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } {second} : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %p into %t[%c2] [%c6] [1] {third} : tensor<?xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @one_cast_after_a_chain_of_inserts(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][%[[J]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[INSERT_2]] : tensor<16xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @one_cast_after_a_chain_of_inserts(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %i: index, %j: index)
    -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %a = tensor.insert_slice %x into %c[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.insert_slice %y into %a[%j] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @casts_around_an_insert_cancel(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @casts_around_an_insert_cancel(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %a = tensor.insert_slice %x into %c[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.cast %a : tensor<?xf32> to tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @cast_that_adds_and_erases(
// CHECK-SAME: %[[T:.*]]: tensor<16x16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 8] [1, 1] : tensor<16x16xf32> to tensor<4x8xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4x8xf32> to tensor<4x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @cast_that_adds_and_erases(%t: tensor<16x16xf32>, %n: index) -> tensor<4x?xf32> {
  %s = tensor.extract_slice %t[0, 0] [%n, 8] [1, 1] : tensor<16x16xf32> to tensor<?x8xf32>
  %r = tensor.cast %s : tensor<?x8xf32> to tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

// CHECK-LABEL: func @pad_keeps_a_size_that_its_padding_cannot_give(
// CHECK-SAME: %[[X:.*]]: tensor<8x?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0, 0] high[0, %[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<8x?xf32> to tensor<8x32xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @pad_keeps_a_size_that_its_padding_cannot_give(%x: tensor<8x?xf32>, %n: index, %v: f32) -> tensor<8x32xf32> {
  %c = tensor.cast %x : tensor<8x?xf32> to tensor<?x?xf32>
  %r = tensor.pad %c low[0, 0] high[0, %n] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<8x32xf32>
  return %r : tensor<8x32xf32>
}

// CHECK-LABEL: func @pad_between_two_casts(
// CHECK-SAME: %[[X:.*]]: tensor<8x?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0, 0] high[0, %[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<8x?xf32> to tensor<8x32xf32>
// CHECK-NEXT: arith.negf %[[PAD]]
func.func @pad_between_two_casts(%x: tensor<8x?xf32>, %n: index, %v: f32) -> tensor<8x32xf32> {
  %c = tensor.cast %x : tensor<8x?xf32> to tensor<?x?xf32>
  %p = tensor.pad %c low[0, 0] high[0, %n] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.cast %p : tensor<?x?xf32> to tensor<8x32xf32>
  %used = arith.negf %r : tensor<8x32xf32>
  return %used : tensor<8x32xf32>
}

// CHECK-LABEL: func @pad_gains_a_size_and_keeps_another(
// CHECK-SAME: %[[X:.*]]: tensor<8x?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1, 0] high[1, %[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<8x?xf32> to tensor<10x32xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<10x32xf32> to tensor<?x32xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @pad_gains_a_size_and_keeps_another(%x: tensor<8x?xf32>, %n: index, %v: f32) -> tensor<?x32xf32> {
  %c = tensor.cast %x : tensor<8x?xf32> to tensor<?x?xf32>
  %r = tensor.pad %c low[1, 0] high[1, %n] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x32xf32>
  return %r : tensor<?x32xf32>
}
