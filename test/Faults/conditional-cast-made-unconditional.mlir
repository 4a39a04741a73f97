// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a cast that holds only inside a branch refines a value used outside it.
// The filled tensor has %n elements; it has 2 only when the branch is taken.
// CHECK-LABEL: func @guarded_cast(
// CHECK-SAME: %[[N:.*]]: index, %[[V:.*]]: i32) ->
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<0> : tensor<2xi32>
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]])
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[CMPI:.*]] = arith.cmpi eq, %[[N]], %[[C2]]
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[CMPI]] -> (tensor<2xi32>) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[FILL]]
// CHECK-NEXT:   scf.yield %[[CAST]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[CST]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FILL]], %[[IF]]
func.func @guarded_cast(%n: index, %v: i32) -> (tensor<?xi32>, tensor<2xi32>) {
  %c2 = arith.constant 2 : index
  %none = arith.constant dense<0> : tensor<2xi32>
  %e = tensor.empty(%n) : tensor<?xi32>
  %f = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %is2 = arith.cmpi eq, %n, %c2 : index
  %r = scf.if %is2 -> tensor<2xi32> {
    %c = tensor.cast %f : tensor<?xi32> to tensor<2xi32>
    scf.yield %c : tensor<2xi32>
  } else {
    scf.yield %none : tensor<2xi32>
  }
  return %f, %r : tensor<?xi32>, tensor<2xi32>
}
