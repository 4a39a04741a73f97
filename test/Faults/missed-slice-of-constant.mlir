// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a static slice of a small dense constant.
// It equals the constant [13, 17].
// CHECK-LABEL: func @two_primes(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<[13, 17]> : tensor<2xi32>
// CHECK-NEXT: return %[[CST]]
func.func @two_primes() -> tensor<2xi32> {
  %c = arith.constant dense<[7, 11, 13, 17, 19]> : tensor<5xi32>
  %r = tensor.extract_slice %c[2] [2] [1] : tensor<5xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
