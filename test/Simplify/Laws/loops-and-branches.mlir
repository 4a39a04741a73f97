// Updates in loops and branches.
// RUN: bash %S/Inputs/keeps-laws.sh %s %t %python %kerf_source %if validator %{ kerf-tv %}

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
