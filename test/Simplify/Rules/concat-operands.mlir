// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @nested(
// CHECK-SAME: %[[A:.*]]: tensor<2xf32>, %[[B:.*]]: tensor<3xf32>, %[[C:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]], %[[C]] : (tensor<2xf32>, tensor<3xf32>, tensor<4xf32>) -> tensor<9xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @nested(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<9xf32> {
  %inner = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %r = tensor.concat dim(0) %inner, %c : (tensor<5xf32>, tensor<4xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[A:.*]]: tensor<?x4xf32, "a">, %[[B:.*]]: tensor<?x4xf32, "a">, %[[C:.*]]: tensor<?x4xf32, "a">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]], %[[C]] : (tensor<?x4xf32, "a">, tensor<?x4xf32, "a">, tensor<?x4xf32, "a">) -> tensor<?x4xf32, "a">
// CHECK-NEXT: return %[[CONCAT]]
func.func @symbolic(%a: tensor<?x4xf32, "a">, %b: tensor<?x4xf32, "a">, %c: tensor<?x4xf32, "a">)
    -> tensor<?x4xf32, "a"> {
  %inner = tensor.concat dim(0) %b, %c : (tensor<?x4xf32, "a">, tensor<?x4xf32, "a">) -> tensor<?x4xf32, "a">
  %r = tensor.concat dim(0) %a, %inner : (tensor<?x4xf32, "a">, tensor<?x4xf32, "a">) -> tensor<?x4xf32, "a">
  return %r : tensor<?x4xf32, "a">
}

// CHECK-LABEL: func @operand_with_no_element(
// CHECK-SAME: %[[A:.*]]: tensor<2xf32>, %{{.*}}: tensor<0xf32>, %[[C:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[C]] : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @operand_with_no_element(%a: tensor<2xf32>, %b: tensor<0xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %a, %b, %c : (tensor<2xf32>, tensor<0xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @single_operand(
// CHECK-SAME: %[[A:.*]]: tensor<?x4xf32>) ->
// CHECK-NEXT: return %[[A]]
func.func @single_operand(%a: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = tensor.concat dim(1) %a : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @one_operand_left(
// CHECK-SAME: %{{.*}}: tensor<0xf32>, %[[B:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: return %[[B]]
func.func @one_operand_left(%a: tensor<0xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<0xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_other_dimension(
// CHECK-SAME: %[[A:.*]]: tensor<2x2xf32>, %[[B:.*]]: tensor<2x2xf32>, %[[C:.*]]: tensor<4x3xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[CONCAT_2:.*]] = tensor.concat dim(1) %[[CONCAT]], %[[C]]
// CHECK-NEXT: return %[[CONCAT_2]]
func.func @keep_other_dimension(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<4x3xf32>) -> tensor<4x5xf32> {
  %inner = tensor.concat dim(0) %a, %b : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %r = tensor.concat dim(1) %inner, %c : (tensor<4x2xf32>, tensor<4x3xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32, "a">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_change_of_encoding(%a: tensor<4xf32, "a">) -> tensor<4xf32, "b"> {
  %r = tensor.concat dim(0) %a : (tensor<4xf32, "a">) -> tensor<4xf32, "b">
  return %r : tensor<4xf32, "b">
}
