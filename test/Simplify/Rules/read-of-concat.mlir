// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @inside_operand(
// CHECK-SAME: %{{.*}}: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[B]][1] [2] [1] : tensor<5xf32> to tensor<2xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @inside_operand(%a: tensor<3xf32>, %b: tensor<5xf32>) -> tensor<2xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %c[4] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %{{.*}}: tensor<?xf32, "a">, %[[B:.*]]: tensor<?xf32, "a">, %{{.*}}: tensor<?xf32, "a">) ->
// CHECK-NEXT: return %[[B]]
func.func @symbolic(%a: tensor<?xf32, "a">, %b: tensor<?xf32, "a">, %d: tensor<?xf32, "a">) -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %c = tensor.concat dim(0) %a, %b, %d : (tensor<?xf32, "a">, tensor<?xf32, "a">, tensor<?xf32, "a">) -> tensor<?xf32, "a">
  %a_dim = tensor.dim %a, %c0 : tensor<?xf32, "a">
  %b_dim = tensor.dim %b, %c0 : tensor<?xf32, "a">
  %r = tensor.extract_slice %c[%a_dim] [%b_dim] [1] : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %{{.*}}: tensor<4x3xf32>, %[[B:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[B]][%[[I]], 1] [1, 3] [1, 2] : tensor<4x8xf32> to tensor<3xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided_and_rank_reduced(%a: tensor<4x3xf32>, %b: tensor<4x8xf32>, %i: index) -> tensor<3xf32> {
  %c = tensor.concat dim(1) %a, %b : (tensor<4x3xf32>, tensor<4x8xf32>) -> tensor<4x11xf32>
  %r = tensor.extract_slice %c[%i, 4] [1, 3] [1, 2] : tensor<4x11xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %{{.*}}: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[B]][%[[C0]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element(%a: tensor<3xf32>, %b: tensor<5xf32>) -> f32 {
  %c3 = arith.constant 3 : index
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = tensor.extract %c[%c3] : tensor<8xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %{{.*}}: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[B]][%[[C1]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @vector(%a: tensor<3xf32>, %b: tensor<5xf32>) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = vector.transfer_read %c[%c4], %zero {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_unknown_place(
// CHECK-SAME: %[[A:.*]]: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][%[[I]]] [2] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_place(%a: tensor<3xf32>, %b: tensor<5xf32>, %i: index) -> tensor<2xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %c[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @keep_unknown_boundary(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][4] [2] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_boundary(%a: tensor<?xf32>, %b: tensor<5xf32>) -> tensor<2xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<5xf32>) -> tensor<?xf32>
  %r = tensor.extract_slice %c[4] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @keep_both_operands(
// CHECK-SAME: %[[A:.*]]: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][2] [2] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[CONCAT]]
func.func @keep_both_operands(%a: tensor<3xf32>, %b: tensor<5xf32>) -> (tensor<2xf32>, tensor<8xf32>) {
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %c[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r, %c : tensor<2xf32>, tensor<8xf32>
}
