// Each of these has a right rewrite that one-shot bufferization would miscompile or refuse.

// RUN: kerf-fuzz %s --check-compiled --passes=kerf-simplify --passes='kerf-simplify{goal=ops}' \
// RUN:   --passes=kerf-canonicalize --check-loss=false

// With a second reader of %t, the row would be written to a new buffer without the other rows.
// input: 2x3,_,3,0
// input: 2x3,_,3,1
func.func @f(%t: tensor<2x3xi32>, %v: vector<3xi32>, %row: tensor<3xi32>, %c: i1) -> tensor<2x3xi32> {
  %c0 = arith.constant 0 : index
  %first = vector.transfer_write %v, %t[%c0, %c0] : vector<3xi32>, tensor<2x3xi32>
  %second = tensor.insert_slice %row into %first[0, 0] [1, 3] [1, 1] : tensor<3xi32> into tensor<2x3xi32>
  %r = arith.select %c, %first, %second : tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// If the switch yielded %y itself, the last insert would write over it.
// input: 2,2,_,0
func.func @f(%t: tensor<2xf32>, %u: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %e = tensor.empty() : tensor<2xf32>
  %y = linalg.negf ins(%u : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.index_switch %i -> tensor<2xf32>
  case 0 {
    %whole = tensor.insert_slice %y into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    scf.yield %whole : tensor<2xf32>
  }
  default {
    scf.yield %t : tensor<2xf32>
  }
  %new = tensor.insert %x into %y[%i] : tensor<2xf32>
  return %r, %new : tensor<2xf32>, tensor<2xf32>
}

// -----

// If %part were taken from %t, %view would be copied for the insert, ahead of the assertion.
// input: 8,1,1
// input: 8,7,0
func.func @f(%t: tensor<8xi32>, %i: index, %ok: i1) -> tensor<4xi32> {
  %view = tensor.extract_slice %t[%i] [4] [1] : tensor<8xi32> to tensor<4xi32>
  cf.assert %ok, "i is in bounds"
  %part = tensor.extract_slice %view[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = tensor.insert_slice %part into %view[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// Neither destination may become static or constant, or what the writes leave would be lost.
// input: 2x2,_,0
func.func @f(%t: tensor<2x2xi32>, %v: vector<2xi32>, %n: index) -> (tensor<2x2xi32>, tensor<?x2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %cast = tensor.cast %t : tensor<2x2xi32> to tensor<?x2xi32>
  %row = vector.transfer_write %v, %cast[%c0, %c0] : vector<2xi32>, tensor<?x2xi32>
  %ones = tensor.splat %one : tensor<2xi32>
  %mask = vector.create_mask %n : vector<2xi1>
  %masked = vector.transfer_write %v, %ones[%c0], %mask : vector<2xi32>, tensor<2xi32>
  return %t, %row, %masked : tensor<2x2xi32>, tensor<?x2xi32>, tensor<2xi32>
}

// -----

// Bufferization would refuse a branch that yields %copy itself.
// input: 2,0
func.func @f(%t: tensor<2xi32>, %c: i1) -> tensor<2xi32> {
  %r = scf.if %c -> tensor<2xi32> {
    scf.yield %t : tensor<2xi32>
  } else {
    %e = tensor.empty() : tensor<2xi32>
    %copy = bufferization.materialize_in_destination %t in %e : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %whole = tensor.insert_slice %copy into %t[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    scf.yield %whole : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

// -----

// With %u in place of %whole, the last insert would write over the first result.
// input: 2,2,_,0
func.func @f(%t: tensor<2xf32>, %u: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %whole = tensor.insert_slice %u into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  %same = scf.index_switch %i -> tensor<2xf32>
  default {
    scf.yield %u : tensor<2xf32>
  }
  %new = tensor.insert %x into %same[%i] : tensor<2xf32>
  return %whole, %new : tensor<2xf32>, tensor<2xf32>
}

// -----

// As one parallel insert, the reversal would copy a box onto itself.
// input: 2x4
func.func @f(%t: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2x4xf32> {
    %row = tensor.extract_slice %out[%i, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
    %reversed = tensor.insert_slice %row into %row[3] [4] [-1] : tensor<4xf32> into tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %reversed into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x4xf32>
    }
  }
  return %r : tensor<2x4xf32>
}

// -----

// If the second insert took %old itself, it would read what the first has written.
// input: 4,4,2
func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %new: tensor<2xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%a = %t, %b = %u) -> (tensor<4xi32>, tensor<4xi32>) {
    %old = tensor.extract_slice %a[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %slot = tensor.extract_slice %b[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %saved = tensor.insert_slice %old into %slot[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %a[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
      tensor.parallel_insert_slice %saved into %b[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
