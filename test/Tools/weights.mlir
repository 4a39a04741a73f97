// Weights stay as they are, byte for byte, and a slice of them is not copied
// into a new constant.

// RUN: kerf-opt --kerf-simplify %s | FileCheck %s
// RUN: kerf-opt --emit-bytecode %s -o %t.mlirbc
// RUN: kerf-opt --kerf-simplify=goal=ops %t.mlirbc | FileCheck %s
// Bytecode from a pipe has to be aligned as its weights ask.
// RUN: cat %t.mlirbc | kerf-opt --kerf-simplify | FileCheck %s
// CHECK-NOT: dense<
// CHECK:     dense_resource<weights>
// CHECK-NOT: dense
// CHECK:     weights: "0x000100000102030405060708"

// RUN: cat %t.mlirbc | kerf-run | FileCheck %s --check-prefix=EVAL
// EVAL: result 0 = [4, 5]

// RUN: %if validator %{ kerf-tv --passes=kerf-simplify %t.mlirbc | grep proved %}

func.func @f() -> tensor<2xi8> {
  %w = arith.constant dense_resource<weights> : tensor<8xi8>
  %0 = tensor.extract_slice %w[2] [4] [1] : tensor<8xi8> to tensor<4xi8>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return %1 : tensor<2xi8>
}

{-#
  dialect_resources: { builtin: { weights: "0x000100000102030405060708" } }
#-}
