// The identities run in upstream's driver. No rule that moves work is among them.
// RUN: kerf-opt %s --transform-interpreter | FileCheck %s
// RUN: sed 's/"traffic"/"speed"/' %s | not kerf-opt 2>&1 | grep 'expects the goal'

// CHECK-LABEL: func @past_a_disjoint_write(
// CHECK-NEXT: return %arg1
func.func @past_a_disjoint_write(%t: tensor<8xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.insert_slice %a into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %b into %0[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %2 = tensor.extract_slice %1[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func @not_narrowed(
// CHECK-NEXT: linalg.exp {{.*}} -> tensor<8xf32>
func.func @not_narrowed(%t: tensor<8xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.extract_slice %0[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.kerf.simplify goal = "traffic"
    } : !transform.any_op
    transform.yield
  }
}
