// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @two_inserts(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[Y:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [2] [1] : tensor<2xf32> into tensor<5xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][3] [2] [1] : tensor<2xf32> into tensor<5xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @two_inserts(%x: tensor<2xf32>, %y: tensor<2xf32>, %t: tensor<5xf32>) -> tensor<5xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> (tensor<5xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [2] [1] : tensor<2xf32> into tensor<5xf32>
      tensor.parallel_insert_slice %y into %o[3] [2] [1] : tensor<2xf32> into tensor<5xf32>
    }
  }
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func @symbolic_bounds(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<8x?xf32, "a">, %[[J:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[J]], 0] [1, %[[N]]] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_bounds(%x: tensor<?xf32>, %t: tensor<8x?xf32, "a">, %j: index, %n: index) -> tensor<8x?xf32, "a"> {
  %at = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%j]
  %r = scf.forall (%i) = (%j) to (%at) step (4) shared_outs(%o = %t) -> (tensor<8x?xf32, "a">) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
    }
  }
  return %r : tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @two_outputs(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[Y:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<4xf32>, %[[D:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[D]][0] [2] [1] : tensor<2xf32> into tensor<4xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[X]] into %[[T]][2] [2] [1] : tensor<2xf32> into tensor<4xf32>
// CHECK-NEXT: return %[[INSERT_2]], %[[INSERT]]
func.func @two_outputs(%x: tensor<2xf32>, %y: tensor<2xf32>, %t: tensor<4xf32>, %d: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>) {
  %r, %s = scf.forall (%i, %j) in (1, 1) shared_outs(%a = %t, %b = %d) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %b[%j] [2] [1] : tensor<2xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %x into %a[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r, %s : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @update(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @update(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> (tensor<8xf32>) {
    %s = tensor.extract_slice %o[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_two_trips(
// CHECK-SAME: %[[X:.*]]: tensor<1xf32>, %[[T:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (2) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]]] [1] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @keep_two_trips(%x: tensor<1xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_at_most_one_trip(
// CHECK-SAME: %[[X:.*]]: tensor<1xf32>, %[[T:.*]]: tensor<4xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[MIN:.*]] = affine.min affine_map<()[s0] -> (1, s0)>()[%[[N]]]
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[MIN]]) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]]] [1] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @keep_at_most_one_trip(%x: tensor<1xf32>, %t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %m = affine.min affine_map<()[s0] -> (1, s0)>()[%n]
  %r = scf.forall (%i) in (%m) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_mapping(
// CHECK-SAME: %[[X:.*]]: tensor<1xf32>, %[[T:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (1) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][0] [1] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: } {mapping = [#gpu.thread<x>]}
// CHECK-NEXT: return %[[FORALL]]
func.func @keep_mapping(%x: tensor<1xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<4xf32>
}
