// A constant of another dialect is forwarded as it is: `arith.constant` could not make it again.

// RUN: kerf-opt %s --kerf-simplify | FileCheck %s

// CHECK-LABEL: func @attribute_of_another_type(
// CHECK-NEXT: %[[ONE:.*]] = llvm.mlir.constant
// CHECK-NEXT: return %[[ONE]]
func.func @attribute_of_another_type(%i: index) -> i64 {
  %one = llvm.mlir.constant(1 : index) : i64
  %ones = tensor.splat %one : tensor<4xi64>
  %r = tensor.extract %ones[%i] : tensor<4xi64>
  return %r : i64
}

// CHECK-LABEL: func @signed_integer(
// CHECK-NEXT: %[[ONE:.*]] = spirv.Constant
// CHECK-NEXT: return %[[ONE]]
func.func @signed_integer(%i: index) -> si32 {
  %one = spirv.Constant 1 : si32
  %ones = tensor.splat %one : tensor<4xsi32>
  %r = tensor.extract %ones[%i] : tensor<4xsi32>
  return %r : si32
}
