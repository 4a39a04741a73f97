// RUN: kerf-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

func.func @f(%t: tensor<8xf32>) -> tensor<2x4xf32> {
  // expected-remark @below {{origin}}
  %a = arith.negf %t : tensor<8xf32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  return %b : tensor<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @origin(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["tensor.expand_shape"] : !transform.any_op
    %origin = transform.kerf.get_origin %op : (!transform.any_op) -> !transform.any_op
    transform.yield %origin : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %origins = transform.collect_matching @origin in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %origins, "origin" : !transform.any_op
    transform.yield
  }
}
