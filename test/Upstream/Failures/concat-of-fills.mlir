// A concat of fills becomes a fill of another type.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @concat_fills

// RUN: %if mlir-21 || mlir-22 %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: type of return operand 0 ('tensor<?xf32>') doesn't match function result type ('tensor<5xf32>') in function @concat_fills

func.func @concat_fills(%v: f32, %a: tensor<?xf32>, %b: tensor<2xf32>) -> tensor<5xf32> {
  %0 = linalg.fill ins(%v : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = linalg.fill ins(%v : f32) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %2 = tensor.concat dim(0) %0, %1 : (tensor<?xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}
