// An empty tensor absorbs a cast and loses its encoding.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @sized

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: type of return operand 0 ('tensor<4x2xf32>') doesn't match function result type ('tensor<4x2xf32, "banked">') in function @sized

func.func @sized(%n: index) -> tensor<4x2xf32, "banked"> {
  %e = tensor.empty(%n) : tensor<4x?xf32, "banked">
  %r = tensor.cast %e : tensor<4x?xf32, "banked"> to tensor<4x2xf32, "banked">
  return %r : tensor<4x2xf32, "banked">
}
