// RUN: kerf-opt %s --kerf-check=strict --split-input-file --verify-diagnostics -o /dev/null

// expected-remark @below {{slices: 9 proved safe, 0 not proved, 0 wrong}}
module {
func.func @interleaved(%v: tensor<5xf32>, %d: tensor<20xf32>) -> tensor<20xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %d) -> tensor<20xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i] [5] [4] : tensor<5xf32> into tensor<20xf32>
    }
  }
  return %r : tensor<20xf32>
}

func.func @delinearized(%v: tensor<2x3xf32>, %d: tensor<8x15xf32>) -> tensor<8x15xf32> {
  %r = scf.forall (%t) in (20) shared_outs(%o = %d) -> tensor<8x15xf32> {
    %at:2 = affine.delinearize_index %t into (4, 5) : index, index
    %i = affine.apply affine_map<(i) -> (2 * i)>(%at#0)
    %j = affine.apply affine_map<(j) -> (3 * j)>(%at#1)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i, %j] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x15xf32>
    }
  }
  return %r : tensor<8x15xf32>
}

func.func @divided(%v: tensor<f32>, %d: tensor<100x300xf32>) -> tensor<100x300xf32> {
  %c300 = arith.constant 300 : index
  %r = scf.forall (%t) in (30000) shared_outs(%o = %d) -> tensor<100x300xf32> {
    %i = arith.divui %t, %c300 : index
    %j = arith.remui %t, %c300 : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %o[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<100x300xf32>
    }
  }
  return %r : tensor<100x300xf32>
}

func.func @clamped(%d: tensor<?xf32>, %tile: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %d, %c0 : tensor<?xf32>
  %a = scf.forall (%i) = (0) to (%n) step (8) shared_outs(%o = %d) -> tensor<?xf32> {
    %size = affine.min affine_map<(i)[n] -> (n - i, 8)>(%i)[%n]
    %old = tensor.extract_slice %o[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %new = arith.negf %old : tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %o[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  %b = scf.forall (%i) = (0) to (%n) step (%tile) shared_outs(%o = %a) -> tensor<?xf32> {
    %size = affine.min affine_map<(i)[n, t] -> (n - i, t)>(%i)[%n, %tile]
    %old = tensor.extract_slice %o[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %old into %o[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %b : tensor<?xf32>
}

func.func @guarded(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %fits = arith.cmpi sge, %n, %c4 : index
  scf.if %fits {
    %a = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  }
  cf.assert %fits, "too short"
  %b = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return
}
}

// -----

// expected-remark @below {{slices: 0 proved safe, 4 not proved, 1 wrong}}
module {
func.func @doubts(%x: tensor<?xf32>, %d: tensor<8xf32>, %v: tensor<2xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  // expected-warning @below {{'tensor.extract_slice' is not proved safe: dimension 0 may be out of bounds}}
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  // expected-warning @below {{dimension 0 of the source may have another size}}
  %b = tensor.insert_slice %x into %d[0] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  %stride = affine.apply affine_map<()[n] -> (n mod 2)>()[%n]
  // expected-warning @below {{dimension 0 may have stride 0}}
  %c = tensor.insert_slice %v into %d[0] [2] [%stride] : tensor<2xf32> into tensor<8xf32>
  %e = scf.forall (%i) in (%n) shared_outs(%o = %d) -> tensor<8xf32> {
    scf.forall.in_parallel {
      // expected-warning @below {{it may race with another iteration}}
      tensor.parallel_insert_slice %v into %o[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  // expected-error @below {{is out of bounds}}
  %f = tensor.extract_slice %d[%c9] [1] [1] : tensor<8xf32> to tensor<1xf32>
  return
}
}

// -----

// expected-remark @below {{slices: 1 proved safe, 0 not proved, 0 wrong; accesses: 2 proved safe, 2 not proved, 0 wrong; skipped: 1 'memref.view', 1 'memref.cast', 1 'scf.forall', 2 'memref.dealloc'}}
module {
func.func @buffers(%i: index, %mask: vector<4xi1>, %z: f32) {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<64xi8>
  %other = memref.alloca() : memref<4xf32>
  // expected-note @below {{the first skipped 'memref.view' is here}}
  %m = memref.view %bytes[%i][] : memref<64xi8> to memref<8xf32>
  %half = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %any = memref.cast %half : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32, strided<[?], offset: ?>>
  // expected-note @below {{the first skipped 'memref.cast' is here}}
  %dense = memref.cast %any : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
  memref.copy %dense, %other : memref<4xf32> to memref<4xf32>
  // expected-note @below {{the first skipped 'scf.forall' is here}}
  scf.forall (%k) in (8) {
    memref.store %z, %m[%k] : memref<8xf32>
  }
  %a = vector.transfer_read %m[%c0], %z, %mask {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  // expected-warning @below {{'vector.transfer_read' is not proved safe: its vector is scalable}}
  %b = vector.transfer_read %m[%c0], %z {in_bounds = [true]} : memref<8xf32>, vector<[4]xf32>
  // expected-warning @below {{'memref.load' is not proved safe: dimension 0 may be out of bounds}}
  %c = memref.load %m[%i] : memref<8xf32>
  // expected-note @below {{the first skipped 'memref.dealloc' is here}}
  memref.dealloc %bytes : memref<64xi8>
  memref.dealloc %bytes : memref<64xi8>
  return
}
}
