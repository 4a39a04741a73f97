// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @for(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[X]], %[[CARRIED]] : tensor<16xf32>, tensor<16xf32>) outs(%[[CARRIED]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT:   scf.yield %[[ADD]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[X]], %[[FOR]]
func.func @for(%x: tensor<16xf32>, %t: tensor<16xf32>, %n: index) -> (tensor<16xf32>, tensor<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %t) -> (tensor<16xf32>, tensor<16xf32>) {
    %y = linalg.add ins(%a, %b : tensor<16xf32>, tensor<16xf32>) outs(%b : tensor<16xf32>) -> tensor<16xf32>
    scf.yield %a, %y : tensor<16xf32>, tensor<16xf32>
  }
  return %r, %s : tensor<16xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @forall(
// CHECK-SAME: %[[X:.*]]: tensor<8x?xf32, "a">, %[[T:.*]]: tensor<8x?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x?xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[IV]], 0] [1, %[[N]]] [1, 1] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[EXTRACT]] into %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 1] : tensor<?xf32, "a"> into tensor<8x?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[X]], %[[FORALL]]
func.func @forall(%x: tensor<8x?xf32, "a">, %t: tensor<8x?xf32>, %n: index) -> (tensor<8x?xf32, "a">, tensor<8x?xf32>) {
  %r, %s = scf.forall (%i) in (8) shared_outs(%a = %x, %b = %t) -> (tensor<8x?xf32, "a">, tensor<8x?xf32>) {
    %row = tensor.extract_slice %a[%i, 0] [1, %n] [1, 1] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %b[%i, 0] [1, %n] [1, 1] : tensor<?xf32, "a"> into tensor<8x?xf32>
    }
  }
  return %r, %s : tensor<8x?xf32, "a">, tensor<8x?xf32>
}

// CHECK-LABEL: func @nothing_left(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @nothing_left(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> (tensor<?xf32>) {
    scf.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_swap(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[Y:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]]:2 = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[X]], %[[CARRIED_2:.*]] = %[[Y]]) -> (tensor<16xf32>, tensor<16xf32>) {
// CHECK-NEXT:   scf.yield %[[CARRIED_2]], %[[CARRIED]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]#0, %[[FOR]]#1
func.func @keep_swap(%x: tensor<16xf32>, %y: tensor<16xf32>, %n: index) -> (tensor<16xf32>, tensor<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (tensor<16xf32>, tensor<16xf32>) {
    scf.yield %b, %a : tensor<16xf32>, tensor<16xf32>
  }
  return %r, %s : tensor<16xf32>, tensor<16xf32>
}
