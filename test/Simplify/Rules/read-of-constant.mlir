// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @slice(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[3.000000e+00, 4.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: return %[[CST]]
func.func @slice() -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0]> : tensor<5xf32>
  %r = tensor.extract_slice %c[2] [2] [1] : tensor<5xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @reversed_column(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[6.000000e+00, 2.000000e+00]> : tensor<2xf32, "a">
// CHECK-NEXT: return %[[CST]]
func.func @reversed_column() -> tensor<2xf32, "a"> {
  %c = arith.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32, "a">
  %r = tensor.extract_slice %c[2, 1] [2, 1] [-2, 1] : tensor<3x2xf32, "a"> to tensor<2xf32, "a">
  return %r : tensor<2xf32, "a">
}

// CHECK-LABEL: func @element(
// CHECK-NEXT: %[[CST:.*]] = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %[[CST]]
func.func @element() -> f32 {
  %c1 = arith.constant 1 : index
  %c = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r = tensor.extract %c[%c1] : tensor<3xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[2.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT: return %[[CST]]
func.func @vector() -> vector<2xf32> {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %c = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r = vector.transfer_read %c[%c1], %zero {in_bounds = [true]} : tensor<3xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: func @keep_unknown_place(
// CHECK-SAME: %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CST]][%[[I]]] [2] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_place(%i: index) -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r = tensor.extract_slice %c[%i] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @keep_more_than_256_elements(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CST]][1] [257] [0]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_more_than_256_elements() -> tensor<257xf32> {
  %c = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r = tensor.extract_slice %c[1] [257] [0] : tensor<3xf32> to tensor<257xf32>
  return %r : tensor<257xf32>
}

// Vacuous: the slice runs below position 0.
// CHECK-LABEL: func @keep_out_of_bounds(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CST]][1] [3] [-1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_out_of_bounds() -> tensor<3xf32> {
  %c = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r = tensor.extract_slice %c[1] [3] [-1] : tensor<3xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
