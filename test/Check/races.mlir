// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics \
// RUN:   --allow-unregistered-dialect -o /dev/null

func.func @overlapping_tiles(%v: tensor<4x4xf32>, %d: tensor<?x10xf32>, %n: index) -> tensor<?x10xf32> {
  // expected-note @below {{the iterations are of this loop}}
  %r = scf.forall (%i, %j) = (0, 0) to (%n, 8) step (4, 2) shared_outs(%o = %d) -> tensor<?x10xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{is in a race: iterations (0, 0) and (0, 2) both write element [0, 2]}}
      tensor.parallel_insert_slice %v into %o[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<?x10xf32>
    }
  }
  return %r : tensor<?x10xf32>
}

// -----

func.func @one_iteration(%v: tensor<3xf32>, %d: tensor<20xf32>) -> tensor<20xf32> {
  %r = scf.forall (%i) = (0) to (20) step (10) shared_outs(%o = %d) -> tensor<20xf32> {
    %j = affine.apply affine_map<(i) -> (i + 8)>(%i)
    scf.forall.in_parallel {
      // expected-note @below {{the other write is here}}
      tensor.parallel_insert_slice %v into %o[%i] [3] [2] : tensor<3xf32> into tensor<20xf32>
      // expected-error @below {{overlaps another insert: iteration (0) writes element [2] twice}}
      tensor.parallel_insert_slice %v into %o[%j] [3] [-3] : tensor<3xf32> into tensor<20xf32>
    }
  }
  return %r : tensor<20xf32>
}

// -----

func.func @two_inserts(%v: tensor<1xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @below {{the iterations are of this loop}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<8xf32> {
    %j = affine.apply affine_map<(i) -> (i + 3)>(%i)
    scf.forall.in_parallel {
      // expected-error @below {{iterations (3) and (0) both write element [3]}}
      tensor.parallel_insert_slice %v into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      // expected-note @below {{iteration (0) writes it here}}
      tensor.parallel_insert_slice %v into %o[%j] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// -----

func.func @at_one_outer_iteration(%v: tensor<2xf32>, %d: tensor<16xf32>) {
  // expected-note @below {{i is the induction variable}}
  affine.for %outer = 0 to 3 {
    %pitch = affine.apply affine_map<(i) -> (3 - i)>(%outer)
    // expected-note @below {{the iterations are of this loop}}
    %r = scf.forall (%t) in (4) shared_outs(%o = %d) -> tensor<16xf32> {
      %at = arith.muli %t, %pitch : index
      scf.forall.in_parallel {
        // expected-error @below {{at i = 2, iterations (0) and (1) both write element [1]}}
        tensor.parallel_insert_slice %v into %o[%at] [2] [1] : tensor<2xf32> into tensor<16xf32>
      }
    }
  }
  return
}

// -----

// There may be one iteration, or the offsets may all differ.
func.func @not_certain(%v: tensor<2xf32>, %d: tensor<8xf32>, %n: index, %table: tensor<4xindex>) {
  %a = scf.forall (%i) in (%n) shared_outs(%o = %d) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  %b = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<8xf32> {
    %at = tensor.extract %table[%i] : tensor<4xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return
}

// -----

func.func @reads(%d: tensor<4x4xf32>, %v: tensor<4xf32>, %zero: f32) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  // expected-note @below {{the iterations are of this loop}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x4xf32> {
    // expected-error @below {{'tensor.extract' is in a race: iteration (1) reads element [0, 1], which iteration (0) writes}}
    %element = tensor.extract %o[%c0, %i] : tensor<4x4xf32>
    // expected-error @below {{'arith.negf' is in a race: iteration (0) reads element [1, 0]}}
    %all = arith.negf %o : tensor<4x4xf32>
    // expected-error @below {{'tensor.extract_slice' is in a race: iteration (0) reads element [1, 0]}}
    %column = tensor.extract_slice %o[0, %i] [4, 1] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
    "some.use"(%column) : (tensor<4xf32>) -> ()
    affine.for %k = 2 to 4 {
      // expected-error @below {{'vector.transfer_read' is in a race: iteration (0) reads element [2, 0]}}
      %lanes = vector.transfer_read %o[%k, %c0], %zero : tensor<4x4xf32>, vector<4xf32>
    }
    scf.forall.in_parallel {
      // expected-note @below {{writes it here}}
      tensor.parallel_insert_slice %v into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
    }
  }
  return %r : tensor<4x4xf32>
}

// -----

func.func @not_reads(%d: tensor<4x4xf32>, %zero: f32) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<4x4xf32> {
    %size = tensor.dim %o, %c0 : tensor<4x4xf32>
    %column = tensor.extract_slice %o[0, 1] [4, 1] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
    %own = tensor.extract %column[%i] : tensor<4xf32>
    %v = linalg.fill ins(%own : f32) outs(%column : tensor<4xf32>) -> tensor<4xf32>
    %is_first = arith.cmpi eq, %i, %c0 : index
    scf.if %is_first {
      %corner = tensor.extract %o[%c0, %c0] : tensor<4x4xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
    }
  }
  return %r : tensor<4x4xf32>
}
