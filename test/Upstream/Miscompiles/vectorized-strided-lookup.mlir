// A lookup at `i + i` is vectorized as a contiguous read.

// RUN: cat %s | %execute | FileCheck %s
// CHECK: sizes =
// CHECK-NEXT: [0, 2, 4, 6]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s %script=vectorize_lookups | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes =
// WRONG-NEXT: [0, 1, 2, 3]

func.func @even_positions(%table: tensor<8xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%o : tensor<4xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %j = arith.addi %i, %i : index
    %v = tensor.extract %table[%j] : tensor<8xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @main() {
  %table = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : tensor<8xi32>
  %o = arith.constant dense<0> : tensor<4xi32>
  %r = call @even_positions(%table, %o) : (tensor<8xi32>, tensor<4xi32>) -> tensor<4xi32>
  %any = tensor.cast %r : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
