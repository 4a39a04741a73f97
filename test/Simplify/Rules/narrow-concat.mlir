// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @across_operands(
// CHECK-SAME: %[[A:.*]]: tensor<8xf32>, %[[B:.*]]: tensor<8xf32>, %{{.*}}: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][6] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[B]] : (tensor<2xf32>, tensor<8xf32>) -> tensor<10xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @across_operands(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>) -> tensor<10xf32> {
  %all = tensor.concat dim(0) %a, %b, %c : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) -> tensor<24xf32>
  %r = tensor.extract_slice %all[6] [10] [1] : tensor<24xf32> to tensor<10xf32>
  return %r : tensor<10xf32>
}

// CHECK-LABEL: func @fewer_operands(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32, "a">, %[[B:.*]]: tensor<?xf32, "a">, %{{.*}}: tensor<?xf32, "a">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<?xf32, "a">, tensor<?xf32, "a">) -> tensor<?xf32, "a">
// CHECK-NEXT: return %[[CONCAT]]
func.func @fewer_operands(%a: tensor<?xf32, "a">, %b: tensor<?xf32, "a">, %c: tensor<?xf32, "a">)
    -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %all = tensor.concat dim(0) %a, %b, %c : (tensor<?xf32, "a">, tensor<?xf32, "a">, tensor<?xf32, "a">) -> tensor<?xf32, "a">
  %a_dim = tensor.dim %a, %c0 : tensor<?xf32, "a">
  %b_dim = tensor.dim %b, %c0 : tensor<?xf32, "a">
  %at = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%a_dim, %b_dim]
  %r = tensor.extract_slice %all[0] [%at] [1] : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @strided(
// CHECK-SAME: %[[A:.*]]: tensor<8xf32>, %[[B:.*]]: tensor<8xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][4] [2] [2] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[B]][0] [2] [2] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[EXTRACT_2]] : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[CONCAT]]
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][4] [4] [2]
// OPS-NEXT: return %[[EXTRACT]]
func.func @strided(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<4xf32> {
  %all = tensor.concat dim(0) %a, %b : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %r = tensor.extract_slice %all[4] [4] [2] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @reversed(
// CHECK-SAME: %[[A:.*]]: tensor<8xf32>, %[[B:.*]]: tensor<8xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[B]][1] [2] [-1] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[A]][7] [2] [-1] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[EXTRACT_2]] : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[CONCAT]]
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][9] [4] [-1]
// OPS-NEXT: return %[[EXTRACT]]
func.func @reversed(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<4xf32> {
  %all = tensor.concat dim(0) %a, %b : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %r = tensor.extract_slice %all[9] [4] [-1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @rank_reduced(
// CHECK-SAME: %[[A:.*]]: tensor<4x3xf32>, %[[B:.*]]: tensor<4x5xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][%[[I]], 0] [1, 3] [1, 1] : tensor<4x3xf32> to tensor<1x3xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[B]][%[[I]], 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<1x5xf32>
// TRAFFIC-NEXT: %[[CONCAT:.*]] = tensor.concat dim(1) %[[EXTRACT]], %[[EXTRACT_2]] : (tensor<1x3xf32>, tensor<1x5xf32>) -> tensor<1x8xf32>
// TRAFFIC-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[CONCAT]][0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
// TRAFFIC-NEXT: arith.negf %[[EXTRACT_3]]
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(1) %[[A]], %[[B]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][%[[I]], 0] [1, 8] [1, 1]
// OPS-NEXT: arith.negf %[[EXTRACT]]
func.func @rank_reduced(%a: tensor<4x3xf32>, %b: tensor<4x5xf32>, %i: index) -> tensor<8xf32> {
  %all = tensor.concat dim(1) %a, %b : (tensor<4x3xf32>, tensor<4x5xf32>) -> tensor<4x8xf32>
  %r = tensor.extract_slice %all[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %used = arith.negf %r : tensor<8xf32>
  return %used : tensor<8xf32>
}

// CHECK-LABEL: func @keep_unknown_place(
// CHECK-SAME: %[[A:.*]]: tensor<8xf32>, %[[B:.*]]: tensor<8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_place(%a: tensor<8xf32>, %b: tensor<8xf32>, %i: index) -> tensor<4xf32> {
  %all = tensor.concat dim(0) %a, %b : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %r = tensor.extract_slice %all[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[A:.*]]: tensor<8xf32>, %[[B:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CONCAT]][6] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[CONCAT]]
func.func @keep_other_use(%a: tensor<8xf32>, %b: tensor<8xf32>) -> (tensor<4xf32>, tensor<16xf32>) {
  %all = tensor.concat dim(0) %a, %b : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %r = tensor.extract_slice %all[6] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r, %all : tensor<4xf32>, tensor<16xf32>
}
