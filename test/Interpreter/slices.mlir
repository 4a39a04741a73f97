// RUN: kerf-run %s --function=moves --arg='[[1, 2, 3], [4, 5, 6]]' --arg=2 | FileCheck %s
// RUN: not kerf-run %s --function=invalid --arg='[1, 2, 3]' --arg=-1 --invalid-access=poison \
// RUN:   2>&1 >/dev/null | FileCheck %s --check-prefix=POISON
// RUN: kerf-run %s --function=harmless --arg='[1, 2]' | FileCheck %s --check-prefix=HARMLESS
// RUN: kerf-run %s --function=unspecified --arg='[1, 2]' | FileCheck %s --check-prefix=UNSPECIFIED
// RUN: kerf-run %s --function=odd_elements --arg='[[1, 2], [3, 4]]' --arg='[(1, 2), (3, 4)]' \
// RUN:   --arg='[[5, 6]]' | FileCheck %s --check-prefix=ODD
// RUN: kerf-run %s --function=scatter --arg='[[1, 2], [3, 4], [5, 6]]' --arg='[[2], [0]]' \
// RUN:   | FileCheck %s --check-prefix=SCATTER
// RUN: not kerf-run %s --function=scatter --arg=0 --arg='[[1], [1]]' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TWICE
// RUN: not kerf-run %s --function=scatter --arg=0 --arg='[[1], [3]]' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OUTSIDE

func.func @moves(%t: tensor<?x3xi32>, %n: index) -> (tensor<?xi32>, tensor<4xi32>,
    tensor<?x3xi32>, tensor<0xi32>, tensor<?x4xi32>, tensor<?x6xi32>, tensor<3x?xi32>) {
  // CHECK: result 0 = [6, 5] : tensor<2xi32>
  %reversed = tensor.extract_slice %t[1, 2] [1, %n] [1, -1] : tensor<?x3xi32> to tensor<?xi32>
  // CHECK-NEXT: result 1 = [2, 2, 2, 2]
  %repeated = tensor.extract_slice %t[0, 1] [1, 4] [1, 0] : tensor<?x3xi32> to tensor<4xi32>
  // CHECK-NEXT{LITERAL}: result 2 = [[6, 2, 5], [4, 5, 6]]
  %inserted = tensor.insert_slice %reversed into %t[0, 0] [1, %n] [1, 2]
      : tensor<?xi32> into tensor<?x3xi32>
  // CHECK-NEXT: result 3 = 0:[]
  %atEnd = tensor.extract_slice %reversed[%n] [0] [1] : tensor<?xi32> to tensor<0xi32>
  // CHECK-NEXT{LITERAL}: result 4 = [[0, 1, 2, 3], [0, 4, 5, 6], [2, 2, 2, 2]]
  %padded = tensor.pad %t low[0, 1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    %two = arith.constant 2 : index
    %half = arith.andi %i, %two : index
    %v = arith.index_cast %half : index to i32
    tensor.yield %v : i32
  } : tensor<?x3xi32> to tensor<?x4xi32>
  // CHECK-NEXT{LITERAL}: result 5 = [[1, 2, 3, 6, 2, 5], [4, 5, 6, 4, 5, 6]]
  %joined = tensor.concat dim(1) %t, %inserted
      : (tensor<?x3xi32>, tensor<?x3xi32>) -> tensor<?x6xi32>
  // CHECK-NEXT{LITERAL}: result 6 = [[1, 2], [3, 4], [5, 6]]
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x3xi32> into tensor<?xi32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [3, %n]
      : tensor<?xi32> into tensor<3x?xi32>
  return %reversed, %repeated, %inserted, %atEnd, %padded, %joined, %split : tensor<?xi32>,
      tensor<4xi32>, tensor<?x3xi32>, tensor<0xi32>, tensor<?x4xi32>, tensor<?x6xi32>,
      tensor<3x?xi32>
}

func.func @invalid(%t: tensor<?xi32>, %minus: index) -> (index, tensor<?xi32>, tensor<?xi32>,
    tensor<2xi32>, tensor<?xi32>, tensor<9xi32>, tensor<?xi32>, tensor<2x2xi32>, i32,
    tensor<?x?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  // POISON: slices.mlir:[[@LINE+1]]:{{.*}} result 0 is poison from 'tensor.extract_slice': offset 1, size 2 and stride 2 are out of bounds in dimension 0 of size 3
  %past = tensor.extract_slice %t[1] [2] [2] : tensor<?xi32> to tensor<2xi32>
  %spread = tensor.dim %past, %c0 : tensor<2xi32>
  // POISON: result 1 {{.*}} the source has shape 3, but the sizes give 2
  %unlike = tensor.insert_slice %t into %t[0] [%c2] [1] : tensor<?xi32> into tensor<?xi32>
  // POISON: result 2 {{.*}} stride 0 writes one position 2 times in dimension 0
  %pair = tensor.splat %zero : tensor<2xi32>
  %piled = tensor.insert_slice %pair into %t[0] [2] [0] : tensor<2xi32> into tensor<?xi32>
  // POISON: result 3 is poison from 'tensor.cast': shape 3 contradicts the type tensor<2xi32>
  %cast = tensor.cast %t : tensor<?xi32> to tensor<2xi32>
  // POISON: result 4 {{.*}} negative padding -1 in dimension 0
  %cropped = tensor.pad %t low[%minus] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<?xi32> to tensor<?xi32>
  // POISON: result 5 is poison from 'tensor.pad': shape 4 contradicts the type tensor<9xi32>
  %wrong = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<?xi32> to tensor<9xi32>
  // POISON: result 6 is poison from 'tensor.empty': negative size in [-1]
  %negative = tensor.empty(%minus) : tensor<?xi32>
  // POISON: result 7 {{.*}} shape 3 does not expand to 2x2
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [%c2, 2]
      : tensor<?xi32> into tensor<?x2xi32>
  %square = tensor.cast %rows : tensor<?x2xi32> to tensor<2x2xi32>
  // POISON: result 8 is poison from 'tensor.extract': [-1] is out of range in shape 3
  %element = tensor.extract %t[%minus] : tensor<?xi32>
  // POISON: result 9 {{.*}} an operand of shape 0x2 differs from the first outside dimension 0
  %a = tensor.empty(%c2, %c0) : tensor<?x?xi32>
  %b = tensor.empty(%c0, %c2) : tensor<?x?xi32>
  %joined = tensor.concat dim(0) %a, %b : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  // POISON: result 10 {{.*}} shape 3 cannot become 2
  %sizes = tensor.from_elements %c2 : tensor<1xindex>
  %reshaped = tensor.reshape %t(%sizes) : (tensor<?xi32>, tensor<1xindex>) -> tensor<?xi32>
  return %spread, %unlike, %piled, %cast, %cropped, %wrong, %negative, %square, %element, %joined,
      %reshaped : index, tensor<?xi32>, tensor<?xi32>, tensor<2xi32>, tensor<?xi32>, tensor<9xi32>,
      tensor<?xi32>, tensor<2x2xi32>, i32, tensor<?x?xi32>, tensor<?xi32>
}

