// An unpack that leaves out part of the last tile is taken to undo the pack.

// RUN: cat %s | mlir-opt %script=lower_packs | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | mlir-opt %script=lower_packs | %execute | FileCheck %s
// CHECK: sizes = [3]
// CHECK-NEXT: [1, 2, 3]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | mlir-opt %script=lower_packs | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [1, 2, 3, 4]

func.func @head(%x: tensor<?xi32>, %tiles: tensor<1x4xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xi32> -> tensor<1x4xi32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<1x4xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @main() {
  %x0 = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %x = tensor.cast %x0 : tensor<4xi32> to tensor<?xi32>
  %tiles = arith.constant dense<0> : tensor<1x4xi32>
  %d0 = arith.constant dense<0> : tensor<3xi32>
  %d = tensor.cast %d0 : tensor<3xi32> to tensor<?xi32>
  %r = call @head(%x, %tiles, %d) : (tensor<?xi32>, tensor<1x4xi32>, tensor<?xi32>) -> tensor<?xi32>
  %any = tensor.cast %r : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
