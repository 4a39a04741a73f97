// A negative amount of padding puts a negative size in a type.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @over_trimmed

// RUN: %if (mlir-21 || mlir-22) && !mlir-asserts %{ mlir-opt %s --canonicalize | not mlir-opt 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: expected non-function type

func.func @over_trimmed(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %m6 = arith.constant -6 : index
  %r = tensor.pad %x low[0] high[%m6] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
