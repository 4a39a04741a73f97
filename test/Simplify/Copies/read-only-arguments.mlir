// The judge is told what the bufferizer will do with arguments.
// DEFINE: %{cost} = --kerf-cost='output=- bufferize-function-boundaries=false' -o /dev/null
// RUN: kerf-opt %s %{cost} | tail -1 > %t.before
// RUN: kerf-opt %s --kerf-simplify=bufferize-function-boundaries=false %{cost} | tail -1 | diff %t.before -
// RUN: kerf-opt %s --kerf-simplify %{cost} | tail -1 | not diff %t.before -

module {
  func.func @f(%arg0: tensor<2048xf32>, %arg1: index, %arg2: f32, %arg3: index, %arg4: tensor<1024xf32>) -> (f32, f32) {
    %inserted_slice = tensor.insert_slice %arg4 into %arg0[0] [1024] [1] : tensor<1024xf32> into tensor<2048xf32>
    %extracted = tensor.extract %inserted_slice[%arg1] : tensor<2048xf32>
    %extracted_slice = tensor.extract_slice %inserted_slice[0] [1024] [1] : tensor<2048xf32> to tensor<1024xf32>
    %inserted = tensor.insert %arg2 into %extracted_slice[%arg3] : tensor<1024xf32>
    %extracted_0 = tensor.extract %inserted[%arg1] : tensor<1024xf32>
    return %extracted, %extracted_0 : f32, f32
  }
}
