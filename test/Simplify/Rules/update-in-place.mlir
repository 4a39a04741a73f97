// RUN: kerf-opt %s --kerf-simplify | FileCheck %s

// CHECK-LABEL: func @joined_by_concat(
// CHECK-NOT: tensor.extract_slice
// CHECK: %[[K:.*]] = tensor.insert_slice %arg1 into %arg0[%arg3] [1] [1]
// CHECK: %[[V:.*]] = tensor.insert_slice %arg2 into %[[K]][%{{.*}}] [1] [1]
// CHECK-NEXT: return %[[V]]
func.func @joined_by_concat(%t: tensor<16xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>, %i: index) -> tensor<16xf32> {
  %k = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %v = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %k1 = tensor.insert_slice %x into %k[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %v1 = tensor.insert_slice %y into %v[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %r = tensor.concat dim(0) %k1, %v1 : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @parts_have_a_reader(
// CHECK: %[[K:.*]] = tensor.insert_slice %arg1 into %arg0[%arg3] [1] [1]
// CHECK: %[[V:.*]] = tensor.insert_slice %arg2 into %[[K]][%{{.*}}] [1] [1]
// CHECK: tensor.extract_slice %[[V]]
// CHECK: linalg.dot
// CHECK-NEXT: return %[[V]]
func.func @parts_have_a_reader(%t: tensor<16xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>, %i: index, %o: tensor<f32>)
    -> (tensor<16xf32>, tensor<f32>) {
  %k = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %v = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %k1 = tensor.insert_slice %x into %k[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %v1 = tensor.insert_slice %y into %v[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %d = linalg.dot ins(%k1, %v1 : tensor<8xf32>, tensor<8xf32>) outs(%o : tensor<f32>) -> tensor<f32>
  %u = tensor.insert_slice %k1 into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %r = tensor.insert_slice %v1 into %u[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %r, %d : tensor<16xf32>, tensor<f32>
}

// CHECK-LABEL: func @keep_swapped_halves(
// CHECK-COUNT-2: tensor.extract_slice %arg0
func.func @keep_swapped_halves(%t: tensor<16xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>, %i: index) -> tensor<16xf32> {
  %k = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %v = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %k1 = tensor.insert_slice %x into %k[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %v1 = tensor.insert_slice %y into %v[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %r = tensor.concat dim(0) %v1, %k1 : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_old_tensor(
// CHECK-COUNT-2: tensor.extract_slice %arg0
func.func @keep_old_tensor(%t: tensor<16xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>, %i: index)
    -> (tensor<16xf32>, tensor<16xf32>) {
  %k = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %v = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %k1 = tensor.insert_slice %x into %k[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %v1 = tensor.insert_slice %y into %v[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
  %r = tensor.concat dim(0) %k1, %v1 : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %r, %t : tensor<16xf32>, tensor<16xf32>
}
