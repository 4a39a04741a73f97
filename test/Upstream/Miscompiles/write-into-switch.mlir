// Bufferization does not see that the result of a switch is the tensor that a case yields, and
// writes over that while it is still needed.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}1{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}7{{$}}

func.func @old_element(%t: tensor<2xi32>, %choice: index, %x: i32) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %same = scf.index_switch %choice -> tensor<2xi32>
  default {
    scf.yield %t : tensor<2xi32>
  }
  %new = tensor.insert %x into %same[%c0] : tensor<2xi32>
  %old = tensor.extract %t[%c0] : tensor<2xi32>
  return %old, %new : i32, tensor<2xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %t = tensor.splat %one : tensor<2xi32>
  %r:2 = call @old_element(%t, %c0, %seven) : (tensor<2xi32>, index, i32) -> (i32, tensor<2xi32>)
  vector.print %r#0 : i32
  return
}
