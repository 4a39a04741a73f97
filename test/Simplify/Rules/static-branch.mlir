// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @both_branches(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[Y:.*]]: tensor<4xf32, "a">, %[[C:.*]]: i1) ->
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[C]] -> (tensor<4xf32, "a">) {
// CHECK-NEXT:   scf.yield %[[X]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[Y]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[IF]] : tensor<4xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @both_branches(%x: tensor<4xf32, "a">, %y: tensor<4xf32, "a">, %c: i1) -> tensor<?xf32, "a"> {
  %r = scf.if %c -> tensor<?xf32, "a"> {
    %a = tensor.cast %x : tensor<4xf32, "a"> to tensor<?xf32, "a">
    scf.yield %a : tensor<?xf32, "a">
  } else {
    %b = tensor.cast %y : tensor<4xf32, "a"> to tensor<?xf32, "a">
    scf.yield %b : tensor<?xf32, "a">
  }
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_different_sizes(
// CHECK-NEXT: %[[IF:.*]] = scf.if %{{.*}} -> (tensor<?xf32>) {
// CHECK: return %[[IF]]
func.func @keep_different_sizes(%x: tensor<4xf32>, %y: tensor<5xf32>, %c: i1) -> tensor<?xf32> {
  %r = scf.if %c -> tensor<?xf32> {
    %a = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
    scf.yield %a : tensor<?xf32>
  } else {
    %b = tensor.cast %y : tensor<5xf32> to tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
