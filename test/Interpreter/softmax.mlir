// A softmax has the bits of its decomposition, and of its bufferized form.
// RUN: mlir-opt %s --transform-interpreter -o %t.parts
// RUN: not grep '= linalg.softmax' %t.parts
// RUN: sed '/^module attributes/,$d' %s > %t.whole
// RUN: mlir-opt %t.whole --one-shot-bufferize=bufferize-function-boundaries -o %t.buffers
// RUN: for form in parts whole buffers; do \
// RUN:   kerf-run %t.$form --function=columns --arg='[[1, 0], [0.5, -inf], [-3, 7], [2, 7.5]]' -o %t.$form.out || exit 1; done
// RUN: diff %t.parts.out %t.whole.out
// RUN: diff %t.parts.out %t.buffers.out
// RUN: FileCheck %s < %t.whole.out
// CHECK: result 0 = {{\[}}[0.230{{.*}}], [0.139{{.*}}, 0.0],

func.func @columns(%t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %e = tensor.empty() : tensor<4x2xf32>
  %r = linalg.softmax dimension(0) ins(%t : tensor<4x2xf32>) outs(%e : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
