// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @chain(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<4x8xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @chain(%x: tensor<4x8xf32>) -> tensor<?x?xf32> {
  %a = tensor.cast %x : tensor<4x8xf32> to tensor<?x8xf32>
  %r = tensor.cast %a : tensor<?x8xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @round_trip(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @round_trip(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %a = tensor.cast %x : tensor<4x8xf32> to tensor<?x?xf32>
  %r = tensor.cast %a : tensor<?x?xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @same_type(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @same_type(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.cast %x : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @through_unranked(
// CHECK-SAME: %[[X:.*]]: tensor<4x?xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<4x?xf32> to tensor<?x8xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @through_unranked(%x: tensor<4x?xf32>) -> tensor<?x8xf32> {
  %a = tensor.cast %x : tensor<4x?xf32> to tensor<*xf32>
  %r = tensor.cast %a : tensor<*xf32> to tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// CHECK-LABEL: func @encoded(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32, "a">) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<4x8xf32, "a"> to tensor<?x?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @encoded(%x: tensor<4x8xf32, "a">) -> tensor<?x?xf32, "a"> {
  %a = tensor.cast %x : tensor<4x8xf32, "a"> to tensor<?x8xf32, "a">
  %r = tensor.cast %a : tensor<?x8xf32, "a"> to tensor<?x?xf32, "a">
  return %r : tensor<?x?xf32, "a">
}

// CHECK-LABEL: func @keep_size_that_only_the_middle_knows(
// CHECK-SAME: %[[X:.*]]: tensor<?x?xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CAST]]
// CHECK-NEXT: return %[[CAST_2]]
func.func @keep_size_that_only_the_middle_knows(%x: tensor<?x?xf32>) -> tensor<?x8xf32> {
  %a = tensor.cast %x : tensor<?x?xf32> to tensor<4x?xf32>
  %r = tensor.cast %a : tensor<4x?xf32> to tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CAST]]
// CHECK-NEXT: return %[[CAST_2]]
func.func @keep_change_of_encoding(%x: tensor<4xf32, "a">) -> tensor<4xf32, "a"> {
  %a = tensor.cast %x : tensor<4xf32, "a"> to tensor<4xf32, "b">
  %r = tensor.cast %a : tensor<4xf32, "b"> to tensor<4xf32, "a">
  return %r : tensor<4xf32, "a">
}

// Vacuous: a tensor of 3 elements is cast to 5, and no direct cast would
// verify.
// CHECK-LABEL: func @keep_contradiction(
// CHECK-SAME: %[[X:.*]]: tensor<3xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CAST]]
// CHECK-NEXT: return %[[CAST_2]]
func.func @keep_contradiction(%x: tensor<3xf32>) -> tensor<5xf32> {
  %a = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %r = tensor.cast %a : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
