// A masked write absorbs a cast, and the cast back lands inside vector.mask.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @cast_region

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: 'vector.mask' op expects only one operation to mask

func.func @cast_region(%v: vector<4xf32>, %d: tensor<4xf32>, %m: vector<4xi1>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c = tensor.cast %d : tensor<4xf32> to tensor<?xf32>
  %0 = vector.mask %m { vector.transfer_write %v, %c[%c0] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
