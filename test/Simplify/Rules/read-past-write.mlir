// RUN: kerf-opt %s --kerf-simplify | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=bufferizer=kerf | FileCheck %s --check-prefix=KERF

// CHECK-LABEL: func @read_after_the_write(
// CHECK-NEXT: %[[U:.*]] = tensor.insert_slice
// CHECK-NEXT: tensor.extract_slice %[[U]][8] [4] [1]
// KERF-LABEL: func @read_after_the_write(
// KERF-NEXT: tensor.extract_slice %arg0
func.func @read_after_the_write(%t: tensor<16xf32>, %x: tensor<4xf32>, %o: tensor<4xf32>) -> (tensor<16xf32>, tensor<4xf32>) {
  %s = tensor.extract_slice %t[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %u = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %e = linalg.exp ins(%s : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %u, %e : tensor<16xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @keep_overlap(
// CHECK-NEXT: tensor.extract_slice %arg0[3] [4] [1]
func.func @keep_overlap(%t: tensor<16xf32>, %x: tensor<4xf32>, %o: tensor<4xf32>) -> (tensor<16xf32>, tensor<4xf32>) {
  %s = tensor.extract_slice %t[3] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %u = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %e = linalg.exp ins(%s : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %u, %e : tensor<16xf32>, tensor<4xf32>
}
