// A negative size of an expand enters its type.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @expand_neg

// RUN: %if (mlir-21 || mlir-22) && !mlir-asserts %{ mlir-opt %s --canonicalize | not mlir-opt 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: expected non-function type

func.func @expand_neg(%x: tensor<10xf32>) -> tensor<?x?xf32> {
  %c3 = arith.constant -2 : index
  %c5 = arith.constant -5 : index
  %0 = tensor.cast %x : tensor<10xf32> to tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%c3, %c5] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
