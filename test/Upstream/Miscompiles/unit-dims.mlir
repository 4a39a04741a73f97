// A dynamic size that must be 1 is restored as 0.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}1{{$}}

// RUN: %if mlir-22 %{ mlir-opt %s --linalg-fold-unit-extent-dims | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}0{{$}}

#identity = affine_map<(i, j) -> (i, j)>
func.func @columns(%x: tensor<1x1xi32>, %d: tensor<1x?xi32>) -> index {
  %r = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x1xi32>) outs(%d : tensor<1x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<1x?xi32>
  %c1 = arith.constant 1 : index
  %n = tensor.dim %r, %c1 : tensor<1x?xi32>
  return %n : index
}

func.func @main() {
  %x = arith.constant dense<3> : tensor<1x1xi32>
  %d0 = arith.constant dense<0> : tensor<1x1xi32>
  %d = tensor.cast %d0 : tensor<1x1xi32> to tensor<1x?xi32>
  %r = call @columns(%x, %d) : (tensor<1x1xi32>, tensor<1x?xi32>) -> index
  vector.print %r : index
  return
}
