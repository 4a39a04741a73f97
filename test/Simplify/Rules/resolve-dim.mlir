// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @extract(
// CHECK-SAME: %{{.*}}: tensor<?x?xf32>, %{{.*}}: index, %[[N:.*]]: index) ->
// CHECK-NEXT: return %[[N]]
func.func @extract(%t: tensor<?x?xf32>, %i: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[%i, 0] [1, %n] [1, 2] : tensor<?x?xf32> to tensor<?xf32>
  %d = tensor.dim %s, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @static_size(
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: return %[[C8]]
func.func @static_size(%t: tensor<?x8xf32>) -> index {
  %c1 = arith.constant 1 : index
  %d = tensor.dim %t, %c1 : tensor<?x8xf32>
  return %d : index
}

// CHECK-LABEL: func @insert(
// CHECK-SAME: %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C0]]
// CHECK-NEXT: return %[[DIM]]
func.func @insert(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %d = tensor.dim %w, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @cast(
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: return %[[C8]]
func.func @cast(%t: tensor<8xf32, "a">) -> index {
  %c0 = arith.constant 0 : index
  %c = tensor.cast %t : tensor<8xf32, "a"> to tensor<?xf32, "a">
  %d = tensor.dim %c, %c0 : tensor<?xf32, "a">
  return %d : index
}

// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %{{.*}}: f32) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 2)>(%[[N]], %[[DIM]])
// CHECK-NEXT: return %[[INDEX]]
func.func @pad(%x: tensor<?xf32>, %n: index, %v: f32) -> index {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %x low[2] high[%n] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %d = tensor.dim %p, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @concat(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %{{.*}}: tensor<4xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[A]], %[[C0]]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 + 4)>(%[[DIM]])
// CHECK-NEXT: return %[[INDEX]]
func.func @concat(%a: tensor<?xf32>, %b: tensor<4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  %d = tensor.dim %c, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @empty_and_fill(
// CHECK-SAME: %{{.*}}: index, %[[M:.*]]: index, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[M]]
func.func @empty_and_fill(%n: index, %m: index, %v: f32) -> index {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n, %m) : tensor<?x?xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %d = tensor.dim %f, %c1 : tensor<?x?xf32>
  return %d : index
}

// CHECK-LABEL: func @collapse(
// CHECK-SAME: %[[T:.*]]: tensor<?x4xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C0]]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 * 4)>(%[[DIM]])
// CHECK-NEXT: return %[[INDEX]]
func.func @collapse(%t: tensor<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %d = tensor.dim %c, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @expand(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: return %[[N]]
func.func @expand(%t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %d = tensor.dim %c, %c0 : tensor<?x4xf32>
  return %d : index
}

// CHECK-LABEL: func @branches_that_agree(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[N:.*]]: index, %{{.*}}: i1) ->
// CHECK-NEXT: return %[[N]]
func.func @branches_that_agree(%t: tensor<?xf32>, %n: index, %go: i1) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.if %go -> (tensor<?xf32>) {
    %a = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %a : tensor<?xf32>
  } else {
    %b = tensor.extract_slice %t[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @for(
// CHECK-SAME: %{{.*}}: tensor<1xf32>, %[[T:.*]]: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C0]]
// CHECK-NEXT: return %[[DIM]]
func.func @for(%x: tensor<1xf32>, %t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> (tensor<?xf32>) {
    %w = tensor.insert_slice %x into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @forall(
// CHECK-SAME: %{{.*}}: tensor<1xf32>, %[[T:.*]]: tensor<?xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C0]]
// CHECK-NEXT: return %[[DIM]]
func.func @forall(%x: tensor<1xf32>, %t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @unranked(
// CHECK-SAME: %[[T:.*]]: tensor<4x?xf32>) ->
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C1]]
// CHECK-NEXT: return %[[DIM]]
func.func @unranked(%t: tensor<4x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %c = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %d = tensor.dim %c, %c1 : tensor<*xf32>
  return %d : index
}

// CHECK-LABEL: func @keep_growing_loop(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<?xf32>) {
// CHECK-NEXT:   %[[PAD:.*]] = tensor.pad %[[CARRIED]] low[0] high[1] {
// CHECK-NEXT:   ^bb0
// CHECK-NEXT:     tensor.yield %[[V]]
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.yield %[[PAD]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[FOR]], %[[C0]]
// CHECK-NEXT: return %[[DIM]]
func.func @keep_growing_loop(%t: tensor<?xf32>, %n: index, %v: f32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> (tensor<?xf32>) {
    %w = tensor.pad %a low[0] high[1] {
    ^bb0(%d0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @keep_branches_that_differ(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<?xf32>, %[[GO:.*]]: i1) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[GO]] -> (tensor<?xf32>) {
// CHECK-NEXT:   scf.yield %[[A]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[B]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[IF]], %[[C0]]
// CHECK-NEXT: return %[[DIM]]
func.func @keep_branches_that_differ(%a: tensor<?xf32>, %b: tensor<?xf32>, %go: i1) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.if %go -> (tensor<?xf32>) {
    scf.yield %a : tensor<?xf32>
  } else {
    scf.yield %b : tensor<?xf32>
  }
  %d = tensor.dim %r, %c0 : tensor<?xf32>
  return %d : index
}

// CHECK-LABEL: func @keep_unknown_dimension(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[K]]
// CHECK-NEXT: return %[[DIM]]
func.func @keep_unknown_dimension(%t: tensor<4x8xf32>, %k: index) -> index {
  %d = tensor.dim %t, %k : tensor<4x8xf32>
  return %d : index
}
