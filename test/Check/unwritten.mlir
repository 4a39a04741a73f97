// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics -o /dev/null

func.func @remainder(%v: tensor<4xf32>, %rest: tensor<2xf32>) -> (tensor<10xf32>, tensor<8xf32>, tensor<10xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  // expected-note @below {{the tensor is created here}}
  %empty = tensor.empty() : tensor<10xf32>
  // Its users fill the remainder in, or leave it out.
  %main = scf.for %i = %c0 to %c8 step %c4 iter_args(%t = %empty) -> tensor<10xf32> {
    %w = tensor.insert_slice %v into %t[%i] [4] [1] : tensor<4xf32> into tensor<10xf32>
    scf.yield %w : tensor<10xf32>
  }
  %peeled = tensor.insert_slice %rest into %main[8] [2] [1] : tensor<2xf32> into tensor<10xf32>
  %front = tensor.extract_slice %main[0] [8] [1] : tensor<10xf32> to tensor<8xf32>
  // expected-warning @below {{'scf.for' leaves part of a 'tensor.empty' unwritten: no iteration writes element [8]}}
  %short = scf.for %i = %c0 to %c8 step %c4 iter_args(%t = %empty) -> tensor<10xf32> {
    %w = tensor.insert_slice %v into %t[%i] [4] [1] : tensor<4xf32> into tensor<10xf32>
    scf.yield %w : tensor<10xf32>
  }
  // expected-note @below {{the element is used here}}
  return %peeled, %front, %short : tensor<10xf32>, tensor<8xf32>, tensor<10xf32>
}

// -----

func.func @gap_in_each_tile(%v: f32) -> tensor<4x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-note @below {{the tensor is created here}}
  %empty = tensor.empty() : tensor<4x8xf32>
  // expected-warning @below {{no iteration writes element [0, 3]}}
  %r = scf.forall (%i, %j) = (0, 0) to (4, 8) step (1, 4) shared_outs(%o = %empty) -> tensor<4x8xf32> {
    %tile = tensor.extract_slice %o[%i, %j] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
    %filled = scf.for %k = %c0 to %c3 step %c1 iter_args(%t = %tile) -> tensor<4xf32> {
      %w = tensor.insert %v into %t[%k] : tensor<4xf32>
      scf.yield %w : tensor<4xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %o[%i, %j] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
    }
  }
  // expected-note @below {{the element is used here}}
  return %r : tensor<4x8xf32>
}

// -----

func.func @dynamic(%v: tensor<4xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = scf.forall (%i) = (0) to (%m) step (4) shared_outs(%o = %empty) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
