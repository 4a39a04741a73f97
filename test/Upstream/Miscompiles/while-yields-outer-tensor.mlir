// Bufferization does not copy a tensor from outside that a while loop yields, and each later trip
// writes over it.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}2{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}8{{$}}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %start = tensor.splat %one : tensor<2xi32>
  %again = tensor.splat %one : tensor<2xi32>
  %r:2 = scf.while (%i = %c0, %t = %start) : (index, tensor<2xi32>) -> (index, tensor<2xi32>) {
    %twice = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %more = arith.cmpi slt, %i, %c3 : index
    scf.condition(%more) %i, %twice : index, tensor<2xi32>
  } do {
  ^bb0(%i: index, %t: tensor<2xi32>):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %again : index, tensor<2xi32>
  }
  %x = tensor.extract %r#1[%c0] : tensor<2xi32>
  vector.print %x : i32
  return
}
