// Bufferization takes the result of a call for writable, and stores into a constant.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}7{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ (cat %s | %execute || true) 2>&1 | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: Program arguments: mlir-runner

func.func private @ones() -> tensor<2xi32> {
  %ones = arith.constant dense<1> : tensor<2xi32>
  return %ones : tensor<2xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %t = call @ones() : () -> tensor<2xi32>
  %w = tensor.insert %seven into %t[%c0] : tensor<2xi32>
  %x = tensor.extract %w[%c0] : tensor<2xi32>
  vector.print %x : i32
  return
}
