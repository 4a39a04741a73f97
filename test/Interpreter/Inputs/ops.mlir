// Ordinary uses of each op, for compiled.test to compare with compiled code.

!i = vector<8xi8>
!f = vector<8xf32>
!b = vector<8xi1>

func.func @integers() -> (!i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i,
      !i, !i, !i, !i, !i, !i, !b, !b, vector<8xi32>, vector<8xi32>, vector<8xi4>, vector<8xindex>,
      vector<8xindex>, !f, !f, !i, !i) {
  %a = arith.constant dense<[7, -7, 7, -7, 0, 127, -128, 100]> : !i
  %b = arith.constant dense<[2, 2, -2, -2, 5, 127, 3, -100]> : !i
  %k = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : !i
  %sum, %carry = arith.addui_extended %a, %b : !i, !b
  %low, %high = arith.mulsi_extended %a, %b : !i
  %lowu, %highu = arith.mului_extended %a, %b : !i
  %0 = arith.addi %a, %b : !i
  %1 = arith.subi %a, %b : !i
  %2 = arith.muli %a, %b : !i
  %3 = arith.divsi %a, %b : !i
  %4 = arith.divui %a, %b : !i
  %5 = arith.ceildivsi %a, %b : !i
  %6 = arith.ceildivui %a, %b : !i
  %7 = arith.floordivsi %a, %b : !i
  %8 = arith.remsi %a, %b : !i
  %9 = arith.remui %a, %b : !i
  %10 = arith.andi %a, %b : !i
  %11 = arith.ori %a, %b : !i
  %12 = arith.xori %a, %b : !i
  %13 = arith.maxsi %a, %b : !i
  %14 = arith.maxui %a, %b : !i
  %15 = arith.minsi %a, %b : !i
  %16 = arith.minui %a, %b : !i
  %17 = arith.shli %a, %k : !i
  %18 = arith.shrsi %a, %k : !i
  %19 = arith.shrui %a, %k : !i
  %20 = math.absi %a : !i
  %21 = math.ctlz %a : !i
  %22 = math.cttz %a : !i
  %23 = math.ctpop %a : !i
  %24 = arith.cmpi slt, %a, %b : !i
  %25 = arith.cmpi uge, %a, %b : !i
  %26 = arith.extsi %a : !i to vector<8xi32>
  %27 = arith.extui %a : !i to vector<8xi32>
  %28 = arith.trunci %a : !i to vector<8xi4>
  %29 = arith.index_cast %a : !i to vector<8xindex>
  %30 = arith.index_castui %a : !i to vector<8xindex>
  %31 = arith.sitofp %a : !i to !f
  %32 = arith.uitofp %a : !i to !f
  %33 = arith.xori %sum, %low : !i
  %34 = arith.select %carry, %high, %highu : !b, !i
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19,
      %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34 : !i, !i, !i, !i,
      !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !b, !b,
      vector<8xi32>, vector<8xi32>, vector<8xi4>, vector<8xindex>, vector<8xindex>, !f, !f, !i, !i
}

func.func @floats() -> (!f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f,
      !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f,
      !f, !b, !b, !b, !b, !b, vector<8xf64>, vector<8xf16>, !i, vector<8xi32>) {
  %a = arith.constant dense<[0.3, -0.7, 2.5, -3.5, -0.0, 1.0e30, 0x7F800000, 0x7FC00000]> : !f
  %b = arith.constant dense<[0.1, 3.0, -2.5, 0.0, 1.5, 100.9, -7.9, 2.0]> : !f
  %0 = arith.addf %a, %b : !f
  %1 = arith.subf %a, %b : !f
  %2 = arith.mulf %a, %b : !f
  %3 = arith.divf %a, %b : !f
  %4 = arith.remf %a, %b : !f
  %5 = arith.maximumf %a, %b : !f
  %6 = arith.minimumf %a, %b : !f
  %7 = arith.maxnumf %a, %b : !f
  %8 = arith.minnumf %a, %b : !f
  %9 = math.atan2 %a, %b : !f
  %10 = math.powf %a, %b : !f
  %11 = math.copysign %a, %b : !f
  %12 = arith.negf %a : !f
  %13 = math.fma %a, %b, %a : !f
  %14 = math.absf %a : !f
  %15 = math.acos %a : !f
  %16 = math.acosh %a : !f
  %17 = math.asin %a : !f
  %18 = math.asinh %a : !f
  %19 = math.atan %a : !f
  %20 = math.atanh %a : !f
  %21 = math.cbrt %a : !f
  %22 = math.ceil %a : !f
  %23 = math.cos %a : !f
  %24 = math.cosh %a : !f
  %25 = math.erf %a : !f
  %26 = math.erfc %a : !f
  %27 = math.exp %a : !f
  %28 = math.exp2 %a : !f
  %29 = math.exp %b : !f
  %30 = math.floor %a : !f
  %31 = math.log %a : !f
  %32 = math.log10 %a : !f
  %33 = math.log %b : !f
  %34 = math.log2 %a : !f
  %35 = math.round %a : !f
  %36 = math.roundeven %a : !f
  %37 = math.sin %a : !f
  %38 = math.sinh %a : !f
  %39 = math.sqrt %a : !f
  %40 = math.tan %a : !f
  %41 = math.tanh %a : !f
  %42 = math.trunc %a : !f
  %43 = math.isnan %a : !f
  %44 = math.isnan %b : !f
  %45 = math.isfinite %a : !f
  %46 = arith.cmpf olt, %a, %b : !f
  %47 = arith.cmpf uge, %a, %b : !f
  %48 = arith.extf %a : !f to vector<8xf64>
  %49 = arith.truncf %a : !f to vector<8xf16>
  %50 = arith.fptosi %b : !f to !i
  %51 = arith.bitcast %b : !f to vector<8xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19,
      %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38,
      %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51 : !f, !f, !f, !f, !f, !f, !f,
      !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f,
      !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !b, !b, !b, !b, !b, vector<8xf64>,
      vector<8xf16>, !i, vector<8xi32>
}

