// A write whose map skips a dimension gets its mask transposed, so the first lane decides for the whole row.

// RUN: kerf-run %s --function=write_row --arg='[[[0, 0, 0, 0], [0, 0, 0, 0]]]' --arg='[[true, false, true, false]]' | FileCheck %s
// CHECK: [1, 0, 3, 0]

// RUN: %if mlir-22 %{ mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: ( 1, 2, 3, 4 )

func.func @write_row(%t: tensor<1x2x4xi32>, %mask: vector<1x4xi1>) -> tensor<1x2x4xi32> {
  %c0 = arith.constant 0 : index
  %row = arith.constant dense<[[1, 2, 3, 4]]> : vector<1x4xi32>
  %r = vector.transfer_write %row, %t[%c0, %c0, %c0], %mask
    {in_bounds = [true, true], permutation_map = affine_map<(a, b, c) -> (a, c)>} : vector<1x4xi32>, tensor<1x2x4xi32>
  return %r : tensor<1x2x4xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<0> : tensor<1x2x4xi32>
  %mask = arith.constant dense<[[true, false, true, false]]> : vector<1x4xi1>
  %r = call @write_row(%t, %mask) : (tensor<1x2x4xi32>, vector<1x4xi1>) -> tensor<1x2x4xi32>
  %row = vector.transfer_read %r[%c0, %c0, %c0], %zero {in_bounds = [true]} : tensor<1x2x4xi32>, vector<4xi32>
  vector.print %row : vector<4xi32>
  return
}
