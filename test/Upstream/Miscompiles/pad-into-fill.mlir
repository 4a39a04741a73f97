// The pad is dropped in favour of the fill, and its low amount is not scaled by the stride.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [7]
// CHECK-NEXT: [0, 0, 1, 0, 2, 0, 0]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [7]
// WRONG-NEXT: [0, 1, 0, 2, 0, 0, 0]

func.func @strided_padded_write(%x: tensor<2xi32>) -> tensor<7xi32> {
  %z = arith.constant 0 : i32
  %e = tensor.empty() : tensor<7xi32>
  %bg = linalg.fill ins(%z : i32) outs(%e : tensor<7xi32>) -> tensor<7xi32>
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : i32
  } : tensor<2xi32> to tensor<3xi32>
  %r = tensor.insert_slice %p into %bg[0] [3] [2] : tensor<3xi32> into tensor<7xi32>
  return %r : tensor<7xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r = call @strided_padded_write(%x) : (tensor<2xi32>) -> tensor<7xi32>
  %any = tensor.cast %r : tensor<7xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
