// Only identities run, unless placement is asked for: later passes match on pads and static shapes.
// RUN: kerf-opt %s --kerf-canonicalize | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize=placement | FileCheck %s --check-prefix=PLACED

// CHECK: tensor.pad
// CHECK: my.config
// PLACED-NOT: tensor.pad
module {
  func.func @padded(%arg0: tensor<6xf32>) -> tensor<8xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<6xf32>
    %1 = linalg.exp ins(%arg0 : tensor<6xf32>) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
    %padded = tensor.pad %1 low[1] high[1] {
    ^bb0(%arg1: index):
      tensor.yield %cst : f32
    } {my.config = 1 : i64} : tensor<6xf32> to tensor<8xf32>
    return %padded : tensor<8xf32>
  }
}

// CHECK: linalg.exp {lowering_config = [64]} {{.*}} -> tensor<64xf32>
module {
  func.func @sliced(%arg0: tensor<64xf32>, %arg1: index) -> tensor<?xf32> {
    %0 = tensor.empty() : tensor<64xf32>
    %1 = linalg.exp {lowering_config = [64]} ins(%arg0 : tensor<64xf32>) outs(%0 : tensor<64xf32>) -> tensor<64xf32>
    %extracted_slice = tensor.extract_slice %1[0] [%arg1] [1] : tensor<64xf32> to tensor<?xf32>
    return %extracted_slice : tensor<?xf32>
  }
}
