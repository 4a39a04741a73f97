// Making the offset static moves the slice's extent to another dimension.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [1, 2]
// CHECK-NEXT{LITERAL}: [[4, 7]]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [1, 2]
// WRONG-NEXT{LITERAL}: [[4, 5]]

func.func @column_as_row(%x: tensor<1x3x3xi32>) -> tensor<1x2xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %x[0, %c1, 0] [1, 2, 1] [1, 1, 1] : tensor<1x3x3xi32> to tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

func.func @main() {
  %x = arith.constant dense<[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]> : tensor<1x3x3xi32>
  %r = call @column_as_row(%x) : (tensor<1x3x3xi32>) -> tensor<1x2xi32>
  %any = tensor.cast %r : tensor<1x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
