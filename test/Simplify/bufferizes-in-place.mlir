// DEFINE: %{bufferize} = --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize
// DEFINE: %{check} = FileCheck %s --implicit-check-not=memref.
// RUN: kerf-opt %s --kerf-simplify %{bufferize} | %{check}
// RUN: kerf-opt %s --kerf-simplify=goal=ops %{bufferize} | %{check}

// An extract and its parallel insert are refined alike, so that they still
// become one subview, with no allocation and no copy.

// CHECK-LABEL: func @rank_reduced_tile(
// CHECK: scf.forall (%[[I:.*]]) in (8)
// CHECK: %[[VIEW:.*]] = memref.subview %{{.*}}[%[[I]], 2] [1, 4] [1, 2]
// CHECK: linalg.fill {{.*}} outs(%[[VIEW]] : memref<4xf32,
func.func @rank_reduced_tile(%t: tensor<8x16xf32>, %v: f32) -> tensor<8x16xf32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x16xf32>) {
    %s = tensor.extract_slice %o[%i, %c2] [1, %c4] [1, %c2] : tensor<8x16xf32> to tensor<?xf32>
    %f = linalg.fill ins(%v : f32) outs(%s : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %f into %o[%i, %c2] [1, %c4] [1, %c2] : tensor<?xf32> into tensor<8x16xf32>
    }
  }
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @symbolic_tile(
// CHECK: %[[VIEW:.*]] = memref.subview
// CHECK: linalg.exp ins(%[[VIEW]] : {{.*}}) outs(%[[VIEW]] :
func.func @symbolic_tile(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) = (0) to (%n) step (4) shared_outs(%o = %t) -> (tensor<?xf32>) {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %s = tensor.extract_slice %o[%i] [%size] [%c1] : tensor<?xf32> to tensor<?xf32>
    %y = linalg.exp ins(%s : tensor<?xf32>) outs(%s : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[%i] [%size] [%c1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
