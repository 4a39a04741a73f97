// RUN: kerf-opt %s --transform-interpreter --verify-diagnostics -o /dev/null
// RUN: kerf-opt %s --canonicalize | FileCheck %s

// expected-remark @below {{went on}}
func.func @last_tile(%x: tensor<10xf32>, %any: tensor<?xf32>) {
  // expected-note @below {{i is the induction variable}}
  affine.for %i = 0 to 10 step 4 {
    // expected-warning @below {{is not proved safe}}
    // expected-remark @below {{slices: 0 proved safe, 1 not proved, 0 wrong}}
    %a = tensor.extract_slice %any[%i] [4] [1] {doubtful} : tensor<?xf32> to tensor<4xf32>
    // expected-error @below {{at i = 8, dimension 0 reads up to 11 of 10}}
    %b = tensor.extract_slice %x[%i] [4] [1] {wrong} : tensor<10xf32> to tensor<4xf32>
  }
  return
}

// A check has no result, but is not dead code.
// CHECK-COUNT-2: transform.kerf.check
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %doubtful = transform.structured.match attributes {doubtful} in %root : (!transform.any_op) -> !transform.any_op
    transform.kerf.check %doubtful {strict} : !transform.any_op

    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %function : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      transform.kerf.check %same : !transform.any_op
    }
    transform.debug.emit_remark_at %function, "went on" : !transform.any_op

    // A single op is checked under the loops around it.
    %wrong = transform.structured.match attributes {wrong} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{found by this check}}
    transform.kerf.check %wrong : !transform.any_op
    transform.yield
  }
}
