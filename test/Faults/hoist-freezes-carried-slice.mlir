// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a hoisted slice of a loop-carried tensor is no longer carried.
// Elements 1..2 double on every trip, so they are multiplied by 2 to the power %trips.
// CHECK-LABEL: func @double_middle(
// CHECK-SAME: %[[X:.*]]: tensor<4xi32>, %[[TRIPS:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<4xi32> to tensor<2xi32>
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[TRIPS]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]]) -> (tensor<2xi32>) {
// CHECK-NEXT:   %[[ADDI:.*]] = arith.addi %[[CARRIED]], %[[CARRIED]] : tensor<2xi32>
// CHECK-NEXT:   scf.yield %[[ADDI]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FOR]] into %[[X]][1] [2] [1] : tensor<2xi32> into tensor<4xi32>
// CHECK-NEXT: return %[[INSERT]]
func.func @double_middle(%x: tensor<4xi32>, %trips: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%t = %x) -> (tensor<4xi32>) {
    %mid = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %mid, %mid : tensor<2xi32>
    %w = tensor.insert_slice %twice into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
