// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: a source cast is absorbed while the insert keeps its dynamic sizes.
// Absorbing the cast also makes the first size the static 3.
// CHECK-LABEL: func @absorb_source_cast(
// CHECK-SAME: %[[X:.*]]: tensor<3x?xi16>, %[[D:.*]]: tensor<?x?xi16>, %{{.*}}: index, %[[W:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][2, 1] [3, %[[W]]] [1, 1] : tensor<3x?xi16> into tensor<?x?xi16>
// CHECK-NEXT: return %[[INSERT]]
func.func @absorb_source_cast(%x: tensor<3x?xi16>, %d: tensor<?x?xi16>, %h: index, %w: index) -> tensor<?x?xi16> {
  %s = tensor.cast %x : tensor<3x?xi16> to tensor<?x?xi16>
  %r = tensor.insert_slice %s into %d[2, 1] [%h, %w] [1, 1] : tensor<?x?xi16> into tensor<?x?xi16>
  return %r : tensor<?x?xi16>
}
