// A tile that starts inside a group of an indexing map with `floordiv` reads from the start of that group.

// RUN: cat %s | %execute | FileCheck %s
// CHECK: sizes =
// CHECK-NEXT: [1, 1, 2, 2, 3, 3]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s %script=tile_generics | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes =
// WRONG-NEXT: [1, 1, 2, 2, 2, 3]

func.func @each_twice(%x: tensor<3xi32>, %o: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%o : tensor<6xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %o = arith.constant dense<0> : tensor<6xi32>
  %r = call @each_twice(%x, %o) : (tensor<3xi32>, tensor<6xi32>) -> tensor<6xi32>
  %any = tensor.cast %r : tensor<6xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
