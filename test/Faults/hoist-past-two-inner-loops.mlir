// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a slice update is hoisted although its result starts two inner loops.
// The second inner loop must see the update made to elements 0..1 on each outer trip.
// CHECK-LABEL: func @two_inner_loops(
// CHECK-SAME: %[[X:.*]]: tensor<4xi32>, %[[TRIPS:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]]:2 = scf.for %[[IV:.*]] = %[[C0]] to %[[TRIPS]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[X]], %[[CARRIED_2:.*]] = %[[X]]) -> (tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [2] [1] : tensor<4xi32> to tensor<2xi32>
// CHECK-NEXT:   %[[ADDI:.*]] = arith.addi %[[EXTRACT]], %[[EXTRACT]] : tensor<2xi32>
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[ADDI]] into %[[CARRIED]][0] [2] [1] : tensor<2xi32> into tensor<4xi32>
// CHECK-NEXT:   scf.yield %[[INSERT]], %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]#0, %[[FOR]]#1
func.func @two_inner_loops(%x: tensor<4xi32>, %trips: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %trips step %c1 iter_args(%t = %x, %copy = %x) -> (tensor<4xi32>, tensor<4xi32>) {
    %head = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %head, %head : tensor<2xi32>
    %w = tensor.insert_slice %twice into %t[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %a = scf.for %j = %c0 to %trips step %c1 iter_args(%u = %w) -> (tensor<4xi32>) {
      scf.yield %u : tensor<4xi32>
    }
    %b = scf.for %k = %c0 to %trips step %c1 iter_args(%v = %w) -> (tensor<4xi32>) {
      scf.yield %v : tensor<4xi32>
    }
    scf.yield %a, %b : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
