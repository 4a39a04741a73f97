// The lowering to LLVM gets addresses in a view of negative stride wrong, so no work is sent into one.
// RUN: kerf-opt %s --kerf-simplify | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s
// RUN: kerf-opt %s %bufferize | FileCheck %s --check-prefix=BUFFERS

// CHECK-LABEL: func @read_stays_in_the_copy
// CHECK:         %[[NEW:.*]] = tensor.insert_slice
// CHECK:         %[[PART:.*]] = tensor.extract_slice %[[NEW]]
// CHECK:         linalg.abs ins(%[[PART]]
func.func @read_stays_in_the_copy(%t: tensor<8xf32>, %u: tensor<8xf32>, %o: tensor<4xf32>) -> (tensor<4xf32>, tensor<8xf32>) {
  %back = tensor.extract_slice %t[7] [4] [-1] : tensor<8xf32> to tensor<4xf32>
  %new = tensor.insert_slice %back into %u[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %part = tensor.extract_slice %new[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = linalg.abs ins(%part : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %r, %new : tensor<4xf32>, tensor<8xf32>
}

// CHECK-LABEL: func @write_stays_in_its_buffer
// CHECK:         %[[EMPTY:.*]] = tensor.empty
// CHECK:         linalg.abs {{.*}} outs(%[[EMPTY]]
// BUFFERS-LABEL: func @write_stays_in_its_buffer
// BUFFERS:         %[[NEW:.*]] = memref.alloc
// BUFFERS:         linalg.abs {{.*}} outs(%[[NEW]]
// BUFFERS:         memref.copy %[[NEW]]
func.func @write_stays_in_its_buffer(%x: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %y = linalg.abs ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[7] [4] [-1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
