// A packed splat is folded to a splat, though the padding value is not known.

// RUN: cat %s | mlir-opt %script=lower_packs | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | mlir-opt %script=lower_packs | %execute | FileCheck %s
// CHECK: sizes = [1, 4]
// CHECK-NEXT{LITERAL}: [[1, 1, 1, 9]]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | mlir-opt %script=lower_packs | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [1, 4]
// WRONG-NEXT{LITERAL}: [[1, 1, 1, 1]]

func.func @pack_ones(%pad: i32, %d: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %ones = arith.constant dense<1> : tensor<3xi32>
  %r = linalg.pack %ones padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [4]
      into %d : tensor<3xi32> -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

func.func @main() {
  %pad = arith.constant 9 : i32
  %d = arith.constant dense<0> : tensor<1x4xi32>
  %r = call @pack_ones(%pad, %d) : (i32, tensor<1x4xi32>) -> tensor<1x4xi32>
  %any = tensor.cast %r : tensor<1x4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
