// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: behind a cast, the source size 5 plus padding 2 contradicts result size 9.
// The pad is wrong only if its branch runs, so the function must still verify.
// CHECK-LABEL: func @guarded_bad_pad(
// CHECK-SAME: %[[X:.*]]: tensor<5xf32>, %[[OTHER:.*]]: tensor<9xf32>, %[[V:.*]]: f32, %[[GO:.*]]: i1) ->
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[GO]] -> (tensor<9xf32>) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CAST]] low[1] high[1] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[V]]
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.yield %[[PAD]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[OTHER]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @guarded_bad_pad(%x: tensor<5xf32>, %other: tensor<9xf32>, %v: f32, %go: i1) -> tensor<9xf32> {
  %r = scf.if %go -> tensor<9xf32> {
    %s = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
    %p = tensor.pad %s low[1] high[1] {
    ^bb0(%i: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<9xf32>
    scf.yield %p : tensor<9xf32>
  } else {
    scf.yield %other : tensor<9xf32>
  }
  return %r : tensor<9xf32>
}
