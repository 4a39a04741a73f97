// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @rotate_half(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[X]][4] [4] [1] : tensor<8xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<8xf32>
// TRAFFIC-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[EMPTY]][0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[NEGF:.*]] = linalg.negf ins(%[[EXTRACT_2]] : tensor<4xf32>) outs(%[[EXTRACT_3]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[NEGF]] into %[[EMPTY]][0] [4] [1] : tensor<4xf32> into tensor<8xf32>
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[INSERT]][4] [4] [1] : tensor<4xf32> into tensor<8xf32>
// TRAFFIC-NEXT: return %[[INSERT_2]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1]
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[X]][4] [4] [1]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[NEGF:.*]] = linalg.negf ins(%[[EXTRACT_2]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[NEGF]], %[[EXTRACT]]
// OPS-NEXT: return %[[CONCAT]]
func.func @rotate_half(%x: tensor<8xf32>) -> tensor<8xf32> {
  %lo = tensor.extract_slice %x[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %hi = tensor.extract_slice %x[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %neg = linalg.negf ins(%hi : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.concat dim(0) %neg, %lo : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @two_producers(
// CHECK-SAME: %[[A:.*]]: tensor<2x4xf32, "a">, %[[B:.*]]: tensor<2x3xf32, "a">) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<2x7xf32, "a">
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EMPTY]][0, 0] [2, 4] [1, 1] : tensor<2x7xf32, "a"> to tensor<2x4xf32, "a">
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[A]] : tensor<2x4xf32, "a">) outs(%[[EXTRACT]] : tensor<2x4xf32, "a">) -> tensor<2x4xf32, "a">
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[EMPTY]][0, 0] [2, 4] [1, 1] : tensor<2x4xf32, "a"> into tensor<2x7xf32, "a">
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][0, 4] [2, 3] [1, 1] : tensor<2x7xf32, "a"> to tensor<2x3xf32, "a">
// TRAFFIC-NEXT: %[[ABS:.*]] = linalg.abs ins(%[[B]] : tensor<2x3xf32, "a">) outs(%[[EXTRACT_2]] : tensor<2x3xf32, "a">) -> tensor<2x3xf32, "a">
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[ABS]] into %[[INSERT]][0, 4] [2, 3] [1, 1] : tensor<2x3xf32, "a"> into tensor<2x7xf32, "a">
// TRAFFIC-NEXT: return %[[INSERT_2]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[A]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[EMPTY_2:.*]] = tensor.empty()
// OPS-NEXT: %[[ABS:.*]] = linalg.abs ins(%[[B]] : {{.*}}) outs(%[[EMPTY_2]] : {{.*}})
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(1) %[[EXP]], %[[ABS]]
// OPS-NEXT: return %[[CONCAT]]
func.func @two_producers(%a: tensor<2x4xf32, "a">, %b: tensor<2x3xf32, "a">) -> tensor<2x7xf32, "a"> {
  %empty = tensor.empty() : tensor<2x4xf32, "a">
  %x = linalg.exp ins(%a : tensor<2x4xf32, "a">) outs(%empty : tensor<2x4xf32, "a">) -> tensor<2x4xf32, "a">
  %empty2 = tensor.empty() : tensor<2x3xf32, "a">
  %y = linalg.abs ins(%b : tensor<2x3xf32, "a">) outs(%empty2 : tensor<2x3xf32, "a">) -> tensor<2x3xf32, "a">
  %r = tensor.concat dim(1) %x, %y : (tensor<2x4xf32, "a">, tensor<2x3xf32, "a">) -> tensor<2x7xf32, "a">
  return %r : tensor<2x7xf32, "a">
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<?xf32>) ->
// TRAFFIC-NEXT: %[[C0:.*]] = arith.constant 0 : index
// TRAFFIC-NEXT: %[[DIM:.*]] = tensor.dim %[[B]], %[[C0]]
// TRAFFIC-NEXT: %[[C0_2:.*]] = arith.constant 0 : index
// TRAFFIC-NEXT: %[[DIM_2:.*]] = tensor.dim %[[A]], %[[C0_2]]
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[DIM]], %[[DIM_2]])
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[INDEX]]) : tensor<?xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[A]] into %[[EMPTY]][0] [%[[DIM_2]]] [1] : tensor<?xf32> into tensor<?xf32>
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[DIM_2]]] [%[[DIM]]] [1] : tensor<?xf32> to tensor<?xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[B]] : tensor<?xf32>) outs(%[[EXTRACT]] : tensor<?xf32>) -> tensor<?xf32>
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXP]] into %[[INSERT]][%[[DIM_2]]] [%[[DIM]]] [1] : tensor<?xf32> into tensor<?xf32>
// TRAFFIC-NEXT: return %[[INSERT_2]]
// OPS-NEXT: %[[C0:.*]] = arith.constant 0 : index
// OPS-NEXT: %[[DIM:.*]] = tensor.dim %[[B]], %[[C0]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[DIM]])
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[B]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[EXP]]
// OPS-NEXT: return %[[CONCAT]]
func.func @symbolic(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %b_dim = tensor.dim %b, %c0 : tensor<?xf32>
  %empty = tensor.empty(%b_dim) : tensor<?xf32>
  %y = linalg.exp ins(%b : tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.concat dim(0) %a, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_without_producer(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[B:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_without_producer(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<8xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[B:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[A]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXP]], %[[B]]
// CHECK-NEXT: return %[[CONCAT]], %[[EXP]]
func.func @keep_other_use(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %x = linalg.exp ins(%a : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.concat dim(0) %x, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r, %x : tensor<8xf32>, tensor<4xf32>
}
