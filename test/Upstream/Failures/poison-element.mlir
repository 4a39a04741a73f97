// A poison element of tensor.from_elements is taken for a number.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK-COUNT-2: tensor.from_elements

// What `mlir-opt --canonicalize` does rests on stray memory, so it is not run.

func.func @unset(%x: f32) -> (tensor<2xcomplex<f32>>, tensor<2xi32>) {
  %z = ub.poison : complex<f32>
  %phases = tensor.from_elements %z, %z : tensor<2xcomplex<f32>>
  %one = arith.constant 1 : i32
  %n = ub.poison : i32
  %counts = tensor.from_elements %one, %n : tensor<2xi32>
  return %phases, %counts : tensor<2xcomplex<f32>>, tensor<2xi32>
}
