// Two reshapes are merged only where the number of elements tells the dynamic sizes. A function
// whose tensor has no elements also returns an index, or its proof would be vacuous.

// RUN: kerf-opt %s --kerf-canonicalize | FileCheck %s
// RUN: %if validator %{ kerf-tv %s --passes=kerf-canonicalize %}

// CHECK-LABEL: func @round_trip(
// CHECK-NEXT: return
func.func @round_trip(%t: tensor<?x2xi8>, %n: index) -> tensor<?x2xi8> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xi8> into tensor<?xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 2] : tensor<?xi8> into tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}

// CHECK-LABEL: func @static_round_trip_without_elements(
// CHECK-NEXT: return
func.func @static_round_trip_without_elements(%t: tensor<3x0xi8>, %n: index) -> (tensor<3x0xi8>, index) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<3x0xi8> into tensor<0xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [3, 0] : tensor<0xi8> into tensor<3x0xi8>
  return %r, %n : tensor<3x0xi8>, index
}

// CHECK-LABEL: func @collapse_doubles_the_rows(
// CHECK: tensor.collapse_shape
func.func @collapse_doubles_the_rows(%t: tensor<?x0xi8>, %n: index) -> (tensor<?x0xi8>, index) {
  %wide = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 0] : tensor<?x0xi8> into tensor<?x2x0xi8>
  %r = tensor.collapse_shape %wide [[0, 1], [2]] : tensor<?x2x0xi8> into tensor<?x0xi8>
  return %r, %n : tensor<?x0xi8>, index
}

// CHECK-LABEL: func @expand_to_a_lower_rank(
// CHECK: tensor.expand_shape
func.func @expand_to_a_lower_rank(%t: tensor<?x0x1xi8>, %n: index) -> (tensor<?x0xi8>, index) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x0x1xi8> into tensor<?xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xi8> into tensor<?x0xi8>
  return %r, %n : tensor<?x0xi8>, index
}

// CHECK-LABEL: func @buffers(
// CHECK-COUNT-3: memref.expand_shape
// CHECK: memref.collapse_shape
func.func @buffers(%a: memref<0x?xi8>, %b: memref<0x1x?xi8>, %n: index)
    -> (memref<0x?xi8>, memref<0x?xi8>, memref<0x?xi8>) {
  %flat_a = memref.collapse_shape %a [[0, 1]] : memref<0x?xi8> into memref<?xi8>
  %0 = memref.expand_shape %flat_a [[0, 1]] output_shape [0, %n] : memref<?xi8> into memref<0x?xi8>
  %flat_b = memref.collapse_shape %b [[0, 1, 2]] : memref<0x1x?xi8> into memref<?xi8>
  %1 = memref.expand_shape %flat_b [[0, 1]] output_shape [0, %n] : memref<?xi8> into memref<0x?xi8>
  %wide = memref.expand_shape %a [[0, 1], [2]] output_shape [0, 2, %n] : memref<0x?xi8> into memref<0x2x?xi8>
  %2 = memref.collapse_shape %wide [[0], [1, 2]] : memref<0x2x?xi8> into memref<0x?xi8>
  return %0, %1, %2 : memref<0x?xi8>, memref<0x?xi8>, memref<0x?xi8>
}
