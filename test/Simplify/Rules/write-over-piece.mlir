// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @concat_operand(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[X]] : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @concat_operand(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<8xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tensor.insert_slice %x into %c[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @pad_source(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<8xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @pad_source(%a: tensor<4xf32>, %x: tensor<4xf32>, %v: f32) -> tensor<8xf32> {
  %c = tensor.pad %a low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  %r = tensor.insert_slice %x into %c[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32, "a">, %{{.*}}: tensor<?xf32, "a">, %[[X:.*]]: tensor<?xf32, "a">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[X]] : (tensor<?xf32, "a">, tensor<?xf32, "a">) -> tensor<?xf32, "a">
// CHECK-NEXT: return %[[CONCAT]]
func.func @symbolic(%a: tensor<?xf32, "a">, %b: tensor<?xf32, "a">, %x: tensor<?xf32, "a">) -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32, "a">, tensor<?xf32, "a">) -> tensor<?xf32, "a">
  %a_dim = tensor.dim %a, %c0 : tensor<?xf32, "a">
  %b_dim = tensor.dim %b, %c0 : tensor<?xf32, "a">
  %r = tensor.insert_slice %x into %c[%a_dim] [%b_dim] [1] : tensor<?xf32, "a"> into tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_part_of_an_operand(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[B:.*]]: tensor<4xf32>, %[[X:.*]]: tensor<3xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[CONCAT]][4] [3] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_part_of_an_operand(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: tensor<3xf32>) -> tensor<8xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tensor.insert_slice %x into %c[4] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_reversal(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[A]] low[2] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[PAD]][5] [4] [-1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_reversal(%a: tensor<4xf32>, %x: tensor<4xf32>, %v: f32) -> tensor<8xf32> {
  %c = tensor.pad %a low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  %r = tensor.insert_slice %x into %c[5] [4] [-1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[B:.*]]: tensor<4xf32>, %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[CONCAT]][4] [4] [1]
// CHECK-NEXT: return %[[INSERT]], %[[CONCAT]]
func.func @keep_other_use(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: tensor<4xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tensor.insert_slice %x into %c[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r, %c : tensor<8xf32>, tensor<8xf32>
}