func.func @indices(%x: index) -> (index, index, index, index) {
  %n = affine.apply affine_map<(i) -> (i - 23)>(%x)
  %d:3 = affine.delinearize_index %n into (2, 3) : index, index, index
  %0 = affine.apply affine_map<(i) -> (i floordiv 4 + (i ceildiv 4) * 100 + (i mod 4) * 10000)>(%n)
  %1 = affine.min affine_map<(i) -> (i, 2 * i, 4)>(%n)
  %2 = affine.max affine_map<(i) -> (i, 2 * i, -40)>(%n)
  %3 = affine.linearize_index [%d#2, %d#0, %d#1] by (7, 11) : index
  return %0, %1, %2, %3 : index, index, index, index
}

!m = vector<2x3xi32>
func.func @lanes(%m: !m, %r: vector<3xi32>, %c: vector<2x1xi32>, %x: i32) -> (vector<2x2x3xi32>, !m,
      vector<3x2xi32>, vector<3x2xi32>, vector<3xi32>, i32, !m, vector<2x2xi32>, !m,
      vector<3x3xi32>, vector<6xi32>, vector<2xi32>, vector<3xindex>) {
  %e:3 = vector.to_elements %r : vector<3xi32>
  %0 = vector.broadcast %c : vector<2x1xi32> to vector<2x2x3xi32>
  %1 = vector.broadcast %x : i32 to !m
  %2 = vector.transpose %m, [1, 0] : !m to vector<3x2xi32>
  %3 = vector.shape_cast %m : !m to vector<3x2xi32>
  %4 = vector.extract %m[1] : vector<3xi32> from !m
  %5 = vector.extract %m[1, 2] : i32 from !m
  %6 = vector.insert %r, %m[1] : vector<3xi32> into !m
  %7 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : !m to vector<2x2xi32>
  %8 = vector.insert_strided_slice %c, %m {offsets = [0, 2], strides = [1, 1]}
      : vector<2x1xi32> into !m
  %9 = vector.shuffle %m, %1 [2, 1, 0] : !m, !m
  %10 = vector.interleave %r, %4 : vector<3xi32> -> vector<6xi32>
  %11 = vector.from_elements %e#2, %e#0 : vector<2xi32>
  %12 = vector.step : vector<3xindex>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : vector<2x2x3xi32>, !m,
      vector<3x2xi32>, vector<3x2xi32>, vector<3xi32>, i32, !m, vector<2x2xi32>, !m,
      vector<3x3xi32>, vector<6xi32>, vector<2xi32>, vector<3xindex>
}

#product = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
            affine_map<(i, j, k) -> (j, i)>]
