// What compiled code cannot show. Inputs/ops.mlir has the ordinary values.

// DEFINE: %{transfer} = kerf-run %s --function=transfer --arg='[[1, 2, 3]]'
// RUN: not %{transfer} --arg=0 --arg=1 --arg=2 | FileCheck %s
// CHECK:      result 0 = [2, 3, poison]
// CHECK-NEXT: result 1 = [2, 3, 0]
// CHECK-NEXT{LITERAL}: result 2 = [[1, 7, 8]]

// RUN: not %{transfer} --arg=0 --arg=1 --arg=3 2>&1 >/dev/null | FileCheck %s --check-prefix=LIE
// LIE: undefined behaviour in 'vector.transfer_read': lane [2] is out of bounds in dimension 1 of size 3

// RUN: not %{transfer} --arg=0 --arg=-1 --arg=3 --invalid-access=poison | FileCheck %s --check-prefix=OUTSIDE
// RUN: not %{transfer} --arg=1 --arg=0 --arg=3 --invalid-access=poison | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE-COUNT-2: = [poison, poison, poison]
// OUTSIDE-NEXT:    = poison : tensor
func.func @transfer(%t: tensor<1x3xi8>, %i: index, %j: index, %lanes: index)
    -> (vector<3xi8>, vector<3xi8>, tensor<1x3xi8>) {
  %poison = ub.poison : i8
  %zero = arith.constant 0 : i8
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi8>
  %mask = vector.create_mask %lanes : vector<3xi1>
  %padded = vector.transfer_read %t[%i, %j], %poison : tensor<1x3xi8>, vector<3xi8>
  %masked = vector.mask %mask {
    vector.transfer_read %t[%i, %j], %zero {in_bounds = [true]} : tensor<1x3xi8>, vector<3xi8>
  } : vector<3xi1> -> vector<3xi8>
  %written = vector.transfer_write %v, %t[%i, %j] : vector<3xi8>, tensor<1x3xi8>
  return %padded, %masked, %written : vector<3xi8>, vector<3xi8>, tensor<1x3xi8>
}

// RUN: not kerf-run %s --function=build --arg=5 --arg=2 | FileCheck %s --check-prefix=BUILD
// BUILD:      result 0 = [poison, 5]
// BUILD-NEXT: result 1 = [5, poison, poison]
// BUILD-NEXT: result 2 = poison
func.func @build(%x: i8, %i: index) -> (vector<2xi8>, vector<3xi8>, i8) {
  %poison = ub.poison : vector<2xi8>
  %v = vector.insert %x, %poison[1] : i8 into vector<2xi8>
  %s = vector.shuffle %v, %poison [1, -1, 2] : vector<2xi8>, vector<2xi8>
  %e = vector.extract %v[%i] : i8 from vector<2xi8>
  return %v, %s, %e : vector<2xi8>, vector<3xi8>, i8
}

// RUN: kerf-run %s --function=of_vectors --arg='[[1, 2], [3, 4]]' | FileCheck %s --check-prefix=CELLS
// CELLS{LITERAL}: result 0 = [[3, 4], [8, 9]]
// CELLS-NEXT{LITERAL}: result 1 = [[3, 4], [8, 9]] : tensor<2xvector<2xi8>>
func.func @of_vectors(%t: tensor<2xvector<2xi8>>) -> (vector<2x2xi8>, tensor<2xvector<2xi8>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant dense<[8, 9]> : vector<2xi8>
  %v = vector.transfer_read %t[%c1], %pad : tensor<2xvector<2xi8>>, vector<2x2xi8>
  %w = vector.transfer_write %v, %t[%c0] : vector<2x2xi8>, tensor<2xvector<2xi8>>
  return %v, %w : vector<2x2xi8>, tensor<2xvector<2xi8>>
}

// RUN: kerf-run %s --function=sum --arg=-0.0 | FileCheck %s --check-prefix=SUM
// SUM:      result 0 = 0.0
// SUM-NEXT: result 1 = -0.0
func.func @sum(%v: vector<2xf32>) -> (f32, f32) {
  %first = vector.extract %v[0] : f32 from vector<2xf32>
  %alone = vector.reduction <add>, %v : vector<2xf32> into f32
  %started = vector.reduction <add>, %v, %first : vector<2xf32> into f32
  return %alone, %started : f32, f32
}
