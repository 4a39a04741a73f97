// RUN: kerf-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

// A remark marks the origin of each op with the attribute `ask`.

func.func @dynamic_sizes(%x: tensor<1x?x1xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{origin}}
  %source = arith.negf %x : tensor<1x?x1xf32>
  %size = tensor.dim %source, %c1 : tensor<1x?x1xf32>
  %slice = tensor.extract_slice %source[0, 0, 0] [1, %size, 1] [1, 1, 1] {ask} : tensor<1x?x1xf32> to tensor<?xf32>
  // expected-remark @below {{origin}}
  %updated = tensor.insert %v into %slice[%c0] : tensor<?xf32>
  %length = tensor.dim %slice, %c0 : tensor<?xf32>
  %back = tensor.insert_slice %updated into %source[0, 0, 0] [1, %length, 1] [1, 1, 1] {ask} : tensor<?xf32> into tensor<1x?x1xf32>
  return
}

func.func @chain(%x: tensor<6xf32>, %d: tensor<1x2x3xf32>, %own: tensor<2x3xf32>) {
  // expected-remark @below {{origin}}
  %source = arith.negf %x {ask} : tensor<6xf32>
  %a = tensor.expand_shape %source [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %b = tensor.insert_slice %a into %own[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  %c = tensor.insert_slice %b into %d[0, 0, 0] [1, 2, 3] [-7, 1, 1] : tensor<2x3xf32> into tensor<1x2x3xf32>
  %e = tensor.cast %c {ask} : tensor<1x2x3xf32> to tensor<?x?x?xf32>
  // expected-remark @below {{origin}}
  %of_argument = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %f = tensor.cast %of_argument {ask} : tensor<?xf32> to tensor<*xf32>
  return
}

func.func @not_cast_like(%x: tensor<3xf32>, %wide: tensor<2x3xf32>, %long: tensor<4xf32>,
                         %any: tensor<?x3xf32>, %n: index) {
  %s = arith.negf %x : tensor<3xf32>
  // expected-remark @below {{origin}}
  %a = tensor.insert_slice %s into %wide[0, 0] [1, 3] [1, 1] {ask} : tensor<3xf32> into tensor<2x3xf32>
  // expected-remark @below {{origin}}
  %b = tensor.insert_slice %s into %long[0] [3] [1] {ask} : tensor<3xf32> into tensor<4xf32>
  // expected-remark @below {{origin}}
  %c = tensor.insert_slice %s into %x[2] [3] [-1] {ask} : tensor<3xf32> into tensor<3xf32>
  // expected-remark @below {{origin}}
  %d = tensor.insert_slice %s into %any[0, 0] [1, 3] [1, 1] {ask} : tensor<3xf32> into tensor<?x3xf32>
  // expected-remark @below {{origin}}
  %e = tensor.extract_slice %s[0] [%n] [1] {ask} : tensor<3xf32> to tensor<?xf32>
  // expected-remark @below {{origin}}
  %f = tensor.extract_slice %s[0] [3] [0] {ask} : tensor<3xf32> to tensor<3xf32>
  // expected-remark @below {{origin}}
  %g = tensor.extract_slice %s[%n] [3] [%n] {ask} : tensor<3xf32> to tensor<3xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %asked = transform.structured.match attributes {ask} in %root : (!transform.any_op) -> !transform.any_op
    %origins = transform.kerf.get_origin %asked : (!transform.any_op) -> !transform.any_op
    transform.foreach %origins : !transform.any_op {
    ^bb0(%origin: !transform.any_op):
      transform.debug.emit_remark_at %origin, "origin" : !transform.any_op
    }
    transform.yield
  }
}
