// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @second_slice_of_the_tile(
// CHECK-SAME: %[[A:.*]]: tensor<4x8xf32>, %[[B:.*]]: tensor<8x4xf32>, %[[T:.*]]: tensor<16x4xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
// TRAFFIC-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : tensor<4x8xf32>, tensor<8x4xf32>) outs(%[[EXTRACT]] : tensor<4x4xf32>) -> tensor<4x4xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[MATMUL]] : tensor<4x4xf32>) outs(%[[MATMUL]] : tensor<4x4xf32>) -> tensor<4x4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]], 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x4xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [4, 4] [1, 1]
// OPS-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [4, 4] [1, 1]
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[MATMUL]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]], 0] [4, 4] [1, 1]
// OPS-NEXT: return %[[INSERT]]
func.func @second_slice_of_the_tile(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %t: tensor<16x4xf32>, %i: index)
    -> tensor<16x4xf32> {
  %s = tensor.extract_slice %t[%i, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  %again = tensor.extract_slice %t[%i, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %y = linalg.exp ins(%m : tensor<4x4xf32>) outs(%again : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = tensor.insert_slice %y into %t[%i, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x4xf32>
  return %r : tensor<16x4xf32>
}

// CHECK-LABEL: func @parallel_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<8x?xf32>, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x?xf32>) {
// TRAFFIC-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
// TRAFFIC-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[X]], %[[X]] : tensor<?xf32>, tensor<?xf32>) outs(%[[EXTRACT]] : tensor<?xf32>) -> tensor<?xf32>
// TRAFFIC-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[ADD]] : tensor<?xf32>) outs(%[[ADD]] : tensor<?xf32>) -> tensor<?xf32>
// TRAFFIC-NEXT:   scf.forall.in_parallel {
// TRAFFIC-NEXT:     tensor.parallel_insert_slice %[[EXP]] into %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 2] : tensor<?xf32> into tensor<8x?xf32>
// TRAFFIC-NEXT:   }
// TRAFFIC-NEXT: }
// TRAFFIC-NEXT: return %[[FORALL]]
// OPS-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x?xf32>) {
// OPS-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 2]
// OPS-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[X]], %[[X]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// OPS-NEXT:   %[[EXTRACT_2:.*]] = tensor.extract_slice %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 2]
// OPS-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[ADD]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}})
// OPS-NEXT:   scf.forall.in_parallel {
// OPS-NEXT:     tensor.parallel_insert_slice %[[EXP]] into %[[CARRIED]][%[[IV]], 0] [1, %[[N]]] [1, 2]
// OPS-NEXT:   }
// OPS-NEXT: }
// OPS-NEXT: return %[[FORALL]]
func.func @parallel_and_rank_reduced(%x: tensor<?xf32>, %t: tensor<8x?xf32>, %n: index) -> tensor<8x?xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x?xf32>) {
    %s = tensor.extract_slice %o[%i, 0] [1, %n] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
    %m = linalg.add ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%s : tensor<?xf32>) -> tensor<?xf32>
    %again = tensor.extract_slice %o[%i, 0] [1, %n] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
    %y = linalg.exp ins(%m : tensor<?xf32>) outs(%again : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[%i, 0] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x?xf32>
    }
  }
  return %r : tensor<8x?xf32>
}

// CHECK-LABEL: func @update_in_place(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[X]] : tensor<4xf32>, tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[ADD]] : tensor<4xf32>) outs(%[[ADD]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[X]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[ADD]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: return %[[INSERT]]
func.func @update_in_place(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %m = linalg.add ins(%s, %x : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  %again = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %y = linalg.exp ins(%m : tensor<4xf32>) outs(%again : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_tile(
// CHECK-SAME: %[[A:.*]]: tensor<4x8xf32>, %[[B:.*]]: tensor<8x4xf32>, %[[T:.*]]: tensor<16x4xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 4] [1, 1]
// CHECK-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][4, 0] [4, 4] [1, 1]
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[MATMUL]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][4, 0] [4, 4] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_tile(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %t: tensor<16x4xf32>) -> tensor<16x4xf32> {
  %s = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  %other = tensor.extract_slice %t[4, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %y = linalg.exp ins(%m : tensor<4x4xf32>) outs(%other : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = tensor.insert_slice %y into %t[4, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x4xf32>
  return %r : tensor<16x4xf32>
}

// A transpose reads elements that it would have overwritten.
// CHECK-LABEL: func @keep_transpose(
// CHECK-SAME: %[[A:.*]]: tensor<4x8xf32>, %[[B:.*]]: tensor<8x4xf32>, %[[T:.*]]: tensor<16x4xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 4] [1, 1]
// CHECK-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 4] [1, 1]
// CHECK-NEXT: %[[TRANSPOSE:.*]] = linalg.transpose ins(%[[MATMUL]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}}) permutation = [1, 0] 
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[TRANSPOSE]] into %[[T]][0, 0] [4, 4] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_transpose(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %t: tensor<16x4xf32>) -> tensor<16x4xf32> {
  %s = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  %again = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %y = linalg.transpose ins(%m : tensor<4x4xf32>) outs(%again : tensor<4x4xf32>) permutation = [1, 0]
  %r = tensor.insert_slice %y into %t[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x4xf32>
  return %r : tensor<16x4xf32>
}

// CHECK-LABEL: func @tile_is_sliced_again(
// TRAFFIC: %[[MATMUL:.*]] = linalg.matmul
// TRAFFIC-NEXT: linalg.exp ins(%[[MATMUL]] : tensor<4x4xf32>) outs(%[[MATMUL]] : tensor<4x4xf32>)
func.func @tile_is_sliced_again(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %t: tensor<16x4xf32>, %i: index, %zero: f32)
    -> tensor<16x4xf32> {
  %s = tensor.extract_slice %t[%i, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %f = linalg.fill ins(%zero : f32) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  %all = tensor.extract_slice %f[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> to tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%all : tensor<4x4xf32>) -> tensor<4x4xf32>
  %again = tensor.extract_slice %t[%i, 0] [4, 4] [1, 1] : tensor<16x4xf32> to tensor<4x4xf32>
  %y = linalg.exp ins(%m : tensor<4x4xf32>) outs(%again : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = tensor.insert_slice %y into %t[%i, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x4xf32>
  return %r : tensor<16x4xf32>
}
