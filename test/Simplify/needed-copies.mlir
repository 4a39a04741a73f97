// Each of these has an op that looks idle, and without which one-shot bufferization miscompiles.
// Upstream's folders drop such ops, so the canonicalizer is not run here.

// RUN: kerf-fuzz %s --check-compiled --passes=kerf-simplify --passes='kerf-simplify{goal=ops}' --check-loss=false

// Without the concat, the write would go to a view whose elements are one.
// input: 5,_
func.func @f(%t: tensor<5xf32>, %x: f32) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %same = tensor.extract_slice %t[0] [3] [0] : tensor<5xf32> to tensor<3xf32>
  %own = tensor.concat dim(0) %same : (tensor<3xf32>) -> tensor<3xf32>
  %r = tensor.insert %x into %own[%c0] : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// %u has another reader, so a write to it would get a new buffer without the other rows.
// input: 2x3,2x3,_
func.func @f(%t: tensor<2x3xi32>, %u: tensor<2x3xi32>, %v: vector<3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %copy = tensor.insert_slice %u into %t[0, 0] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<2x3xi32>
  %r = vector.transfer_write %v, %copy[%c0, %c0] {in_bounds = [true]} : vector<3xi32>, tensor<2x3xi32>
  return %r, %u : tensor<2x3xi32>, tensor<2x3xi32>
}
