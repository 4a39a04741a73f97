// What upstream folds on the ops that Kerf owns still folds: with either goal,
// --canonicalize finds nothing left to do.

// RUN: kerf-opt %s --kerf-canonicalize=test-convergence -o %t.traffic
// RUN: kerf-opt %t.traffic --canonicalize | diff - %t.traffic
// RUN: kerf-opt %s --kerf-canonicalize='goal=ops test-convergence' -o %t.ops
// RUN: kerf-opt %t.ops --canonicalize | diff - %t.ops
// RUN: %if validator %{ kerf-tv %s %t.traffic > %t.verdicts || test $? = 3 %}
// RUN: %if validator %{ FileCheck %s < %t.verdicts %}
// CHECK: @cast_of_transpose: proved

func.func @cast_identity(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @cast_chain_unranked(%x: tensor<*xi32>) -> tensor<4x8xi32> {
  %0 = tensor.cast %x : tensor<*xi32> to tensor<4x?xi32>
  %1 = tensor.cast %0 : tensor<4x?xi32> to tensor<4x8xi32>
  return %1 : tensor<4x8xi32>
}

func.func @cast_chain_regain(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tensor.cast %x : tensor<4xi32> to tensor<*xi32>
  %1 = tensor.cast %0 : tensor<*xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

func.func @cast_chain_mixed(%x: tensor<?x8xi32>) -> tensor<4x?xi32> {
  %0 = tensor.cast %x : tensor<?x8xi32> to tensor<4x8xi32>
  %1 = tensor.cast %0 : tensor<4x8xi32> to tensor<4x?xi32>
  return %1 : tensor<4x?xi32>
}

func.func @cast_chain_to_unranked(%x: tensor<4xi32>) -> tensor<*xi32> {
  %0 = tensor.cast %x : tensor<4xi32> to tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<*xi32>
  return %1 : tensor<*xi32>
}

func.func @cast_of_shared_empty(%n: index) -> (tensor<?x?xf32>, tensor<4x?xf32>) {
  %e = tensor.empty(%n, %n) : tensor<?x?xf32>
  %0 = tensor.cast %e : tensor<?x?xf32> to tensor<4x?xf32>
  return %e, %0 : tensor<?x?xf32>, tensor<4x?xf32>
}

func.func @cast_of_pad(%x: tensor<?x?xf32>, %n: index, %v: f32) -> tensor<32x32xf32> {
  %p = tensor.pad %x low[0, 0] high[%n, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %0 = tensor.cast %p : tensor<?x?xf32> to tensor<32x32xf32>
  %used = arith.negf %0 : tensor<32x32xf32>
  return %used : tensor<32x32xf32>
}

func.func @cast_of_matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<4x8xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %0 = tensor.cast %m : tensor<?x?xf32> to tensor<4x8xf32>
  %used = arith.negf %0 : tensor<4x8xf32>
  return %used : tensor<4x8xf32>
}

func.func @cast_into_conv(%a: tensor<1x8x8x3xf32>, %b: tensor<3x3x3x4xf32>, %c: tensor<1x6x6x4xf32>) -> tensor<?x6x6x4xf32> {
  %0 = tensor.cast %a : tensor<1x8x8x3xf32> to tensor<?x8x8x3xf32>
  %1 = tensor.cast %c : tensor<1x6x6x4xf32> to tensor<?x6x6x4xf32>
  %m = linalg.conv_2d_nhwc_hwcf ins(%0, %b : tensor<?x8x8x3xf32>, tensor<3x3x3x4xf32>) outs(%1 : tensor<?x6x6x4xf32>) -> tensor<?x6x6x4xf32>
  return %m : tensor<?x6x6x4xf32>
}

func.func @cast_into_transpose(%a: tensor<4x8xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = tensor.cast %a : tensor<4x8xf32> to tensor<?x?xf32>
  %m = linalg.transpose ins(%0 : tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) permutation = [1, 0]
  return %m : tensor<?x?xf32>
}

func.func @cast_of_transpose(%a: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<4x8xf32> {
  %m = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) permutation = [1, 0]
  %0 = tensor.cast %m : tensor<?x?xf32> to tensor<4x8xf32>
  %used = arith.negf %0 : tensor<4x8xf32>
  return %used : tensor<4x8xf32>
}

func.func @cast_into_collapse(%x: tensor<8x12x32xf32>) -> tensor<?x32xf32> {
  %0 = tensor.cast %x : tensor<8x12x32xf32> to tensor<?x?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<?x32xf32>
  return %2 : tensor<?x32xf32>
}

func.func @cast_into_expand(%x: tensor<10x10xf32>) -> tensor<?x?x?xf32> {
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %0 = tensor.cast %x : tensor<10x10xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c10, %c1, %c10] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

func.func @cast_into_for(%x: tensor<32xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %x : tensor<32xf32> to tensor<?xf32>
  %1 = scf.for %i = %c0 to %n step %c1 iter_args(%t = %0) -> tensor<?xf32> {
    %2 = arith.addf %t, %t : tensor<?xf32>
    scf.yield %2 : tensor<?xf32>
  }
  return %1 : tensor<?xf32>
}

func.func @cast_into_forall(%x: tensor<32xf32>, %y: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<32xf32> to tensor<?xf32>
  %1 = scf.forall (%i) in (8) shared_outs(%t = %0) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %t[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %1 : tensor<?xf32>
}

func.func @cast_into_extract(%x: tensor<9xf32>, %i: index) -> f32 {
  %0 = tensor.cast %x : tensor<9xf32> to tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  return %1 : f32
}

func.func @dims(%x: tensor<?x?xf32>, %u: tensor<*xf32>, %m: memref<?xf32>, %s: tensor<2xindex>, %n: index, %i: index, %v: f32) -> (index, index, index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %x : tensor<?x?xf32> to tensor<*xf32>
  %d0 = tensor.dim %0, %i : tensor<*xf32>
  %1 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %d1 = tensor.dim %1, %c0 : tensor<?xf32>
  %2 = tensor.reshape %u(%s) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %d2 = tensor.dim %2, %c1 : tensor<?x?xf32>
  %3 = tensor.generate %n {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<?xf32>
  %d3 = tensor.dim %3, %c0 : tensor<?xf32>
  %4 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %d4 = tensor.dim %4, %c0 : tensor<?xf32>
  %5 = linalg.fill ins(%v : f32) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %d5 = tensor.dim %5, %i : tensor<?x?xf32>
  %6 = tensor.empty(%n) : tensor<4x?xf32>
  %d6 = tensor.dim %6, %c1 : tensor<4x?xf32>
  %d7 = tensor.dim %6, %c0 : tensor<4x?xf32>
  %8 = tensor.extract_slice %x[0, 0] [%n, %i] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %d8 = tensor.dim %8, %c1 : tensor<?x?xf32>
  %9 = tensor.cast %x : tensor<?x?xf32> to tensor<4x?xf32>
  %d9 = tensor.dim %9, %c1 : tensor<4x?xf32>
  return %d0, %d1, %d2, %d3, %d4, %d5, %d6, %d7, %d8, %d9 : index, index, index, index, index, index, index, index, index, index
}

func.func @dim_in_affine_loop(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n {
    %k = affine.load %m[%i] : memref<?xindex>
    %e = tensor.empty(%k) : tensor<?xf32>
    %d = tensor.dim %e, %c0 : tensor<?xf32>
    affine.store %d, %m[%i + 1] : memref<?xindex>
  }
  return
}

func.func @concat_of_one(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %x : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @concat_of_one_cast(%x: tensor<?xf32>, %v: f32, %i: index) -> (tensor<3xf32>, tensor<?xf32>) {
  %0 = tensor.concat dim(0) %x : (tensor<?xf32>) -> tensor<3xf32>
  %1 = tensor.insert %v into %0[%i] : tensor<3xf32>
  return %1, %x : tensor<3xf32>, tensor<?xf32>
}

func.func @concat_types(%x: tensor<?x12xi32>, %y: tensor<?x?xi32>, %z: tensor<5x12xi32>) -> (tensor<?x12xi32>, tensor<?x?xi32>) {
  %0 = tensor.concat dim(0) %x, %y : (tensor<?x12xi32>, tensor<?x?xi32>) -> tensor<?x12xi32>
  %1 = tensor.concat dim(0) %z, %z : (tensor<5x12xi32>, tensor<5x12xi32>) -> tensor<?x?xi32>
  return %0, %1 : tensor<?x12xi32>, tensor<?x?xi32>
}

func.func @concat_of_fills(%v: f32, %n: index) -> tensor<5x?xf32> {
  %a = tensor.empty(%n) : tensor<5x?xf32>
  %b = tensor.empty() : tensor<5x3xf32>
  %0 = linalg.fill ins(%v : f32) outs(%a : tensor<5x?xf32>) -> tensor<5x?xf32>
  %1 = linalg.fill ins(%v : f32) outs(%b : tensor<5x3xf32>) -> tensor<5x3xf32>
  %2 = tensor.concat dim(1) %0, %1 : (tensor<5x?xf32>, tensor<5x3xf32>) -> tensor<5x?xf32>
  return %2 : tensor<5x?xf32>
}

func.func @empty_static() -> tensor<4x?xf32> {
  %c6 = arith.constant 6 : index
  %0 = tensor.empty(%c6) : tensor<4x?xf32>
  return %0 : tensor<4x?xf32>
}

func.func @pad_of_shared_fill(%v: f32, %d: tensor<4xf32>) -> (tensor<4xf32>, tensor<7xf32>) {
  %0 = linalg.fill ins(%v : f32) outs(%d : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  return %0, %1 : tensor<4xf32>, tensor<7xf32>
}

func.func @pad_of_shared_pad(%v: f32, %x: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.pad %x low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

func.func @shared_pad_into_fill(%v: f32, %x: tensor<4xf32>, %d: tensor<20xf32>, %n: index) -> (tensor<7xf32>, tensor<20xf32>) {
  %cst = arith.constant 0.0 : f32
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %cst : f32
  } : tensor<4xf32> to tensor<7xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%d : tensor<20xf32>) -> tensor<20xf32>
  %2 = tensor.insert_slice %0 into %1[%n] [7] [1] : tensor<7xf32> into tensor<20xf32>
  return %0, %2 : tensor<7xf32>, tensor<20xf32>
}

func.func @slice_of_splat(%n: index) -> tensor<40x40xf32> {
  %0 = arith.constant dense<4.0> : tensor<1024x1024xf32>
  %1 = tensor.extract_slice %0[%n, 0] [40, 40] [1, 1] : tensor<1024x1024xf32> to tensor<40x40xf32>
  return %1 : tensor<40x40xf32>
}

func.func @rank_and_shape(%x: tensor<2x?xf32>) -> (index, tensor<2xindex>, tensor<2xindex>) {
  %0 = tensor.cast %x : tensor<2x?xf32> to tensor<*xf32>
  %r = tensor.rank %0 : tensor<*xf32>
  %1 = shape.shape_of %x : tensor<2x?xf32> -> tensor<?xindex>
  %2 = tensor.cast %1 : tensor<?xindex> to tensor<2xindex>
  %3 = shape.const_shape [1, 2] : tensor<2xindex>
  %4 = tensor.cast %3 : tensor<2xindex> to tensor<?xindex>
  %5 = tensor.cast %4 : tensor<?xindex> to tensor<2xindex>
  return %r, %2, %5 : index, tensor<2xindex>, tensor<2xindex>
}

func.func @whole_insert(%x: tensor<4x6xi8>, %d: tensor<4x6xi8>) -> tensor<4x6xi8> {
  %0 = tensor.insert_slice %x into %d[0, 0] [4, 6] [1, 1] : tensor<4x6xi8> into tensor<4x6xi8>
  return %0 : tensor<4x6xi8>
}

func.func @zero_pad_that_is_written(%x: tensor<?xf32>, %v: f32, %i: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %p = tensor.pad %x low[0] high[0] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.insert %v into %p[%i] : tensor<?xf32>
  return %0, %x : tensor<?xf32>, tensor<?xf32>
}

func.func @cast_of_tile(%t: tensor<?xf32>, %x: tensor<4xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %t[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = linalg.add ins(%x, %0 : tensor<4xf32>, tensor<?xf32>) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.insert_slice %1 into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

func.func @slice_of_padding_of_unpack(%x: tensor<6x2x4xf32>, %d: tensor<6x8xf32>) -> tensor<6x7xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<6x2x4xf32> -> tensor<6x8xf32>
  %1 = tensor.extract_slice %0[0, 0] [6, 7] [1, 1] : tensor<6x8xf32> to tensor<6x7xf32>
  return %1 : tensor<6x7xf32>
}

func.func @unpack_of_pack(%x: tensor<?xf32>, %tiles: tensor<?x4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %d = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?x4xf32> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @cast_into_pack(%x: tensor<8xf32>, %tiles: tensor<2x4xf32>) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %0 = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.cast %tiles : tensor<2x4xf32> to tensor<?x?xf32>
  %2 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [%c4] into %1 : tensor<?xf32> -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

func.func @unmasked_copy(%x: tensor<4xf32>, %d: tensor<4xf32>, %pad: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %x[%c0], %pad : tensor<4xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %d[%c0] : vector<4xf32>, tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func @forall_of_no_trip(%x: tensor<1xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (0) shared_outs(%t = %d) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %t[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0 : tensor<4xf32>
}

func.func @read_past_other_row(%v: vector<2xf32>, %w: vector<2xf32>, %t: tensor<2x2xf32>, %pad: f32) -> (tensor<2x2xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c1, %c0] : vector<2xf32>, tensor<2x2xf32>
  %1 = vector.transfer_write %w, %0[%c0, %c0] : vector<2xf32>, tensor<2x2xf32>
  %2 = vector.transfer_read %1[%c1, %c0], %pad : tensor<2x2xf32>, vector<2xf32>
  return %1, %2 : tensor<2x2xf32>, vector<2xf32>
}
