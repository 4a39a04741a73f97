// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @dynamic(
// CHECK-SAME: %[[X:.*]]: tensor<?x8xf32>, %{{.*}}: tensor<?x8xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @dynamic(%x: tensor<?x8xf32>, %t: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %t_dim = tensor.dim %t, %c0 : tensor<?x8xf32>
  %r = tensor.insert_slice %x into %t[0, 0] [%t_dim, 8] [1, 1] : tensor<?x8xf32> into tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32, "a">, %{{.*}}: tensor<4x8xf32, "a">) ->
// CHECK-NEXT: return %[[X]]
func.func @static(%x: tensor<4x8xf32, "a">, %t: tensor<4x8xf32, "a">) -> tensor<4x8xf32, "a"> {
  %r = tensor.insert_slice %x into %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32, "a"> into tensor<4x8xf32, "a">
  return %r : tensor<4x8xf32, "a">
}

// CHECK-LABEL: func @into_empty(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @into_empty(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %e = tensor.empty(%x_dim) : tensor<?xf32>
  %r = tensor.insert_slice %x into %e[0] [%x_dim] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @rank_zero(
// CHECK-SAME: %[[X:.*]]: tensor<f32>, %{{.*}}: tensor<f32>) ->
// CHECK-NEXT: return %[[X]]
func.func @rank_zero(%x: tensor<f32>, %t: tensor<f32>) -> tensor<f32> {
  %r = tensor.insert_slice %x into %t[] [] [] : tensor<f32> into tensor<f32>
  return %r : tensor<f32>
}

// Only the insert ties the yield to the buffer that the loop carries.
// CHECK-LABEL: func @yielded(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<8xf32>, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[C0:.*]] = arith.constant 0 : index
// TRAFFIC-NEXT: %[[C1:.*]] = arith.constant 1 : index
// TRAFFIC-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8xf32>) {
// TRAFFIC-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[CARRIED]][0] [8] [1]
// TRAFFIC-NEXT:   scf.yield %[[INSERT]]
// TRAFFIC-NEXT: }
// TRAFFIC-NEXT: return %[[FOR]]
// OPS-NEXT: %[[C0:.*]] = arith.constant 0 : index
// OPS-NEXT: %[[C1:.*]] = arith.constant 1 : index
// OPS-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8xf32>) {
// OPS-NEXT:   scf.yield %[[X]]
// OPS-NEXT: }
// OPS-NEXT: return %[[FOR]]
func.func @yielded(%x: tensor<8xf32>, %t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> (tensor<8xf32>) {
    %w = tensor.insert_slice %x into %a[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    scf.yield %w : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_prefix(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [%[[DIM]]] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_prefix(%x: tensor<?xf32>, %t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %r = tensor.insert_slice %x into %t[0] [%x_dim] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_reversal(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][7] [8] [-1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_reversal(%x: tensor<8xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.insert_slice %x into %t[7] [8] [-1] : tensor<8xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_other_encoding(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32, "a">, %[[T:.*]]: tensor<8xf32, "b">) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [8] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_encoding(%x: tensor<8xf32, "a">, %t: tensor<8xf32, "b">) -> tensor<8xf32, "b"> {
  %r = tensor.insert_slice %x into %t[0] [8] [1] : tensor<8xf32, "a"> into tensor<8xf32, "b">
  return %r : tensor<8xf32, "b">
}

// It has no result, and the loop may not run.
// CHECK-LABEL: func @keep_parallel_form(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<8xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[N]]) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][0] [8] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @keep_parallel_form(%x: tensor<8xf32>, %t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
