// Rules that would change a producer leave it alone if it is outside the target.

// RUN: kerf-opt %s --transform-interpreter | diff - <(kerf-opt %s)
// Given the whole function, they fire.
// RUN: kerf-opt %s --kerf-simplify=print-counts -o /dev/null 2>&1 | FileCheck %s
// CHECK-DAG: cast-into-producer
// CHECK-DAG: dead-write
// CHECK-DAG: reshape-of-slice
// CHECK-DAG: write-over-piece

func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %x: tensor<4xf32>, %y: tensor<4xf32>, %n: index, %c: i1) {
  %sized = tensor.empty(%n) : tensor<?xf32>
  %unit = tensor.extract_slice %t[%n] [1] [1] : tensor<8xf32> to tensor<1xf32>
  %written = tensor.insert_slice %x into %u[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %joined = tensor.concat dim(0) %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  scf.if %c {
    %0 = tensor.cast %sized : tensor<?xf32> to tensor<4xf32>
    %1 = tensor.collapse_shape %unit [] : tensor<1xf32> into tensor<f32>
    %2 = tensor.insert_slice %y into %written[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    %3 = tensor.insert_slice %y into %joined[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
    func.call @use(%0, %1, %2, %3) : (tensor<4xf32>, tensor<f32>, tensor<8xf32>, tensor<8xf32>) -> ()
  }
  return
}

func.func private @use(tensor<4xf32>, tensor<f32>, tensor<8xf32>, tensor<8xf32>)

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %branch = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.kerf.simplify %branch : !transform.any_op
    transform.yield
  }
}
