// A product with a transposed operand is specialized to a plain `linalg.matmul`.

// RUN: cat %s | %execute | FileCheck %s
// CHECK: sizes =
// CHECK-NEXT: [1, 3]
// CHECK-NEXT: [2, 4]

// RUN: %if mlir-22 %{ mlir-opt %s --linalg-specialize-generic-ops | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes =
// WRONG-NEXT: [1, 2]
// WRONG-NEXT: [3, 4]

func.func @times_transposed(%a: tensor<2x2xi32>, %b: tensor<2x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi32>, tensor<2x2xi32>) outs(%c : tensor<2x2xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @main() {
  %a = arith.constant dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %b = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %c = arith.constant dense<0> : tensor<2x2xi32>
  %r = call @times_transposed(%a, %b, %c) : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %any = tensor.cast %r : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