// Poison that is passed on, then not chosen.
// HARMLESS: result 0 = [1, 2]
func.func @harmless(%t: tensor<?xi32>) -> tensor<?xi32> {
  %true = arith.constant true
  %c9 = arith.constant 9 : index
  %bad = tensor.extract_slice %t[0] [%c9] [1] : tensor<?xi32> to tensor<?xi32>
  %both:2 = scf.if %true -> (tensor<?xi32>, tensor<?xi32>) {
    scf.yield %t, %bad : tensor<?xi32>, tensor<?xi32>
  } else {
    scf.yield %bad, %bad : tensor<?xi32>, tensor<?xi32>
  }
  %r = func.call @choose(%true, %both#0, %both#1)
      : (i1, tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @choose(%c: i1, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.select %c, %a, %b : tensor<?xi32>
  return %r : tensor<?xi32>
}

// UNSPECIFIED:      result 0 = [?, 1, 2]
// UNSPECIFIED-NEXT: result 1 = [?, 6, 12]
// UNSPECIFIED-NEXT: result 2 = [6, 1, 2]
func.func @unspecified(%t: tensor<2xi32>) -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) {
  %e = bufferization.alloc_tensor() : tensor<3xi32>
  %w = tensor.insert_slice %t into %e[1] [2] [1] : tensor<2xi32> into tensor<3xi32>
  %six = arith.constant dense<6> : tensor<3xi32>
  %q = arith.muli %six, %w : tensor<3xi32>
  %first = arith.constant dense<[true, false, false]> : tensor<3xi1>
  %s = arith.select %first, %six, %w : tensor<3xi1>, tensor<3xi32>
  %m = bufferization.materialize_in_destination %s in %e
      : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %w, %q, %m : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>
}

// ODD{LITERAL}: result 0 = [[3, 4], [1, 2]] : tensor<2xvector<2xi8>>
// ODD-NEXT: result 1 = [3, 4] : vector<2xi8>
// ODD-NEXT: result 2 = (3.0, 4.0) : tensor<complex<f16>>
// ODD-NEXT: result 3 = 2 : index
// ODD-NEXT{LITERAL}: result 4 = [[5, 6]] : tensor<1x2xi200>
func.func @odd_elements(%v: tensor<2xvector<2xi8>>, %c: tensor<2xcomplex<f16>, "encoding">,
    %u: tensor<*xi200>)
    -> (tensor<2xvector<2xi8>>, vector<2xi8>, tensor<complex<f16>>, index, tensor<1x?xi200>) {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %v[1] [2] [-1] : tensor<2xvector<2xi8>> to tensor<2xvector<2xi8>>
  %e = tensor.extract %v[%c1] : tensor<2xvector<2xi8>>
  %z = tensor.extract_slice %c[1] [1] [1] : tensor<2xcomplex<f16>, "encoding"> to tensor<complex<f16>>
  %rank = tensor.rank %u : tensor<*xi200>
  %k = tensor.cast %u : tensor<*xi200> to tensor<1x?xi200>
  return %r, %e, %z, %rank, %k
      : tensor<2xvector<2xi8>>, vector<2xi8>, tensor<complex<f16>>, index, tensor<1x?xi200>
}

// SCATTER{LITERAL}: result 0 = [[5, 6], [1, 2]]
// SCATTER-NEXT{LITERAL}: result 1 = [[1, 2], [0, 0], [5, 6]]
// TWICE: undefined behaviour in 'tensor.scatter': two of its indices are the same
// OUTSIDE: undefined behaviour in 'tensor.gather': index 3 is out of range in dimension 0
func.func @scatter(%t: tensor<3x2xi8>, %rows: tensor<2x1xindex>) -> (tensor<2x2xi8>, tensor<3x2xi8>) {
  %zeros = arith.constant dense<0> : tensor<3x2xi8>
  %g = tensor.gather %t[%rows] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %s = tensor.scatter %g into %zeros[%rows] scatter_dims([0]) unique
      : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<3x2xi8>
  return %g, %s : tensor<2x2xi8>, tensor<3x2xi8>
}