func.func @reductions(%m: !m, %n: !m, %r: vector<3xi32>, %s: vector<2x2xi32>, %f: !f, %g: !f) ->
      (i32, f32, i32, vector<3xi32>, vector<2x2xi32>, vector<3x3xi32>, !f) {
  %mask = vector.constant_mask [2] : vector<3xi1>
  %0 = vector.reduction <mul>, %r : vector<3xi32> into i32
  %1 = vector.reduction <maximumf>, %f : !f into f32
  %2 = vector.mask %mask { vector.reduction <add>, %r, %0 : vector<3xi32> into i32 }
      : vector<3xi1> -> i32
  %3 = vector.multi_reduction <minsi>, %m, %r [0] : !m to vector<3xi32>
  %4 = vector.contract {indexing_maps = #product, iterator_types = ["parallel", "parallel", "reduction"]}
      %m, %n, %s : !m, !m into vector<2x2xi32>
  %5 = vector.outerproduct %r, %3 : vector<3xi32>, vector<3xi32>
  %6 = vector.fma %f, %g, %f : !f
  return %0, %1, %2, %3, %4, %5, %6 : i32, f32, i32, vector<3xi32>, vector<2x2xi32>,
      vector<3x3xi32>, !f
}

!t = tensor<4x5xi32>
#swap = affine_map<(i, j) -> (j, i)>
func.func @transfers(%t: !t, %m: !m, %x: i32) -> (!m, !m, !m, !t, !t) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %mask = vector.create_mask %c3, %c1 : vector<3x2xi1>
  %0 = vector.transfer_read %t[%c3, %c3], %x : !t, !m
  %1 = vector.transfer_read %t[%c1, %c1], %x, %mask {permutation_map = #swap} : !t, !m
  %2 = vector.transfer_read %t[%c3, %c1], %x
      {permutation_map = affine_map<(i, j) -> (0, i)>, in_bounds = [true, false]} : !t, !m
  %3 = vector.transfer_write %m, %t[%c3, %c3] : !m, !t
  %4 = vector.transfer_write %m, %t[%c1, %c1], %mask {permutation_map = #swap} : !m, !t
  return %0, %1, %2, %3, %4 : !m, !m, !m, !t, !t
}

func.func @packs(%t: !t, %x: i32, %p: tensor<2x2x3x2xi32>) -> (tensor<2x2x3x2xi32>, !t) {
  %0 = linalg.pack %t padding_value(%x : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [3, 2] into %p : !t -> tensor<2x2x3x2xi32>
  %1 = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
      into %t : tensor<2x2x3x2xi32> -> !t
  return %0, %1 : tensor<2x2x3x2xi32>, !t
}

func.func @structured(%t: !t, %u: tensor<5x4xi32>, %s: tensor<4x4xi32>, %w: tensor<2x2xi32>, %r:
      tensor<4xi32>, %x: i32) -> (tensor<4x4xi32>, !t, !t, tensor<4xi32>, !t, !t, tensor<2x2xi32>,
      tensor<4x4xi32>) {
  %0 = linalg.matmul ins(%t, %u : !t, tensor<5x4xi32>) outs(%s : tensor<4x4xi32>) -> tensor<4x4xi32>
  %1 = linalg.transpose ins(%u : tensor<5x4xi32>) outs(%t : !t) permutation = [1, 0]
  %2 = linalg.broadcast ins(%r : tensor<4xi32>) outs(%t : !t) dimensions = [1]
  %3 = linalg.reduce { arith.subi } ins(%t : !t) outs(%r : tensor<4xi32>) dimensions = [1]
  %4 = linalg.map { arith.muli } ins(%t, %1 : !t, !t) outs(%t : !t)
  %5 = linalg.fill ins(%x : i32) outs(%t : !t) -> !t
  %6 = linalg.conv_2d ins(%t, %w : !t, tensor<2x2xi32>) outs(%w : tensor<2x2xi32>) -> tensor<2x2xi32>
  %7 = linalg.generic {iterator_types = ["parallel"], indexing_maps = [
      affine_map<(i) -> (3 - i, 2)>, affine_map<(i) -> (i floordiv 2, i mod 2)>, affine_map<(i) -> (i, i)>]}
      ins(%t, %w : !t, tensor<2x2xi32>) outs(%s : tensor<4x4xi32>) {
  ^bb0(%a: i32, %b: i32, %unused: i32):
    %i = linalg.index 0 : index
    %c = tensor.extract %r[%i] : tensor<4xi32>
    %ab = arith.muli %a, %b : i32
    %abc = arith.addi %ab, %c : i32
    linalg.yield %abc : i32
  } -> tensor<4x4xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<4x4xi32>, !t, !t, tensor<4xi32>, !t, !t,
      tensor<2x2xi32>, tensor<4x4xi32>
}

func.func @index_dialect() -> (index, index, index, index, index, index, index, index, index, index,
      index, index, index, index, index, index, index, index, index, index, index, index, index,
      i1, i1, i1, i8) {
  %a = index.constant -47
  %b = index.constant 5
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  %7 = index.floordivs %a, %b
  %8 = index.rems %a, %b
  %9 = index.remu %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.and %a, %b
  %15 = index.or %a, %b
  %16 = index.xor %a, %b
  %17 = index.shl %a, %b
  %18 = index.shrs %a, %b
  %19 = index.shru %a, %b
  %narrow = index.casts %a : index to i8
  %20 = index.casts %narrow : i8 to index
  %21 = index.castu %narrow : i8 to index
  %22 = index.sizeof
  %23 = index.cmp slt(%a, %b)
  %24 = index.cmp ult(%a, %b)
  %25 = index.bool.constant true
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17,
      %18, %19, %20, %21, %22, %23, %24, %25, %narrow
      : index, index, index, index, index, index, index, index, index, index, index, index,
      index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i8
}
