// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// A read finds a write whose offset is another value, if the two are provably
// equal.

// CHECK-LABEL: func @affine_apply(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @affine_apply(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %j: index) -> tensor<4xf32> {
  %at = affine.apply affine_map<()[s0, s1] -> (s0 * 4 + s1)>()[%i, %j]
  %w = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%i]
  %at2 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 2)>()[%j, %k]
  %r = tensor.extract_slice %w[%at2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @affine_min(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @affine_min(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %n: index) -> tensor<4xf32> {
  %at = affine.min affine_map<()[s0, s1] -> (s0, s1 - 4)>()[%i, %n]
  %w = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %at2 = affine.min affine_map<()[s0, s1] -> (s0 - 4, s1)>()[%n, %i]
  %r = tensor.extract_slice %w[%at2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @affine_max(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @affine_max(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index) -> tensor<4xf32> {
  %at = affine.max affine_map<()[s0] -> (0, s0 - 4)>()[%i]
  %w = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %m = affine.max affine_map<()[s0] -> (s0, 4)>()[%i]
  %at2 = affine.apply affine_map<()[s0] -> (s0 - 4)>()[%m]
  %r = tensor.extract_slice %w[%at2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @floordiv_and_mod(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @floordiv_and_mod(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> ((s0 floordiv 8) * 8 + s0 mod 8)>()[%i]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @arith(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @arith(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %j: index) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %a = arith.addi %i, %j : index
  %b = arith.muli %a, %c2 : index
  %w = tensor.insert_slice %x into %t[%b] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %at = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 * 2)>()[%i, %j]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @products(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @products(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %n: index) -> tensor<4xf32> {
  %a = arith.muli %i, %n : index
  %b = arith.muli %n, %i : index
  %w = tensor.insert_slice %x into %t[%a] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.extract_slice %w[%b] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @arith_and_affine_min(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @arith_and_affine_min(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %n: index) -> tensor<4xf32> {
  %a = arith.minsi %i, %n : index
  %w = tensor.insert_slice %x into %t[%a] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %at = affine.min affine_map<()[s0, s1] -> (s0, s1)>()[%i, %n]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @dim(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @dim(%x: tensor<4xf32>, %t: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %t_dim = tensor.dim %t, %c0 : tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 - 4)>()[%t_dim]
  %w = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %w_dim = tensor.dim %w, %c0 : tensor<?xf32>
  %at2 = affine.apply affine_map<()[s0] -> (s0 - 4)>()[%w_dim]
  %r = tensor.extract_slice %w[%at2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @loop_bounds(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<32xf32>, %[[D:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C8]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[D]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[X]], %[[CARRIED]] : tensor<4xf32>, tensor<4xf32>) outs(%[[CARRIED]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   scf.yield %[[ADD]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @loop_bounds(%x: tensor<4xf32>, %t: tensor<32xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%acc = %d) -> (tensor<4xf32>) {
    %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<32xf32>
    %at = affine.min affine_map<()[s0] -> (s0, 7)>()[%i]
    %s = tensor.extract_slice %w[%at] [4] [1] : tensor<32xf32> to tensor<4xf32>
    %y = linalg.add ins(%s, %acc : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %y : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @disjoint_by_loop_bounds(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %{{.*}}: tensor<32xf32>, %[[D:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C16:.*]] = arith.constant 16 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C4]] to %[[C16]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[D]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[X]], %[[CARRIED]] : tensor<4xf32>, tensor<4xf32>) outs(%[[CARRIED]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   scf.yield %[[ADD]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @disjoint_by_loop_bounds(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<32xf32>, %d: tensor<4xf32>)
    -> tensor<4xf32> {
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c4 to %c16 step %c1 iter_args(%acc = %d) -> (tensor<4xf32>) {
    %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<32xf32>
    %b = tensor.insert_slice %y into %a[%i] [4] [1] : tensor<4xf32> into tensor<32xf32>
    %s = tensor.extract_slice %b[0] [4] [1] : tensor<32xf32> to tensor<4xf32>
    %z = linalg.add ins(%s, %acc : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %z : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @disjoint_by_remainder(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @disjoint_by_remainder(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %j: index)
    -> tensor<4xf32> {
  %at = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%i]
  %a = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %at2 = affine.apply affine_map<()[s0] -> (s0 * 8 + 4)>()[%j]
  %b = tensor.insert_slice %y into %a[%at2] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.extract_slice %b[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @equal_dynamic_sizes(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @equal_dynamic_sizes(%x: tensor<?xf32>, %t: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %at = affine.min affine_map<()[s0] -> (4, s0)>()[%n]
  %w = tensor.insert_slice %x into %t[%i] [%at] [1] : tensor<?xf32> into tensor<?xf32>
  %m = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
  %r = tensor.extract_slice %w[%i] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @past_a_write_of_dynamic_size(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @past_a_write_of_dynamic_size(%x: tensor<?xf32>, %y: tensor<?xf32>, %t: tensor<?xf32>, %i: index, %n: index, %m: index)
    -> tensor<?xf32> {
  %a = tensor.insert_slice %x into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %at = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%i, %n]
  %b = tensor.insert_slice %y into %a[%at] [%m] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.extract_slice %b[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @size_of_the_source(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @size_of_the_source(%x: tensor<?xf32>, %t: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %w = tensor.insert_slice %x into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %r = tensor.extract_slice %w[%i] [%x_dim] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @unequal_where_the_minimum_clamps(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<32xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[MIN:.*]] = affine.min affine_map<()[s0] -> (s0, 7)>()[%[[I]]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[MIN]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @unequal_where_the_minimum_clamps(%x: tensor<4xf32>, %t: tensor<32xf32>, %i: index) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %at = affine.min affine_map<()[s0] -> (s0, 7)>()[%i]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<32xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
