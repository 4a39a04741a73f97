// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @row_of_layer(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x16x8xf32>, %[[L:.*]]: index, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[L]], %[[I]], 0] [1, 1, 8] [1, 1, 1] : tensor<8xf32> into tensor<4x16x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @row_of_layer(%x: tensor<8xf32>, %t: tensor<4x16x8xf32>, %l: index, %i: index) -> tensor<4x16x8xf32> {
  %layer = tensor.extract_slice %t[%l, 0, 0] [1, 16, 8] [1, 1, 1] : tensor<4x16x8xf32> to tensor<16x8xf32>
  %w = tensor.insert_slice %x into %layer[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<16x8xf32>
  %r = tensor.insert_slice %w into %t[%l, 0, 0] [1, 16, 8] [1, 1, 1] : tensor<16x8xf32> into tensor<4x16x8xf32>
  return %r : tensor<4x16x8xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index, %[[J:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 * 2)>(%[[I]], %[[J]])
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[INDEX]]] [4] [6] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_and_strided(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %j: index, %n: index)
    -> tensor<?xf32> {
  %s = tensor.extract_slice %t[%i] [%n] [2] : tensor<?xf32> to tensor<?xf32>
  %w = tensor.insert_slice %x into %s[%j] [4] [3] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.insert_slice %w into %t[%i] [%n] [2] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @several_writes(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[V:.*]]: f32, %[[Y:.*]]: vector<2xf32>, %[[T:.*]]: tensor<4x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x16xf32>
// CHECK-NEXT: %[[C5:.*]] = arith.constant 5 : index
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert %[[V]] into %[[INSERT]][%[[I]], %[[C5]]]
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[Y]], %[[INSERT_2]][%[[I]], %[[C8]]] {in_bounds = [true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @several_writes(%x: tensor<2xf32>, %v: f32, %y: vector<2xf32>, %t: tensor<4x16xf32>, %i: index)
    -> tensor<4x16xf32> {
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %s = tensor.extract_slice %t[%i, 0] [1, 16] [1, 1] : tensor<4x16xf32> to tensor<16xf32>
  %a = tensor.insert_slice %x into %s[0] [2] [1] : tensor<2xf32> into tensor<16xf32>
  %b = tensor.insert %v into %a[%c5] : tensor<16xf32>
  %c = vector.transfer_write %y, %b[%c8] {in_bounds = [true]} : vector<2xf32>, tensor<16xf32>
  %r = tensor.insert_slice %c into %t[%i, 0] [1, 16] [1, 1] : tensor<16xf32> into tensor<4x16xf32>
  return %r : tensor<4x16xf32>
}

// CHECK-LABEL: func @three_levels(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32, "a">, %[[T:.*]]: tensor<32xf32, "b">) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][14] [2] [1] : tensor<2xf32, "a"> into tensor<32xf32, "b">
// CHECK-NEXT: return %[[INSERT]]
func.func @three_levels(%x: tensor<2xf32, "a">, %t: tensor<32xf32, "b">) -> tensor<32xf32, "b"> {
  %a = tensor.extract_slice %t[8] [16] [1] : tensor<32xf32, "b"> to tensor<16xf32, "b">
  %b = tensor.extract_slice %a[4] [8] [1] : tensor<16xf32, "b"> to tensor<8xf32, "b">
  %c = tensor.insert_slice %x into %b[2] [2] [1] : tensor<2xf32, "a"> into tensor<8xf32, "b">
  %d = tensor.insert_slice %c into %a[4] [8] [1] : tensor<8xf32, "b"> into tensor<16xf32, "b">
  %r = tensor.insert_slice %d into %t[8] [16] [1] : tensor<16xf32, "b"> into tensor<32xf32, "b">
  return %r : tensor<32xf32, "b">
}

// CHECK-LABEL: func @inner_update_in_place(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 2] [1, 3] [1, 1] : tensor<4x8xf32> to tensor<3xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<3xf32>) outs(%[[EXTRACT]] : tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]], 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @inner_update_in_place(%t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %s = tensor.extract_slice %row[2] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %y = linalg.exp ins(%s : tensor<3xf32>) outs(%s : tensor<3xf32>) -> tensor<3xf32>
  %w = tensor.insert_slice %y into %row[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %r = tensor.insert_slice %w into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 3] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel(%x: tensor<2xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    %s = tensor.extract_slice %o[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %w = tensor.insert_slice %x into %s[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @keep_other_place(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [8] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[EXTRACT]][3] [2] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[INSERT]] into %[[T]][8] [8] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_other_place(%x: tensor<2xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %w = tensor.insert_slice %x into %s[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %r = tensor.insert_slice %w into %t[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_tensor(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<16xf32>, %[[D:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [8] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[EXTRACT]][3] [2] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[INSERT]] into %[[D]][0] [8] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_other_tensor(%x: tensor<2xf32>, %t: tensor<16xf32>, %d: tensor<16xf32>) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %w = tensor.insert_slice %x into %s[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %r = tensor.insert_slice %w into %d[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @parallel_update_in_place(
// CHECK: scf.forall (%[[I:.*]]) in (4) shared_outs(%[[O:.*]] =
// CHECK-NEXT: %[[TILE:.*]] = tensor.extract_slice %[[O]][%[[I]], 2] [1, 2] [1, 1]
// CHECK-NEXT: %[[SUM:.*]] = linalg.add {{.*}} outs(%[[TILE]] :
// CHECK-NEXT: scf.forall.in_parallel
// CHECK-NEXT: tensor.parallel_insert_slice %[[SUM]] into %[[O]][%[[I]], 2] [1, 2] [1, 1]
func.func @parallel_update_in_place(%x: tensor<2xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    %s = tensor.extract_slice %o[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %e = tensor.extract_slice %s[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %y = linalg.add ins(%e, %x : tensor<2xf32>, tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
    %w = tensor.insert_slice %y into %s[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}
