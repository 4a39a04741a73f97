// The address of a load is summed with `nuw`, though a negative stride makes one of its terms negative.

// RUN: kerf-run %s --function=second_of_row --arg='[[0, 1], [2, 3], [4, 5]]' --arg=2 | FileCheck %s
// CHECK: result 0 = 4 : i32

// RUN: %if mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}0{{$}}

func.func @second_of_row(%t: tensor<3x2xi32>, %row: index) -> i32 {
  %c1 = arith.constant 1 : index
  %mirrored = tensor.extract_slice %t[0, 1] [3, 2] [1, -1] : tensor<3x2xi32> to tensor<3x2xi32>
  %x = tensor.extract %mirrored[%row, %c1] : tensor<3x2xi32>
  return %x : i32
}

func.func @main() {
  %t = arith.constant dense<[[0, 1], [2, 3], [4, 5]]> : tensor<3x2xi32>
  %row = arith.constant 2 : index
  %x = call @second_of_row(%t, %row) : (tensor<3x2xi32>, index) -> i32
  vector.print %x : i32
  return
}
