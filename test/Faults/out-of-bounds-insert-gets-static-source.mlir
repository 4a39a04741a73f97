// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: an out-of-bounds insert keeps its dynamic size but gets a static source.
// The insert is wrong only if its branch runs, so the function must still verify.
// CHECK-LABEL: func @guarded_overwrite(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[D:.*]]: tensor<9xf32>, %[[GO:.*]]: i1) ->
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[GO]] -> (tensor<9xf32>) {
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][7] [%[[C4]]] [1]
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[D]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @guarded_overwrite(%x: tensor<?xf32>, %d: tensor<9xf32>, %go: i1) -> tensor<9xf32> {
  %c4 = arith.constant 4 : index
  %r = scf.if %go -> tensor<9xf32> {
    %w = tensor.insert_slice %x into %d[7] [%c4] [1] : tensor<?xf32> into tensor<9xf32>
    scf.yield %w : tensor<9xf32>
  } else {
    scf.yield %d : tensor<9xf32>
  }
  return %r : tensor<9xf32>
}
