// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @row(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @row(%t: tensor<4x8xf32>, %i: index) -> tensor<1x8xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %e = tensor.empty() : tensor<1x8xf32>
  %r = tensor.insert_slice %s into %e[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}

// CHECK-LABEL: func @whole_tensor(
// CHECK-SAME: %[[T:.*]]: tensor<1x8x1xf32, "a">, %{{.*}}: tensor<1x8x1xf32, "a">) ->
// CHECK-NEXT: return %[[T]]
func.func @whole_tensor(%t: tensor<1x8x1xf32, "a">, %d: tensor<1x8x1xf32, "a">) -> tensor<1x8x1xf32, "a"> {
  %s = tensor.extract_slice %t[0, 0, 0] [1, 8, 1] [1, 1, 1] : tensor<1x8x1xf32, "a"> to tensor<8xf32, "a">
  %r = tensor.insert_slice %s into %d[0, 0, 0] [1, 8, 1] [1, 1, 1] : tensor<8xf32, "a"> into tensor<1x8x1xf32, "a">
  return %r : tensor<1x8x1xf32, "a">
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[T:.*]]: tensor<?x?xf32>, %[[I:.*]]: index, %[[N:.*]]: index, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 1] [1, %[[N]]] [1, %[[K]]] : tensor<?x?xf32> to tensor<1x?xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @symbolic_and_strided(%t: tensor<?x?xf32>, %i: index, %n: index, %k: index) -> tensor<1x?xf32> {
  %s = tensor.extract_slice %t[%i, 1] [1, %n] [1, %k] : tensor<?x?xf32> to tensor<?xf32>
  %e = tensor.empty(%n) : tensor<1x?xf32>
  %r = tensor.insert_slice %s into %e[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

// CHECK-LABEL: func @keep_row_written_as_column(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[D:.*]]: tensor<8x1xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][1, 0] [1, 8] [1, 1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][0, 0] [8, 1] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_row_written_as_column(%t: tensor<4x8xf32>, %d: tensor<8x1xf32>) -> tensor<8x1xf32> {
  %s = tensor.extract_slice %t[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = tensor.insert_slice %s into %d[0, 0] [8, 1] [1, 1] : tensor<8xf32> into tensor<8x1xf32>
  return %r : tensor<8x1xf32>
}

// CHECK-LABEL: func @keep_larger_destination(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[D:.*]]: tensor<2x8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][1, 0] [1, 8] [1, 1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][0, 0] [1, 8] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_larger_destination(%t: tensor<4x8xf32>, %d: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %s = tensor.extract_slice %t[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = tensor.insert_slice %s into %d[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// CHECK-LABEL: func @keep_other_encoding(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32, "a">, %[[D:.*]]: tensor<1x8xf32, "b">) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][1, 0] [1, 8] [1, 1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][0, 0] [1, 8] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_encoding(%t: tensor<4x8xf32, "a">, %d: tensor<1x8xf32, "b">) -> tensor<1x8xf32, "b"> {
  %s = tensor.extract_slice %t[1, 0] [1, 8] [1, 1] : tensor<4x8xf32, "a"> to tensor<8xf32, "a">
  %r = tensor.insert_slice %s into %d[0, 0] [1, 8] [1, 1] : tensor<8xf32, "a"> into tensor<1x8xf32, "b">
  return %r : tensor<1x8xf32, "b">
}
