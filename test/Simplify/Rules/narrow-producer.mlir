// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @elementwise(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]]] [4] [1] : tensor<64xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: arith.negf %[[EXP]]
func.func @elementwise(%x: tensor<64xf32>, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[%i] [4] [1] : tensor<64xf32> to tensor<4xf32>
  %used = arith.negf %r : tensor<4xf32>
  return %used : tensor<4xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32, "a">, %[[B:.*]]: tensor<?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][%[[I]]] [%[[N]]] [2] : tensor<?xf32, "a"> to tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[B]][%[[I]]] [%[[N]]] [2] : tensor<?xf32, "a"> to tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]]) : tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[EXTRACT_2]] : tensor<?xf32, "a">, tensor<?xf32, "a">) outs(%[[EMPTY]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// TRAFFIC-NEXT: arith.negf %[[ADD]]
// OPS-NEXT: %[[C0:.*]] = arith.constant 0 : index
// OPS-NEXT: %[[DIM:.*]] = tensor.dim %[[A]], %[[C0]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[DIM]])
// OPS-NEXT: %[[ADD:.*]] = linalg.add ins(%[[A]], %[[B]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[ADD]][%[[I]]] [%[[N]]] [2]
// OPS-NEXT: arith.negf %[[EXTRACT]]
func.func @symbolic_and_strided(%a: tensor<?xf32, "a">, %b: tensor<?xf32, "a">, %i: index, %n: index)
    -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %a_dim = tensor.dim %a, %c0 : tensor<?xf32, "a">
  %empty = tensor.empty(%a_dim) : tensor<?xf32, "a">
  %y = linalg.add ins(%a, %b : tensor<?xf32, "a">, tensor<?xf32, "a">) outs(%empty : tensor<?xf32, "a">) -> tensor<?xf32, "a">
  %r = tensor.extract_slice %y[%i] [%n] [2] : tensor<?xf32, "a"> to tensor<?xf32, "a">
  %used = arith.negf %r : tensor<?xf32, "a">
  return %used : tensor<?xf32, "a">
}

// CHECK-LABEL: func @rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<8x16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]], 0] [1, 16] [1, 1] : tensor<8x16xf32> to tensor<1x16xf32>
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<1x16xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<1x16xf32>) outs(%[[EMPTY]] : tensor<1x16xf32>) -> tensor<1x16xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[EXP]][0, 0] [1, 16] [1, 1] : tensor<1x16xf32> to tensor<16xf32>
// TRAFFIC-NEXT: arith.negf %[[EXTRACT_2]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EXP]][%[[I]], 0] [1, 16] [1, 1]
// OPS-NEXT: arith.negf %[[EXTRACT]]
func.func @rank_reduced(%x: tensor<8x16xf32>, %i: index) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<8x16xf32>
  %y = linalg.exp ins(%x : tensor<8x16xf32>) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  %r = tensor.extract_slice %y[%i, 0] [1, 16] [1, 1] : tensor<8x16xf32> to tensor<16xf32>
  %used = arith.negf %r : tensor<16xf32>
  return %used : tensor<16xf32>
}

// CHECK-LABEL: func @transpose(
// CHECK-SAME: %[[X:.*]]: tensor<8x16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3, 1] [4, 2] [1, 1] : tensor<8x16xf32> to tensor<4x2xf32>
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT: %[[TRANSPOSE:.*]] = linalg.transpose ins(%[[EXTRACT]] : tensor<4x2xf32>) outs(%[[EMPTY]] : tensor<2x4xf32>) permutation = [1, 0] 
// CHECK-NEXT: return %[[TRANSPOSE]]
func.func @transpose(%x: tensor<8x16xf32>) -> tensor<2x4xf32> {
  %empty = tensor.empty() : tensor<16x8xf32>
  %y = linalg.transpose ins(%x : tensor<8x16xf32>) outs(%empty : tensor<16x8xf32>) permutation = [1, 0]
  %r = tensor.extract_slice %y[1, 3] [2, 4] [1, 1] : tensor<16x8xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: func @broadcast(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT: %[[BROADCAST:.*]] = linalg.broadcast ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EMPTY]] : tensor<2x4xf32>) dimensions = [0] 
