// Reduced from generated programs on which a rule once broke a law. Each must be
// proved, settle in one run and, with the default goal, move no more bytes.

// RUN: kerf-opt %s --kerf-simplify -o %t.mlir 2>&1 | count 0
// RUN: kerf-opt %t.mlir --kerf-simplify | diff %t.mlir -
// RUN: kerf-opt %s --kerf-simplify=goal=ops -o %t.ops.mlir 2>&1 | count 0
// RUN: kerf-opt %t.ops.mlir --kerf-simplify=goal=ops | diff %t.ops.mlir -
// RUN: %if validator %{ kerf-tv %s %t.mlir && kerf-tv %s %t.ops.mlir %}
// RUN: rm -rf %t && split-file %s %t
// RUN: %python %kerf_source/scripts/check_bytes.py %t | FileCheck %s
// CHECK: 0 with more, 0 broken, 0 without figures

//--- flatten-sees-part-as-source.mlir
func.func @part_as_source(%x: tensor<1xf32>, %t: tensor<5x5x3xf32>) -> tensor<5x5x3xf32> {
  %plane = tensor.extract_slice %t[0, 0, 2] [5, 5, 1] [1, 1, 1] : tensor<5x5x3xf32> to tensor<5x5x1xf32>
  %row = tensor.extract_slice %plane[0, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<5x5x1xf32> to tensor<5xf32>
  %a = tensor.insert_slice %x into %row[3] [1] [1] : tensor<1xf32> into tensor<5xf32>
  %b = tensor.insert_slice %a into %plane[0, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<5xf32> into tensor<5x5x1xf32>
  %r = tensor.insert_slice %b into %t[0, 0, 2] [5, 5, 1] [1, 1, 1] : tensor<5x5x1xf32> into tensor<5x5x3xf32>
  return %r : tensor<5x5x3xf32>
}

//--- element-written-to-rank-0.mlir
func.func @element_in_rank_0(%v: f32, %y: tensor<f32>, %t: tensor<f32>) -> tensor<f32> {
  %e = tensor.extract_slice %t[] [] [] : tensor<f32> to tensor<f32>
  %a = tensor.insert %v into %e[] : tensor<f32>
  %b = tensor.insert_slice %y into %t[] [] [] : tensor<f32> into tensor<f32>
  %r = tensor.insert_slice %a into %b[] [] [] : tensor<f32> into tensor<f32>
  return %r : tensor<f32>
}

//--- repaired-write-races.mlir
func.func @repaired_write_races(%t: tensor<6xf32>, %x: tensor<1xf32>, %at: index) -> tensor<6xf32> {
  %r:2 = scf.forall (%i) = (0) to (6) step (2) shared_outs(%a = %t, %b = %t) -> (tensor<6xf32>, tensor<6xf32>) {
    %e = tensor.extract_slice %a[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %w = tensor.insert_slice %x into %e[%at] [1] [1] : tensor<1xf32> into tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %a[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %e into %b[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    }
  }
  return %r#1 : tensor<6xf32>
}

//--- destination-of-another-encoding.mlir
func.func @destination_of_another_encoding(%v: f32, %u: tensor<4xf32>, %t: tensor<6xf32, "b">) -> tensor<6xf32, "b"> {
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %f into %t[1] [4] [1] : tensor<4xf32> into tensor<6xf32, "b">
  return %r : tensor<6xf32, "b">
}

//--- producer-covers-destination.mlir
func.func @producer_covers_destination(%v: f32, %u: tensor<2xf32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %f into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- producer-inside-earlier-write.mlir
func.func @producer_inside_earlier_write(%v: f32, %x: tensor<4xf32>, %u: tensor<2xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.insert_slice %x into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %f = linalg.fill ins(%v : f32) outs(%u : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %f into %a[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

//--- two-slices-of-one-tile.mlir
func.func @two_slices_of_one_tile(%t: tensor<4xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %b = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = linalg.add ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- insert-ties-a-branch.mlir
func.func @insert_ties_a_branch(%x: tensor<9xf32>, %c: i1, %t: tensor<10xf32>) -> tensor<10xf32> {
  %e = tensor.extract_slice %t[1] [9] [1] : tensor<10xf32> to tensor<9xf32>
  %y = scf.if %c -> tensor<9xf32> {
    %w = tensor.insert_slice %x into %e[0] [9] [1] : tensor<9xf32> into tensor<9xf32>
    scf.yield %w : tensor<9xf32>
  } else {
    scf.yield %e : tensor<9xf32>
  }
  %r = tensor.insert_slice %y into %t[1] [9] [1] : tensor<9xf32> into tensor<10xf32>
  return %r : tensor<10xf32>
}

//--- unit-dimension-keeps-its-stride.mlir
func.func @unit_dimension_keeps_its_stride(%t: tensor<1x4xf32>, %x: tensor<1x6xf32>) -> tensor<1x4xf32> {
  %e = tensor.extract_slice %x[0, 0] [1, 4] [1, 1] : tensor<1x6xf32> to tensor<1x4xf32>
  %r = tensor.insert_slice %e into %t[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

//--- cast-outlives-write.mlir
func.func @cast_outlives_write(%x: tensor<11xf32>, %t: tensor<11xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c = tensor.cast %t : tensor<11xf32> to tensor<?xf32>
  %y = linalg.add ins(%c, %x : tensor<?xf32>, tensor<11xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %c, %y : tensor<?xf32>, tensor<?xf32>
}

//--- cast-outlives-insert.mlir
func.func @cast_outlives_insert(%t: tensor<?xf32>, %x: tensor<2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %e = tensor.extract_slice %t[0] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %w = tensor.insert_slice %x into %e[2] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %r = tensor.insert_slice %w into %t[0] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
  return %w, %r : tensor<?xf32>, tensor<?xf32>
}

//--- hoisted-read-is-scratch.mlir
func.func @hoisted_read_is_scratch(%t: tensor<12xf32>, %x: tensor<1xf32>, %n: index) -> tensor<12xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> (tensor<12xf32>) {
    %e = tensor.extract_slice %a[0] [6] [1] : tensor<12xf32> to tensor<6xf32>
    %w = tensor.insert_slice %x into %e[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
    %b = tensor.insert_slice %w into %a[6] [6] [1] : tensor<6xf32> into tensor<12xf32>
    scf.yield %b : tensor<12xf32>
  }
  return %r : tensor<12xf32>
}

//--- unused-padding-is-poison.mlir
func.func @unused_padding_is_poison(%x: tensor<?xf32>, %e: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %v = tensor.extract %x[%c0] : tensor<?xf32>
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.pad %y low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- unit-slice-of-rank-0.mlir
func.func @unit_slice_of_rank_0(%x: tensor<5x1xf32>) -> tensor<1x1xf32> {
  %a = tensor.expand_shape %x [[0], [1, 2]] output_shape [5, 1, 1] : tensor<5x1xf32> into tensor<5x1x1xf32>
  %b = tensor.extract_slice %a[1, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<5x1x1xf32> to tensor<1x1x1xf32>
  %r = tensor.extract_slice %b[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xf32> to tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

//--- one-element-keeps-a-stride.mlir
func.func @one_element_keeps_a_stride(%x: tensor<5x3xf32>) -> tensor<1xf32> {
  %row = tensor.extract_slice %x[0, 0] [1, 3] [1, 1] : tensor<5x3xf32> to tensor<3xf32>
  %r = tensor.extract_slice %row[0] [1] [1] : tensor<3xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}

//--- unit-dimension-changes-sides.mlir
func.func @unit_dimension_changes_sides(%n: index, %t: tensor<1x?x1xf32>, %x: tensor<1x?xf32>) -> tensor<?x1xf32> {
  %w = tensor.insert_slice %x into %t[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<1x?x1xf32>
  %r = tensor.extract_slice %w[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> to tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

//--- full-span-of-a-pair.mlir
func.func @full_span_of_a_pair(%at: index, %x: tensor<6xf32>, %t: tensor<6xf32>, %n: index) -> (tensor<6xf32>, tensor<6xf32>) {
  %r:2 = scf.forall (%i) in (%n) shared_outs(%a = %t, %b = %x) -> (tensor<6xf32>, tensor<6xf32>) {
    %e = tensor.extract_slice %a[%at] [6] [1] : tensor<6xf32> to tensor<6xf32>
    %y = linalg.exp ins(%x : tensor<6xf32>) outs(%e : tensor<6xf32>) -> tensor<6xf32>
    %one = tensor.extract_slice %x[0] [1] [1] : tensor<6xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %a[%at] [6] [1] : tensor<6xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %one into %b[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xf32>
}

//--- one-trip-updates-through-a-branch.mlir
func.func @one_trip_updates_through_a_branch(%c: i1, %x: tensor<1xf32>, %t: tensor<12xf32>) -> tensor<12xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> (tensor<12xf32>) {
    %e = tensor.extract_slice %o[0] [3] [1] : tensor<12xf32> to tensor<3xf32>
    %a = tensor.insert_slice %x into %e[0] [1] [1] : tensor<1xf32> into tensor<3xf32>
    %y = scf.if %c -> tensor<3xf32> {
      %b = tensor.insert_slice %x into %a[1] [1] [1] : tensor<1xf32> into tensor<3xf32>
      scf.yield %b : tensor<3xf32>
    } else {
      scf.yield %a : tensor<3xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[0] [3] [1] : tensor<3xf32> into tensor<12xf32>
    }
  }
  return %r : tensor<12xf32>
}

//--- pad-of-a-dynamic-unit-dimension.mlir
func.func @pad_of_a_dynamic_unit_dimension(%arg0: tensor<f32>) -> tensor<1x?xf32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c0, %c1) : tensor<1x?x?x1xf32>
  %c2_0 = arith.constant 2 : index
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %0 low[0, 1, 1, 1] high[0, 2, 2, %c2_0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } : tensor<1x?x?x1xf32> to tensor<1x?x4x?xf32>
  %extracted_slice = tensor.extract_slice %padded[0, 1, 1, 1] [1, %c2, 1, 1] [1, 1, 1, 1] : tensor<1x?x4x?xf32> to tensor<?xf32>
  %inserted_slice = tensor.insert_slice %arg0 into %extracted_slice[0] [1] [1] : tensor<f32> into tensor<?xf32>
  %inserted_slice_1 = tensor.insert_slice %inserted_slice into %padded[0, 1, 1, 1] [1, %c2_0, 1, 1] [1, 1, 1, 1] : tensor<?xf32> into tensor<1x?x4x?xf32>
  %extracted_slice_2 = tensor.extract_slice %inserted_slice_1[0, 2, 1, 1] [1, 1, %c1, 1] [1, 1, 1, 1] : tensor<1x?x4x?xf32> to tensor<1x?xf32>
  return %extracted_slice_2 : tensor<1x?xf32>
}

//--- size-computed-after-its-producer.mlir
func.func @size_computed_after_its_producer(%arg0: index, %arg1: tensor<2x1xi32>, %arg2: tensor<2x2xi32>, %arg3: tensor<?x1xi32>, %arg4: tensor<2x?xi32>) -> tensor<?xi32> {
  %0 = affine.min affine_map<()[s0] -> (s0, 2)>()[%arg0]
  %c1 = arith.constant 1 : index
  %cast = tensor.cast %arg4 : tensor<2x?xi32> to tensor<2x2xi32>
  %concat = tensor.concat dim(1) %arg3, %arg1 : (tensor<?x1xi32>, tensor<2x1xi32>) -> tensor<?x?xi32>
  %1 = linalg.add ins(%concat, %concat : tensor<?x?xi32>, tensor<?x?xi32>) outs(%arg2 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %inserted_slice = tensor.insert_slice %1 into %cast[0, 0] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<2x2xi32>
  %2 = arith.maxsi %0, %c1 : index
  %3 = affine.apply affine_map<(d0) -> (d0 - 2)>(%0)
  %extracted_slice = tensor.extract_slice %inserted_slice[0, %3] [1, %2] [1, 1] : tensor<2x2xi32> to tensor<?xi32>
  return %extracted_slice : tensor<?xi32>
}

//--- users-in-two-branches.mlir
func.func @users_in_two_branches(%arg0: tensor<f32, "a">, %arg1: tensor<f32, "a">, %arg2: i1) -> tensor<f32, "a"> {
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[] [] [] : tensor<f32, "a"> into tensor<f32, "a">
  %extracted_slice = tensor.extract_slice %inserted_slice[] [] [] : tensor<f32, "a"> to tensor<f32, "a">
  %0 = scf.if %arg2 -> (tensor<f32, "a">) {
    %inserted_slice_1 = tensor.insert_slice %extracted_slice into %extracted_slice[] [] [] : tensor<f32, "a"> into tensor<f32, "a">
    scf.yield %inserted_slice_1 : tensor<f32, "a">
  } else {
    %extracted_slice_1 = tensor.extract_slice %extracted_slice[] [] [] : tensor<f32, "a"> to tensor<f32, "a">
    %inserted_slice_2 = tensor.insert_slice %extracted_slice_1 into %extracted_slice[] [] [] : tensor<f32, "a"> into tensor<f32, "a">
    scf.yield %inserted_slice_2 : tensor<f32, "a">
  }
  %inserted_slice_0 = tensor.insert_slice %0 into %inserted_slice[] [] [] : tensor<f32, "a"> into tensor<f32, "a">
  return %inserted_slice_0 : tensor<f32, "a">
}
