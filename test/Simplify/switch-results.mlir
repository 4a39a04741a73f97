// Upstream's bufferization would store into the constant that the switch yields, if the read were
// forwarded to it.

// RUN: kerf-opt %s --kerf-simplify | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | %execute | FileCheck %s
// CHECK: 1
// CHECK-NEXT: 7

module {
  func.func @f(%arg0: tensor<2048xf32>, %arg1: index, %arg2: f32, %arg3: index) -> (f32, f32) {
    %0 = scf.index_switch %arg3 -> tensor<1024xf32> 
    case 0 {
      %cst = arith.constant dense<1.000000e+00> : tensor<1024xf32>
      scf.yield %cst : tensor<1024xf32>
    }
    default {
      %cst = arith.constant dense<2.000000e+00> : tensor<1024xf32>
      scf.yield %cst : tensor<1024xf32>
    }
    %inserted_slice = tensor.insert_slice %0 into %arg0[0] [1024] [1] : tensor<1024xf32> into tensor<2048xf32>
    %extracted = tensor.extract %inserted_slice[%arg1] : tensor<2048xf32>
    %extracted_slice = tensor.extract_slice %inserted_slice[0] [1024] [1] : tensor<2048xf32> to tensor<1024xf32>
    %inserted = tensor.insert %arg2 into %extracted_slice[%arg3] : tensor<1024xf32>
    %extracted_0 = tensor.extract %inserted[%arg1] : tensor<1024xf32>
    return %extracted, %extracted_0 : f32, f32
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 7.000000e+00 : f32
    %0 = tensor.empty() : tensor<2048xf32>
    %1:2 = call @f(%0, %c0, %cst, %c0) : (tensor<2048xf32>, index, f32, index) -> (f32, f32)
    vector.print %1#0 : f32
    vector.print %1#1 : f32
    return
  }
}
