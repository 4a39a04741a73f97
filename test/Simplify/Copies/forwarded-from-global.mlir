// A global may not be written.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 4096 bytes

module {
  ml_program.global private mutable @w(dense<1.000000e+00> : tensor<1024xf32>) : tensor<1024xf32>
  func.func @f(%arg0: tensor<2048xf32>, %arg1: index, %arg2: f32, %arg3: index) -> (f32, f32) {
    %w = ml_program.global_load @w : tensor<1024xf32>
    %inserted_slice = tensor.insert_slice %w into %arg0[0] [1024] [1] : tensor<1024xf32> into tensor<2048xf32>
    %extracted = tensor.extract %inserted_slice[%arg1] : tensor<2048xf32>
    %extracted_slice = tensor.extract_slice %inserted_slice[0] [1024] [1] : tensor<2048xf32> to tensor<1024xf32>
    %inserted = tensor.insert %arg2 into %extracted_slice[%arg3] : tensor<1024xf32>
    %extracted_0 = tensor.extract %inserted[%arg1] : tensor<1024xf32>
    return %extracted, %extracted_0 : f32, f32
  }
}
