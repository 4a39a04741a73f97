// Producers that write in place, or are narrowed.
// RUN: bash %S/Inputs/keeps-laws.sh %s %t %python %kerf_source %if validator %{ kerf-tv %}

//--- destination-of-another-encoding.mlir
func.func @destination_of_another_encoding(%v: f32, %u: tensor<4xf32>, %t: tensor<6xf32, "b">) -> tensor<6xf32, "b"> {
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %f into %t[1] [4] [1] : tensor<4xf32> into tensor<6xf32, "b">
  return %r : tensor<6xf32, "b">
}

//--- producer-covers-destination.mlir
func.func @producer_covers_destination(%v: f32, %u: tensor<2xf32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %f into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- producer-inside-earlier-write.mlir
func.func @producer_inside_earlier_write(%v: f32, %x: tensor<4xf32>, %u: tensor<2xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.insert_slice %x into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %f into %a[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

//--- two-slices-of-one-tile.mlir
func.func @two_slices_of_one_tile(%t: tensor<4xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %b = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = linalg.add ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- size-computed-after-its-producer.mlir
func.func @size_computed_after_its_producer(%arg0: index, %arg1: tensor<2x1xi32>, %arg2: tensor<2x2xi32>, %arg3: tensor<?x1xi32>, %arg4: tensor<2x?xi32>) -> tensor<?xi32> {
  %0 = affine.min affine_map<()[s0] -> (s0, 2)>()[%arg0]
  %c1 = arith.constant 1 : index
  %cast = tensor.cast %arg4 : tensor<2x?xi32> to tensor<2x2xi32>
  %concat = tensor.concat dim(1) %arg3, %arg1 : (tensor<?x1xi32>, tensor<2x1xi32>) -> tensor<?x?xi32>
  %1 = linalg.add ins(%concat, %concat : tensor<?x?xi32>, tensor<?x?xi32>) outs(%arg2 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %inserted_slice = tensor.insert_slice %1 into %cast[0, 0] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<2x2xi32>
  %2 = arith.maxsi %0, %c1 : index
  %3 = affine.apply affine_map<(d0) -> (d0 - 2)>(%0)
  %extracted_slice = tensor.extract_slice %inserted_slice[0, %3] [1, %2] [1, 1] : tensor<2x2xi32> to tensor<?xi32>
  return %extracted_slice : tensor<?xi32>
}
