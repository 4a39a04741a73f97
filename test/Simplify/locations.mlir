// RUN: kerf-opt %s --kerf-simplify --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// An op that survives keeps its attributes and its location, and the ops that
// are made for it take that location.

// CHECK-LABEL: func @composed(
// CHECK-NEXT: affine.apply {{.*}} loc("inner")
// CHECK-NEXT: tensor.extract_slice {{.*}} {second} : tensor<16xf32> to tensor<2xf32> loc("inner")
// CHECK-NEXT: tensor.cast {{.*}} loc("inner")
func.func @composed(%t: tensor<16xf32>, %i: index) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %s = tensor.extract_slice %t[%i] [8] [1] {first} : tensor<16xf32> to tensor<8xf32> loc("outer")
  %r = tensor.extract_slice %s[2] [%c2] [1] {second} : tensor<8xf32> to tensor<?xf32> loc("inner")
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @hoisted(
// CHECK: tensor.extract_slice {{.*}} {read} {{.*}} loc("read")
// CHECK-NEXT: scf.for
// CHECK: } {loop} loc("loop")
// CHECK-NEXT: tensor.insert_slice {{.*}} {write} {{.*}} loc("write")
func.func @hoisted(%t: tensor<16xf32>, %from: index, %to: index, %step: index) -> tensor<16xf32> {
  %r = scf.for %i = %from to %to step %step iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = tensor.extract_slice %acc[0] [4] [1] {read} : tensor<16xf32> to tensor<4xf32> loc("read")
    %y = arith.addf %s, %s : tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[0] [4] [1] {write} : tensor<4xf32> into tensor<16xf32> loc("write")
    scf.yield %w : tensor<16xf32>
  } {loop} loc("loop")
  return %r : tensor<16xf32>
}
