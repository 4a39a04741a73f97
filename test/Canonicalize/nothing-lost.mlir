// Upstream's patterns lose an encoding, an attribute or a pad in each of these.

// RUN: kerf-opt %s --kerf-canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: @collapse_of_cast
// CHECK: tensor.collapse_shape %arg0 {{.*}} into tensor<6xf32, "a">
func.func @collapse_of_cast(%x: tensor<2x3xf32, "a">) -> tensor<?xf32, "a"> {
  %0 = tensor.cast %x : tensor<2x3xf32, "a"> to tensor<?x?xf32, "a">
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32, "a"> into tensor<?xf32, "a">
  return %1 : tensor<?xf32, "a">
}

// CHECK-LABEL: @expand_of_cast
// CHECK-NOT: f32>
// CHECK: return
func.func @expand_of_cast(%x: tensor<6xf32, "a">) -> tensor<?x2xf32, "a"> {
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %x : tensor<6xf32, "a"> to tensor<?xf32, "a">
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%c3, 2] : tensor<?xf32, "a"> into tensor<?x2xf32, "a">
  return %1 : tensor<?x2xf32, "a">
}

// CHECK-LABEL: @cast_of_shared_empty
// CHECK: tensor.empty(%arg0) {tag} : tensor<4x?xf32, "a">
func.func @cast_of_shared_empty(%n: index) -> (tensor<?x?xf32, "a">, tensor<4x?xf32, "a">) {
  %e = tensor.empty(%n, %n) {tag} : tensor<?x?xf32, "a">
  %0 = tensor.cast %e : tensor<?x?xf32, "a"> to tensor<4x?xf32, "a">
  return %e, %0 : tensor<?x?xf32, "a">, tensor<4x?xf32, "a">
}

// The second cast must fail, and its sizes would not verify in the slice.
// CHECK-LABEL: @casts_of_shared_slice
// CHECK: tensor.extract_slice %arg0[1] [2] [1] {tag}
// CHECK: tensor.cast {{.*}} to tensor<9xf32>
func.func @casts_of_shared_slice(%x: tensor<4xf32>, %n: index) -> (tensor<?xf32>, tensor<2xf32>, tensor<9xf32>) {
  %s = tensor.extract_slice %x[1] [%n] [1] {tag} : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.cast %s : tensor<?xf32> to tensor<2xf32>
  %1 = tensor.cast %s : tensor<?xf32> to tensor<9xf32>
  return %s, %0, %1 : tensor<?xf32>, tensor<2xf32>, tensor<9xf32>
}

// CHECK-LABEL: @copy_into_encoding
// CHECK: linalg.broadcast
func.func @copy_into_encoding(%x: tensor<4xf32, "a">, %d: tensor<4xf32, "b">) -> tensor<4xf32, "b"> {
  %0 = linalg.broadcast ins(%x : tensor<4xf32, "a">) outs(%d : tensor<4xf32, "b">) dimensions = []
  return %0 : tensor<4xf32, "b">
}

// CHECK-LABEL: @written_tile
// CHECK: tensor.extract_slice {{.*}} : tensor<4xf32, "a"> to tensor<?xf32, "a">
func.func @written_tile(%v: vector<4xf32>, %t: tensor<4xf32, "a">, %d: tensor<10xf32, "b">, %n: index) -> tensor<10xf32, "b"> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32, "a">
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32, "a"> to tensor<?xf32, "a">
  %2 = tensor.insert_slice %1 into %d[2] [%n] [1] : tensor<?xf32, "a"> into tensor<10xf32, "b">
  return %2 : tensor<10xf32, "b">
}

// CHECK-LABEL: @shift
// CHECK: tensor.pad %arg0 low[-1] high[1]
func.func @shift(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %0 = tensor.pad %x low[-1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @transpose_into_encoding
// CHECK: linalg.transpose
func.func @transpose_into_encoding(%x: tensor<2x3xf32, "a">, %d: tensor<2x3xf32, "b">) -> tensor<2x3xf32, "b"> {
  %0 = linalg.transpose ins(%x : tensor<2x3xf32, "a">) outs(%d : tensor<2x3xf32, "b">) permutation = [0, 1]
  return %0 : tensor<2x3xf32, "b">
}

// CHECK-LABEL: @splat_of_attribute_of_another_type
// CHECK: tensor.splat
func.func @splat_of_attribute_of_another_type() -> tensor<4xi32> {
  %one = llvm.mlir.constant(1 : index) : i32
  %0 = tensor.splat %one : tensor<4xi32>
  return %0 : tensor<4xi32>
}
