// A view whose rows have gaps is cast to the identity layout, since both strides are dynamic. The
// caller then reads it as if it had none.

// RUN: kerf-run %s --function=main | FileCheck %s
// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// CHECK: 4
// WRONG: 3

func.func @corner(%t: tensor<?x?xi32>, %n: index) -> tensor<?x?xi32> {
  %corner = tensor.extract_slice %t[0, 0] [%n, %n] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  return %corner : tensor<?x?xi32>
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %any = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %corner = call @corner(%any, %c2) : (tensor<?x?xi32>, index) -> tensor<?x?xi32>
  %flat = tensor.collapse_shape %corner [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %third = tensor.extract %flat[%c2] : tensor<?xi32>
  vector.print %third : i32
  return
}
