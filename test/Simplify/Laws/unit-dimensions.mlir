// Slices that add, drop or move unit dimensions.
// RUN: bash %S/Inputs/keeps-laws.sh %s %t %python %kerf_source %if validator %{ kerf-tv %}

//--- flatten-sees-part-as-source.mlir
func.func @part_as_source(%x: tensor<1xf32>, %t: tensor<5x5x3xf32>) -> tensor<5x5x3xf32> {
  %plane = tensor.extract_slice %t[0, 0, 2] [5, 5, 1] [1, 1, 1] : tensor<5x5x3xf32> to tensor<5x5x1xf32>
  %row = tensor.extract_slice %plane[0, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<5x5x1xf32> to tensor<5xf32>
  %a = tensor.insert_slice %x into %row[3] [1] [1] : tensor<1xf32> into tensor<5xf32>
  %b = tensor.insert_slice %a into %plane[0, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<5xf32> into tensor<5x5x1xf32>
  %r = tensor.insert_slice %b into %t[0, 0, 2] [5, 5, 1] [1, 1, 1] : tensor<5x5x1xf32> into tensor<5x5x3xf32>
  return %r : tensor<5x5x3xf32>
}

//--- element-written-to-rank-0.mlir
func.func @element_in_rank_0(%v: f32, %y: tensor<f32>, %t: tensor<f32>) -> tensor<f32> {
  %e = tensor.extract_slice %t[] [] [] : tensor<f32> to tensor<f32>
  %a = tensor.insert %v into %e[] : tensor<f32>
  %b = tensor.insert_slice %y into %t[] [] [] : tensor<f32> into tensor<f32>
  %r = tensor.insert_slice %a into %b[] [] [] : tensor<f32> into tensor<f32>
  return %r : tensor<f32>
}

//--- unit-dimension-keeps-its-stride.mlir
func.func @unit_dimension_keeps_its_stride(%t: tensor<1x4xf32>, %x: tensor<1x6xf32>) -> tensor<1x4xf32> {
  %e = tensor.extract_slice %x[0, 0] [1, 4] [1, 1] : tensor<1x6xf32> to tensor<1x4xf32>
  %r = tensor.insert_slice %e into %t[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

//--- unit-slice-of-rank-0.mlir
func.func @unit_slice_of_rank_0(%x: tensor<5x1xf32>) -> tensor<1x1xf32> {
  %a = tensor.expand_shape %x [[0], [1, 2]] output_shape [5, 1, 1] : tensor<5x1xf32> into tensor<5x1x1xf32>
  %b = tensor.extract_slice %a[1, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<5x1x1xf32> to tensor<1x1x1xf32>
  %r = tensor.extract_slice %b[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xf32> to tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

//--- one-element-keeps-a-stride.mlir
func.func @one_element_keeps_a_stride(%x: tensor<5x3xf32>) -> tensor<1xf32> {
  %row = tensor.extract_slice %x[0, 0] [1, 3] [1, 1] : tensor<5x3xf32> to tensor<3xf32>
  %r = tensor.extract_slice %row[0] [1] [1] : tensor<3xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}

//--- unit-dimension-changes-sides.mlir
func.func @unit_dimension_changes_sides(%n: index, %t: tensor<1x?x1xf32>, %x: tensor<1x?xf32>) -> tensor<?x1xf32> {
  %w = tensor.insert_slice %x into %t[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<1x?x1xf32>
  %r = tensor.extract_slice %w[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> to tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

//--- pad-of-a-dynamic-unit-dimension.mlir
func.func @pad_of_a_dynamic_unit_dimension(%arg0: tensor<f32>) -> tensor<1x?xf32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c0, %c1) : tensor<1x?x?x1xf32>
  %c2_0 = arith.constant 2 : index
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %0 low[0, 1, 1, 1] high[0, 2, 2, %c2_0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } : tensor<1x?x?x1xf32> to tensor<1x?x4x?xf32>
  %extracted_slice = tensor.extract_slice %padded[0, 1, 1, 1] [1, %c2, 1, 1] [1, 1, 1, 1] : tensor<1x?x4x?xf32> to tensor<?xf32>
  %inserted_slice = tensor.insert_slice %arg0 into %extracted_slice[0] [1] [1] : tensor<f32> into tensor<?xf32>
  %inserted_slice_1 = tensor.insert_slice %inserted_slice into %padded[0, 1, 1, 1] [1, %c2_0, 1, 1] [1, 1, 1, 1] : tensor<?xf32> into tensor<1x?x4x?xf32>
  %extracted_slice_2 = tensor.extract_slice %inserted_slice_1[0, 2, 1, 1] [1, 1, %c1, 1] [1, 1, 1, 1] : tensor<1x?x4x?xf32> to tensor<1x?xf32>
  return %extracted_slice_2 : tensor<1x?xf32>
}
