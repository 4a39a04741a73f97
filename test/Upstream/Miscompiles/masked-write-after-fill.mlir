// Bufferization takes a masked write for one that hides all of its destination, and so lets a fill
// write over what the mask leaves.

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
  %sevens = linalg.fill ins(%seven : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  %x = tensor.extract %sevens[%c0] : tensor<2xi32>
  %v = vector.broadcast %x : i32 to vector<2xi32>
  %first = vector.constant_mask [1] : vector<2xi1>
  %w = vector.transfer_write %v, %t[%c0], %first : vector<2xi32>, tensor<2xi32>
  %kept = tensor.extract %w[%c1] : tensor<2xi32>
  vector.print %kept : i32
  return
}
