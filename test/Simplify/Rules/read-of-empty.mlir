// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @slice(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32>) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[EXP]]
func.func @slice(%x: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<8x16xf32>
  %s = tensor.extract_slice %e[%i, 0] [1, 4] [1, 1] : tensor<8x16xf32> to tensor<4xf32>
  %r = linalg.exp ins(%x : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]]) : tensor<?xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<?xf32>) outs(%[[EMPTY]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %[[EXP]]
func.func @symbolic_and_strided(%x: tensor<?xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %e = tensor.empty(%m) : tensor<?xf32>
  %s = tensor.extract_slice %e[1] [%n] [2] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.exp ins(%x : tensor<?xf32>) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @collapse(
// CHECK-SAME: %[[X:.*]]: tensor<12xf32, "a">) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<12xf32, "a">
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<12xf32, "a">) outs(%[[EMPTY]] : tensor<12xf32, "a">) -> tensor<12xf32, "a">
// CHECK-NEXT: return %[[EXP]]
func.func @collapse(%x: tensor<12xf32, "a">) -> tensor<12xf32, "a"> {
  %e = tensor.empty() : tensor<3x4xf32, "a">
  %s = tensor.collapse_shape %e [[0, 1]] : tensor<3x4xf32, "a"> into tensor<12xf32, "a">
  %r = linalg.exp ins(%x : tensor<12xf32, "a">) outs(%s : tensor<12xf32, "a">) -> tensor<12xf32, "a">
  return %r : tensor<12xf32, "a">
}

// CHECK-LABEL: func @expand(
// CHECK-SAME: %[[X:.*]]: tensor<?x4xf32>, %[[N:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]]) : tensor<?x4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<?x4xf32>) outs(%[[EMPTY]] : tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT: return %[[EXP]]
func.func @expand(%x: tensor<?x4xf32>, %n: index, %m: index) -> tensor<?x4xf32> {
  %e = tensor.empty(%m) : tensor<?xf32>
  %s = tensor.expand_shape %e [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %r = linalg.exp ins(%x : tensor<?x4xf32>) outs(%s : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// The slice is what lets the producer write in place.
// CHECK-LABEL: func @tile_that_is_written_back(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty()
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EMPTY]][0] [4] [1]
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[EMPTY]][0] [4] [1]
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// OPS-NEXT: %[[EMPTY_2:.*]] = tensor.empty() : tensor<4xf32>
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32>) outs(%[[EMPTY_2]] : tensor<4xf32>) -> tensor<4xf32>
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[EMPTY]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: return %[[INSERT]]
func.func @tile_that_is_written_back(%x: tensor<4xf32>) -> tensor<16xf32> {
  %e = tensor.empty() : tensor<16xf32>
  %s = tensor.extract_slice %e[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %e[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_written_part(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[EMPTY]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_written_part(%x: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<16xf32>
  %w = tensor.insert_slice %x into %e[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
