// A slice of stride 0 is written in place, though all its elements are one in memory.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}1{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}7{{$}}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %t = tensor.splat %one : tensor<2xi32>
  %repeated = tensor.extract_slice %t[0] [2] [0] : tensor<2xi32> to tensor<2xi32>
  %w = tensor.insert %seven into %repeated[%c0] : tensor<2xi32>
  %x = tensor.extract %w[%c1] : tensor<2xi32>
  vector.print %x : i32
  return
}
