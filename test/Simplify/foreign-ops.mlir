// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s

// CHECK-LABEL: func @index_dialect
// CHECK-SAME: %[[A:[^:]*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>
// CHECK-NOT: tensor.
// CHECK: return %[[A]]
func.func @index_dialect(%a: tensor<4xf32>, %b: tensor<4xf32>, %t: tensor<?xf32>, %i: index) -> tensor<4xf32> {
  %c2 = index.constant 2
  %c4 = index.constant 4
  %at = index.mul %i, %c4
  %same = index.shl %i, %c2
  %next = index.add %same, %c4
  %0 = tensor.insert_slice %a into %t[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %b into %0[%next] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %back = index.sub %next, %c4
  %r = tensor.extract_slice %1[%back] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @shapes
// CHECK-SAME: %[[N:[^:]*]]: index, %[[M:[^:]*]]: index
// CHECK: %[[SIX:.*]] = arith.constant 6
// CHECK: return %[[N]], %[[M]], %[[SIX]]
func.func @shapes(%n: index, %m: index, %t: tensor<?x?xf32>, %s: tensor<3xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %x = tensor.extract_slice %t[0, 0] [%n, %m] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %same = tosa.abs %x : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %reified = tosa.transpose %same {perms = array<i32: 1, 0>} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %inferred = tosa.concat %s, %s {axis = 0 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
  %a = tensor.dim %same, %c0 : tensor<?x?xf32>
  %b = tensor.dim %reified, %c0 : tensor<?x?xf32>
  %c = tensor.dim %inferred, %c0 : tensor<?xf32>
  return %a, %b, %c : index, index, index
}

// Either operand may be the one that is broadcast.
// CHECK-LABEL: func @broadcast
// CHECK: %[[SUM:.*]] = tosa.add
// CHECK: tensor.dim %[[SUM]]
func.func @broadcast(%x: tensor<?xf32>, %y: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %sum = tosa.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %sum, %c0 : tensor<?xf32>
  return %size : index
}

// The write reaches up to position 7.
// CHECK-LABEL: func @ranges
// CHECK-SAME: %[[T:[^:]*]]: tensor<16xf32>
// CHECK: %[[WRITTEN:.*]] = tensor.insert
// CHECK-DAG: tensor.extract_slice %[[T]][8]
// CHECK-DAG: tensor.extract_slice %[[WRITTEN]][7]
func.func @ranges(%t: tensor<16xf32>, %v: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %c7 = arith.constant 7 : index
  %at = arith.andi %i, %c7 : index
  %w = tensor.insert %v into %t[%at] : tensor<16xf32>
  %a = tensor.extract_slice %w[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %w[7] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
