// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics -o /dev/null

func.func @missing_clamp(%x: tensor<100xf32>) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  // expected-note @below {{i is the induction variable of this loop}}
  scf.for %i = %c0 to %c100 step %c32 {
    // expected-error @below {{'tensor.extract_slice' is out of bounds: at i = 96, dimension 0 reads up to 127 of 100}}
    %wrong = tensor.extract_slice %x[%i] [32] [1] : tensor<100xf32> to tensor<32xf32>
    %size = affine.min affine_map<(i) -> (100 - i, 32)>(%i)
    %right = tensor.extract_slice %x[%i] [%size] [1] : tensor<100xf32> to tensor<?xf32>
  }
  return
}

// -----

// The witness is the first iteration that goes wrong.
func.func @two_loops(%x: tensor<3x10xf32>, %v: tensor<2xf32>) -> tensor<3x10xf32> {
  // expected-note @below {{i is induction variable 1 of this loop}}
  %r = scf.forall (%row, %i) = (0, 0) to (3, 10) step (1, 6) shared_outs(%o = %x) -> tensor<3x10xf32> {
    // expected-note @below {{j is the induction variable of this loop}}
    affine.for %j = 0 to 6 {
      %at = arith.addi %i, %j : index
      // expected-error @below {{at i = 6, j = 3, dimension 1 writes up to 10 of 10}}
      %w = tensor.insert_slice %v into %x[%row, %at] [1, 2] [1, 1] : tensor<2xf32> into tensor<3x10xf32>
    }
  }
  return %r : tensor<3x10xf32>
}

// -----

func.func @strides(%x: tensor<8xf32>) {
  %huge = arith.constant 4611686018427387904 : index
  // expected-note @below {{row is the induction variable of this loop}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 3>,
                   staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
  ^bb0(%i: index loc("row")):
    // expected-error @below {{at row = 3, dimension 0 reads down to -1}}
    %a = tensor.extract_slice %x[%i] [3] [-2] : tensor<8xf32> to tensor<3xf32>
    %b = tensor.extract_slice %x[%i] [4] [-1] : tensor<8xf32> to tensor<4xf32>
    %c = tensor.extract_slice %x[%i] [40] [0] : tensor<8xf32> to tensor<40xf32>
    scf.forall.in_parallel {}
  }) : () -> ()
  // expected-error @below {{dimension 0 reads up to 4611686018427387904 of 8}}
  %d = tensor.extract_slice %x[0] [5] [%huge] : tensor<8xf32> to tensor<5xf32>
  return
}

// -----

// expected-note @below {{taking size 0 of this tensor to be 1; no other avoids the fault}}
func.func @wrong_for_every_size(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  // expected-note @below {{i is the induction variable}}
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    // expected-error @below {{at i = 0, dimension 0 reads up to 1 of 1}}
    %shifted = tensor.extract_slice %x[%next] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    // Right if 4 divides the size.
    %unclamped = tensor.extract_slice %x[%i] [4] [1] : tensor<?xf32> to tensor<4xf32>
  }
  return
}

// -----

// expected-note @below {{taking this value to be 1}}
func.func @wrong_for_every_offset(%x: tensor<4xf32>, %at: index) {
  // expected-error @below {{dimension 0 reads up to 5 of 4}}
  %a = tensor.extract_slice %x[%at] [5] [1] : tensor<4xf32> to tensor<5xf32>
  %b = tensor.extract_slice %x[%at] [4] [1] : tensor<4xf32> to tensor<4xf32>
  return
}

// -----

func.func @iteration_may_not_run(%x: tensor<100xf32>, %n: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  scf.for %i = %c0 to %n step %c32 {
    %a = tensor.extract_slice %x[%i] [32] [1] : tensor<100xf32> to tensor<32xf32>
  }
  scf.for %i = %c0 to %c100 step %step {
    %b = tensor.extract_slice %x[%i] [32] [1] : tensor<100xf32> to tensor<32xf32>
  }
  scf.for %i = %c100 to %c32 step %c32 {
    %c = tensor.extract_slice %x[%c100] [32] [1] : tensor<100xf32> to tensor<32xf32>
  }
  return
}

// -----

func.func @product_of_variables(%x: tensor<9xf32>) {
  // expected-note @below {{i is induction variable 0}}
  // expected-note @below {{j is induction variable 1}}
  scf.forall (%i, %j) in (4, 4) {
    %at = arith.muli %i, %j : index
    // expected-error @below {{at i = 3, j = 3, dimension 0 reads up to 9 of 9}}
    %a = tensor.extract_slice %x[%at] [1] [1] : tensor<9xf32> to tensor<1xf32>
  }
  return
}

// -----

func.func @empty_slices(%x: tensor<5xf32>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %at_end = tensor.extract_slice %x[%c5] [%c0] [1] : tensor<5xf32> to tensor<?xf32>
  // expected-error @below {{dimension 0 is empty but starts at 6 of 5}}
  %beyond = tensor.extract_slice %x[%c6] [%c0] [1] : tensor<5xf32> to tensor<?xf32>
  // expected-note @below {{i is the induction variable}}
  scf.forall (%thread) in (4) {
    %at = affine.apply affine_map<(t) -> (2 * t)>(%thread)
    %left = affine.min affine_map<(t) -> (5 - 2 * t, 2)>(%thread)
    %size = arith.maxsi %left, %c0 : index
    // expected-warning @below {{has an empty tile beyond the end: at i = 3, dimension 0 starts at 6 of 5}}
    %tile = tensor.extract_slice %x[%at] [%size] [1] : tensor<5xf32> to tensor<?xf32>
  }
  return
}
