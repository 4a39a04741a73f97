// A copy of the diagonal alone is taken for a copy of the whole.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [2, 2]
// CHECK-NEXT{LITERAL}: [[1, 0],
// CHECK-NEXT: [0, 4]]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [2, 2]
// WRONG-NEXT{LITERAL}: [[1, 2],
// WRONG-NEXT: [3, 4]]

#diagonal = affine_map<(i) -> (i, i)>
func.func @copy_diagonal(%x: tensor<2x2xi32>, %d: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @main() {
  %x = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2x2xi32>
  %d = linalg.fill ins(%zero : i32) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = call @copy_diagonal(%x, %d) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %any = tensor.cast %r : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
