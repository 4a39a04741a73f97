// What compiled code cannot show: poison, undefined behaviour and odd types.
// Inputs/ops.mlir has the ordinary values.

// UNSUPPORTED: mlir-21
// RUN: not kerf-run %s --function=flags 2>&1 >/dev/null | FileCheck %s
func.func @flags() -> (i8, i8, i8, i8, i8, i4, i8, f32, f4E2M1FN, index, index, vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i8
  %eight = arith.constant 8 : i8
  %most = arith.constant 127 : i8
  %large = arith.constant 3.0e38 : f32
  %tiny = arith.constant 0.0 : f4E2M1FN
  // CHECK: result 0 {{.*}} signed overflow with `nsw`
  %0 = arith.addi %most, %one overflow<nsw> : i8
  // CHECK: result 1 {{.*}} unsigned overflow with `nuw`
  %1 = arith.subi %one, %most overflow<nuw> : i8
  // CHECK: result 2 {{.*}} a shift by the width or more
  %2 = arith.shli %one, %eight : i8
  // CHECK: result 3 {{.*}} an `exact` shift drops set bits
  %3 = arith.shrui %most, %one exact : i8
  // CHECK: result 4 {{.*}} an `exact` division leaves a remainder
  %4 = arith.divsi %most, %eight exact : i8
  // CHECK: result 5 {{.*}} truncation drops bits
  %5 = arith.trunci %eight overflow<nsw> : i8 to i4
  // CHECK: result 6 {{.*}} the float is out of the integer's range
  %6 = arith.fptosi %large : f32 to i8
  // CHECK: result 7 {{.*}} `fastmath` rules out
  %7 = arith.addf %large, %large fastmath<ninf> : f32
  // CHECK: result 8 {{.*}} the type cannot hold the result
  %8 = arith.divf %tiny, %tiny : f4E2M1FN
  // CHECK: result 9 {{.*}} 4 is outside the basis [1, 4]
  %c4 = arith.constant 4 : index
  %9, %inner = affine.delinearize_index %c4 into (1, 4) : index, index
  // CHECK: result 10 {{.*}} [0, 0] is not `disjoint` in [0]
  %10 = affine.linearize_index disjoint [%c0, %c0] by (%c0) : index
  // CHECK: element 1 of result 11 is poison from 'arith.shrsi'
  %amounts = arith.constant dense<[1, 8]> : vector<2xi8>
  %11 = arith.shrsi %amounts, %amounts : vector<2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11
      : i8, i8, i8, i8, i8, i4, i8, f32, f4E2M1FN, index, index, vector<2xi8>
}

// RUN: kerf-run %s --function=odd_types | FileCheck %s --check-prefix=ODD
func.func @odd_types() -> (i128, f128, bf16, f16, f8E4M3FN, complex<f32>, tensor<2xcomplex<f32>>,
    tensor<3xi16>, tensor<2x2xf32>, f32) {
  // ODD: result 0 = 85070591730234615847396907784232501249 : i128
  %wide = arith.constant 9223372036854775807 : i128
  %0 = arith.muli %wide, %wide : i128
  // ODD-NEXT: result 1 = 9223372036854775807.5 : f128
  %quad = arith.sitofp %wide : i128 to f128
  %half = arith.constant 0.5 : f128
  %1 = arith.addf %quad, %half : f128
  // ODD-NEXT: result 2 = 256.0 : bf16
  %b256 = arith.constant 256.0 : bf16
  %b1 = arith.constant 1.0 : bf16
  %2 = arith.addf %b256, %b1 : bf16
  // ODD-NEXT: result 3 = 2050.0 : f16
  %odd = arith.constant 2049.0 : f32
  %3 = arith.truncf %odd upward : f32 to f16
  // ODD-NEXT: result 4 = nan : f8E4M3FN
  %4 = arith.truncf %odd : f32 to f8E4M3FN
  // ODD-NEXT: result 5 = (-3.0, -4.0) : complex<f32>
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %5 = complex.conj %square : complex<f32>
  // ODD-NEXT: result 6 = [(1.0, 2.0), (3.0, 4.0)]
  %6 = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  // ODD-NEXT: result 7 = [1, 2, -1]
  %7 = arith.constant dense_resource<weights> : tensor<3xi16>
  // ODD-NEXT{LITERAL}: result 8 = [[0.0, 5.0], [0.0, 0.0]]
  %8 = arith.constant sparse<[[0, 1]], [5.0]> : tensor<2x2xf32>
  // ODD-NEXT: result 9 = 3.0
  %low = arith.constant 1.0 : f32
  %high = arith.constant 3.0 : f32
  %9 = math.clampf %odd to [%low, %high] : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i128, f128, bf16, f16, f8E4M3FN, complex<f32>,
      tensor<2xcomplex<f32>>, tensor<3xi16>, tensor<2x2xf32>, f32
}

// Upstream lowers these less exactly, or not at all.
// RUN: kerf-run %s --function=functions --arg=1e-20 | FileCheck %s --check-prefix=MATH
func.func @functions(%x: f64) -> (f64, f64, f64, f64, i1, i1, f64, i8, i8) {
  // MATH: result 0 = 1e-20
  %0 = math.log1p %x : f64
  // MATH-NEXT: result 1 = 1e-20
  %1 = math.expm1 %x : f64
  // MATH-NEXT: result 2 = 1e-20
  // MATH-NEXT: result 3 = 1.0
  %2, %3 = math.sincos %x : f64
  // MATH-NEXT: result 4 = true
  %zero = arith.constant 0.0 : f64
  %inverse = math.rsqrt %zero : f64
  %4 = math.isinf %inverse : f64
  // MATH-NEXT: result 5 = false
  %5 = math.isnormal %zero : f64
  // MATH-NEXT: result 6 = 0.125
  %two = arith.constant 2.0 : f64
  %three = arith.constant 3 : i8
  %minus = arith.constant -3 : i8
  %6 = math.fpowi %two, %minus : f64, i8
  // MATH-NEXT: result 7 = -27
  %7 = math.ipowi %minus, %three : i8
  // MATH-NEXT: result 8 = 0
  %8 = math.ipowi %three, %minus : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f64, f64, f64, f64, i1, i1, f64, i8, i8
}

{-#
  dialect_resources: { builtin: { weights: "0x0200000001000200FFFF" } }
#-}