// CHECK-NEXT: return %[[BROADCAST]]
func.func @broadcast(%x: tensor<16xf32>) -> tensor<2x4xf32> {
  %empty = tensor.empty() : tensor<8x16xf32>
  %y = linalg.broadcast ins(%x : tensor<16xf32>) outs(%empty : tensor<8x16xf32>) dimensions = [0]
  %r = tensor.extract_slice %y[1, 3] [2, 4] [1, 1] : tensor<8x16xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: func @chain(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][8] [4] [1] : tensor<64xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[EMPTY_2:.*]] = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %[[ABS:.*]] = linalg.abs ins(%[[EXP]] : tensor<4xf32>) outs(%[[EMPTY_2]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[ABS]]
func.func @chain(%x: tensor<64xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %empty2 = tensor.empty() : tensor<64xf32>
  %z = linalg.abs ins(%y : tensor<64xf32>) outs(%empty2 : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %z[8] [4] [1] : tensor<64xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @two_slices(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][8] [6] [1] : tensor<64xf32> to tensor<6xf32>
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<6xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<6xf32>) outs(%[[EMPTY]] : tensor<6xf32>) -> tensor<6xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[EXP]][0] [4] [1] : tensor<6xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[EXP]][2] [4] [1] : tensor<6xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EMPTY_2:.*]] = tensor.empty() : tensor<4xf32>
// TRAFFIC-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT_2]], %[[EXTRACT_3]] : tensor<4xf32>, tensor<4xf32>) outs(%[[EMPTY_2]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[ADD]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EXP]][8] [4] [1]
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[EXP]][10] [4] [1]
// OPS-NEXT: %[[EMPTY_2:.*]] = tensor.empty()
// OPS-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[EXTRACT_2]] : {{.*}}) outs(%[[EMPTY_2]] : {{.*}})
// OPS-NEXT: return %[[ADD]]
func.func @two_slices(%x: tensor<64xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %a = tensor.extract_slice %y[8] [4] [1] : tensor<64xf32> to tensor<4xf32>
  %b = tensor.extract_slice %y[10] [4] [1] : tensor<64xf32> to tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  %r = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%empty2 : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EXP]][8] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[EXP]]
func.func @keep_other_use(%x: tensor<64xf32>) -> (tensor<4xf32>, tensor<64xf32>) {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[8] [4] [1] : tensor<64xf32> to tensor<4xf32>
  return %r, %y : tensor<4xf32>, tensor<64xf32>
}

// CHECK-LABEL: func @keep_reduction(
// CHECK-SAME: %[[A:.*]]: tensor<8x8xf32>, %[[B:.*]]: tensor<8x8xf32>, %[[C:.*]]: tensor<8x8xf32>) ->
// CHECK-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[C]] : {{.*}})
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[MATMUL]][0, 0] [2, 2] [1, 1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_reduction(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<2x2xf32> {
  %y = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %r = tensor.extract_slice %y[0, 0] [2, 2] [1, 1] : tensor<8x8xf32> to tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// The slice may be out of bounds, and the caller need not look at it then.
// CHECK-LABEL: func @keep_slice_that_is_only_returned(
// CHECK: linalg.exp {{.*}} -> tensor<64xf32>
func.func @keep_slice_that_is_only_returned(%x: tensor<64xf32>, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[%i] [4] [1] : tensor<64xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @provably_in_bounds(
// CHECK: linalg.exp {{.*}} -> tensor<4xf32>
func.func @provably_in_bounds(%x: tensor<64xf32>, %i: index) -> tensor<4xf32> {
  %at = affine.apply affine_map<(i) -> (i mod 60)>(%i)
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[%at] [4] [1] : tensor<64xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// The slice is only returned, so it may be out of bounds. The op stays within its operands all the same.
// CHECK-LABEL: func @size_that_may_be_invalid(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[N:.*]]: index) ->
// TRAFFIC: affine.min {{.*}}(%[[N]])
// TRAFFIC: %[[SIZE:.*]] = affine.apply
// TRAFFIC: %[[PART:.*]] = tensor.extract_slice %[[X]][0] [%[[SIZE]]] [1]
// TRAFFIC: linalg.exp ins(%[[PART]] : tensor<?xf32>)
// OPS: linalg.exp {{.*}} -> tensor<64xf32>
func.func @size_that_may_be_invalid(%x: tensor<64xf32>, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[0] [%n] [1] : tensor<64xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_offset_that_may_be_invalid(
// CHECK: linalg.exp {{.*}} -> tensor<64xf32>
func.func @keep_offset_that_may_be_invalid(%x: tensor<64xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[%i] [%n] [1] : tensor<64xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// No clamp makes a size of poison valid.
// CHECK-LABEL: func @keep_size_that_may_be_poison(
// CHECK: linalg.exp {{.*}} -> tensor<64xf32>
func.func @keep_size_that_may_be_poison(%x: tensor<64xf32>, %side: i8) -> tensor<?xf32> {
  %area = arith.muli %side, %side overflow<nsw> : i8
  %n = arith.index_cast %area : i8 to index
  %empty = tensor.empty() : tensor<64xf32>
  %y = linalg.exp ins(%x : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %r = tensor.extract_slice %y[0] [%n] [1] : tensor<64xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
