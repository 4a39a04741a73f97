// A write of a column is taken to miss the row that is read after it.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: ( 4, 2 )

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: ( 1, 2 )

func.func @row_after_column(%row: vector<2xi32>, %column: vector<2xi32>, %d: tensor<2x2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %t = vector.transfer_write %row, %d[%c1, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<2x2xi32>
  %u = vector.transfer_write %column, %t[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : vector<2xi32>, tensor<2x2xi32>
  %r = vector.transfer_read %u[%c1, %c0], %pad {in_bounds = [true]} : tensor<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

func.func @main() {
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %column = arith.constant dense<[3, 4]> : vector<2xi32>
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2x2xi32>
  %d = linalg.fill ins(%zero : i32) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = call @row_after_column(%row, %column, %d) : (vector<2xi32>, vector<2xi32>, tensor<2x2xi32>) -> vector<2xi32>
  vector.print %r : vector<2xi32>
  return
}
