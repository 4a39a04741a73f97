// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @covered_by_two(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[Y:.*]]: tensor<2xf32>, %[[Z:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[T]][%[[I]]] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[I]]]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Z]] into %[[INSERT]][%[[INDEX]]] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @covered_by_two(%x: tensor<4xf32>, %y: tensor<2xf32>, %z: tensor<2xf32>, %t: tensor<16xf32>, %i: index)
    -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %b = tensor.insert_slice %y into %a[%i] [2] [1] : tensor<2xf32> into tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%i]
  %r = tensor.insert_slice %z into %b[%at] [2] [1] : tensor<2xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[Y:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<8x?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, %[[K]]] : tensor<?xf32> into tensor<8x?xf32, "a">
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_strided_and_rank_reduced(%x: tensor<?xf32>, %y: tensor<?xf32>, %t: tensor<8x?xf32, "a">, %i: index, %n: index, %k: index)
    -> tensor<8x?xf32, "a"> {
  %a = tensor.insert_slice %x into %t[%i, 0] [1, %n] [1, %k] : tensor<?xf32> into tensor<8x?xf32, "a">
  %r = tensor.insert_slice %y into %a[%i, 0] [1, %n] [1, %k] : tensor<?xf32> into tensor<8x?xf32, "a">
  return %r : tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @past_unrelated_write(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[Z:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Z]] into %[[INSERT]][0] [8] [1] : tensor<8xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @past_unrelated_write(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<8xf32>, %t: tensor<16xf32>, %i: index)
    -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[2] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %b = tensor.insert_slice %y into %a[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %z into %b[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @covered_by_interleaved(
// CHECK-SAME: %{{.*}}: tensor<8xf32>, %[[Y:.*]]: tensor<4xf32>, %[[Z:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[T]][0] [4] [2] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Z]] into %[[INSERT]][1] [4] [2] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @covered_by_interleaved(%x: tensor<8xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>, %t: tensor<16xf32>)
    -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %b = tensor.insert_slice %y into %a[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %z into %b[1] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @element_and_vector(
// CHECK-SAME: %{{.*}}: f32, %{{.*}}: vector<2xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @element_and_vector(%v: f32, %x: vector<2xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %a = tensor.insert %v into %t[%c3] : tensor<16xf32>
  %b = vector.transfer_write %x, %a[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<16xf32>
  %r = tensor.insert_slice %y into %b[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @never_read(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][8] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @never_read(%x: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @under_an_init_that_is_not_read(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<8xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[T]] : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @under_an_init_that_is_not_read(%x: tensor<4xf32>, %t: tensor<8xf32>, %v: f32) -> tensor<8xf32> {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %r = linalg.fill ins(%v : f32) outs(%w : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_init_that_is_read(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[M:.*]]: tensor<8x8xf32>, %[[Y:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[MATVEC:.*]] = linalg.matvec ins(%[[M]], %[[Y]] : {{.*}}) outs(%[[INSERT]] : {{.*}})
// CHECK-NEXT: return %[[MATVEC]]
func.func @keep_init_that_is_read(%x: tensor<4xf32>, %m: tensor<8x8xf32>, %y: tensor<8xf32>, %t: tensor<8xf32>)
    -> tensor<8xf32> {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %r = linalg.matvec ins(%m, %y : tensor<8x8xf32>, tensor<8xf32>) outs(%w : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_one_element_uncovered(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<3xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][0] [3] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_one_element_uncovered(%x: tensor<4xf32>, %y: tensor<3xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %y into %a[0] [3] [1] : tensor<3xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_stride(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][0] [4] [2]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_other_stride(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %y into %a[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_read_between(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[INSERT]][%[[I]]]
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][0] [4] [1]
// TRAFFIC-NEXT: return %[[INSERT_2]], %[[EXTRACT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[INSERT]][%[[I]]]
// OPS-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: return %[[INSERT_2]], %[[EXTRACT]]
func.func @keep_read_between(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %i: index)
    -> (tensor<16xf32>, f32) {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %e = tensor.extract %a[%i] : tensor<16xf32>
  %r = tensor.insert_slice %y into %a[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r, %e : tensor<16xf32>, f32
}

// CHECK-LABEL: func @keep_unknown_sizes(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[Y:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index, %[[M:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [%[[N]]] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][0] [%[[M]]] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_unknown_sizes(%x: tensor<?xf32>, %y: tensor<?xf32>, %t: tensor<16xf32>, %n: index, %m: index)
    -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[0] [%n] [1] : tensor<?xf32> into tensor<16xf32>
  %r = tensor.insert_slice %y into %a[0] [%m] [1] : tensor<?xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @past_writes_at_unrelated_places(
// CHECK-SAME: %[[X:[^:]*]]: tensor<4xf32>
// CHECK-NOT: %[[X]] into
// CHECK-COUNT-6: tensor.insert_slice
// CHECK-NEXT: return
func.func @past_writes_at_unrelated_places(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<?xf32>,
    %a: index, %b: index, %c: index, %d: index, %e: index, %f: index) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %t[%a] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %y into %0[%b] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %2 = tensor.insert_slice %y into %1[%c] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %3 = tensor.insert_slice %y into %2[%d] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %4 = tensor.insert_slice %y into %3[%e] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %5 = tensor.insert_slice %y into %4[%f] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %6 = tensor.insert_slice %y into %5[%a] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %6 : tensor<?xf32>
}
