// A tensor is computed where it is wanted.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: %prove %s

// CHECK-LABEL: @producer_with_a_second_reader
// CHECK:         %[[SLOT:.*]] = memref.subview %arg0[1] [8]
// CHECK:         linalg.negf {{.*}} outs(%[[SLOT]]
// CHECK:         linalg.abs ins(%[[SLOT]]
func.func @producer_with_a_second_reader(%t: tensor<10xf32>, %x: tensor<8xf32>, %o: tensor<8xf32>) -> (tensor<10xf32>, tensor<8xf32>) {
  %e = tensor.empty() : tensor<8xf32>
  %y = linalg.negf ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %z = linalg.abs ins(%y : tensor<8xf32>) outs(%o : tensor<8xf32>) -> tensor<8xf32>
  %new = tensor.insert_slice %y into %t[1] [8] [1] : tensor<8xf32> into tensor<10xf32>
  return %new, %z : tensor<10xf32>, tensor<8xf32>
}

// CHECK-LABEL: @producer_reads_what_it_would_overwrite
// CHECK:         %[[TEMPORARY:.*]] = memref.alloc() {{.*}} : memref<8xf32>
// CHECK:         memref.copy %[[TEMPORARY]]
func.func @producer_reads_what_it_would_overwrite(%t: tensor<32xf32>) -> tensor<32xf32> {
  %x = tensor.extract_slice %t[0] [8] [1] : tensor<32xf32> to tensor<8xf32>
  %e = tensor.empty() : tensor<8xf32>
  %y = linalg.negf ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %new = tensor.insert_slice %y into %t[1] [8] [1] : tensor<8xf32> into tensor<32xf32>
  return %new : tensor<32xf32>
}

// CHECK-LABEL: @insert_is_behind_a_guard
// CHECK:         memref.alloc
// CHECK:         cf.assert
// CHECK:         memref.copy
func.func @insert_is_behind_a_guard(%t: tensor<32xf32>, %x: tensor<8xf32>, %i: index, %ok: i1) -> tensor<32xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %y = linalg.negf ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  cf.assert %ok, "i is in bounds"
  %new = tensor.insert_slice %y into %t[%i] [8] [1] : tensor<8xf32> into tensor<32xf32>
  return %new : tensor<32xf32>
}

// CHECK-LABEL: @tile_behind_a_reshape
// CHECK:         %[[TILE:.*]] = memref.expand_shape
// CHECK:         linalg.negf {{.*}} outs(%[[TILE]]
func.func @tile_behind_a_reshape(%t: tensor<32x4xf32>, %x: tensor<2x4x4xf32>, %i: index) -> tensor<32x4xf32> {
  %e = tensor.empty() : tensor<2x4x4xf32>
  %y = linalg.negf ins(%x : tensor<2x4x4xf32>) outs(%e : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %flat = tensor.collapse_shape %y [[0, 1], [2]] : tensor<2x4x4xf32> into tensor<8x4xf32>
  %new = tensor.insert_slice %flat into %t[%i, 0] [8, 4] [1, 1] : tensor<8x4xf32> into tensor<32x4xf32>
  return %new : tensor<32x4xf32>
}

// The rows of the box do not follow each other, so no flat view of it exists.
// CHECK-LABEL: @reshape_that_is_no_view
// CHECK:         memref.alloc
// CHECK:         memref.copy
func.func @reshape_that_is_no_view(%t: tensor<8x8xf32>, %x: tensor<16xf32>) -> tensor<8x8xf32> {
  %e = tensor.empty() : tensor<16xf32>
  %y = linalg.negf ins(%x : tensor<16xf32>) outs(%e : tensor<16xf32>) -> tensor<16xf32>
  %square = tensor.expand_shape %y [[0, 1]] output_shape [4, 4] : tensor<16xf32> into tensor<4x4xf32>
  %new = tensor.insert_slice %square into %t[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
  return %new : tensor<8x8xf32>
}

// CHECK-LABEL: @input_dies_with_its_reader
// CHECK:         %[[ONE:.*]] = memref.alloc
// CHECK:         linalg.abs ins(%[[ONE]] {{.*}} outs(%[[ONE]]
func.func @input_dies_with_its_reader(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %e = tensor.empty() : tensor<4x4xf32>
  %y = linalg.negf ins(%x : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %f = tensor.empty() : tensor<4x4xf32>
  %z = linalg.abs ins(%y : tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

// CHECK-LABEL: @transpose_is_not_elementwise
// CHECK-COUNT-2: memref.alloc
func.func @transpose_is_not_elementwise(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %e = tensor.empty() : tensor<4x4xf32>
  %y = linalg.negf ins(%x : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %z = linalg.transpose ins(%y : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) permutation = [1, 0]
  return %z : tensor<4x4xf32>
}

// CHECK-LABEL: @transpose_of_a_unit_dimension
// CHECK-NOT:     linalg.transpose
// CHECK:         linalg.negf
func.func @transpose_of_a_unit_dimension(%x: tensor<1x4xf32>, %o: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %e = tensor.empty() : tensor<4x1xf32>
  %y = linalg.transpose ins(%x : tensor<1x4xf32>) outs(%e : tensor<4x1xf32>) permutation = [1, 0]
  %z = linalg.negf ins(%y : tensor<4x1xf32>) outs(%o : tensor<4x1xf32>) -> tensor<4x1xf32>
  return %z : tensor<4x1xf32>
}

// CHECK-LABEL: @shared_fill_is_made_again
// CHECK:         memref.alloc
// CHECK:         linalg.fill
// CHECK:         linalg.matmul
// CHECK:         memref.alloc
// CHECK:         linalg.fill
// CHECK:         linalg.matmul
func.func @shared_fill_is_made_again(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<4x4xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%fill : tensor<4x4xf32>) -> tensor<4x4xf32>
  %z = linalg.matmul ins(%y, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%fill : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

// CHECK-LABEL: @shared_bias_is_copied
// CHECK:         memref.alloc
// CHECK:         memref.copy %arg2
func.func @shared_bias_is_copied(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %bias: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %y = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%bias : tensor<4x4xf32>) -> tensor<4x4xf32>
  %z = linalg.matmul ins(%y, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%bias : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

// CHECK-LABEL: @destination_is_its_own_source
// CHECK:         memref.alloc
// CHECK:         linalg.negf
func.func @destination_is_its_own_source(%x: tensor<2xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %y = linalg.negf ins(%x : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %whole = tensor.empty() : tensor<4xf32>
  %same = tensor.insert_slice %whole into %whole[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %new = tensor.insert_slice %y into %whole[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %new : tensor<4xf32>
}

// CHECK-LABEL: func @element_in_a_tensor_of_its_own(
// CHECK-NEXT: return %arg0
func.func @element_in_a_tensor_of_its_own(%x: f32) -> f32 {
  %t = tensor.from_elements %x : tensor<f32>
  %y = tensor.extract %t[] : tensor<f32>
  return %y : f32
}
