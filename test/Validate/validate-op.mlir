// RUN: kerf-opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// A right step passes, and its handles go on.
// CHECK-LABEL: func.func @tiled
// CHECK: scf.for
// CHECK: linalg.generic
func.func @tiled(%a: tensor<?x?xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<?x?xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile = transform.kerf.validate %op : !transform.any_op -> !transform.any_op {
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 64] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield %tiled : !transform.any_op
    }
    %generic = transform.structured.generalize %tile : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{on this input:}}
func.func @padded_with_one(%a: tensor<4x6xf32>, %x: tensor<6xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<4x6xf32>, tensor<6xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{@padded_with_one: refuted: result 0 at [0]}}
    transform.kerf.validate %root : !transform.any_op attributes {reassociate} {
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded:3 = transform.structured.pad %op pad_to_multiple_of [8] {padding_values = [1.0 : f32, 1.0 : f32, 0.0 : f32], padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}

// -----

// Padding with zeros can change the sign of a zero, so it takes the flag.
// CHECK-LABEL: func.func @padded_with_zero
// CHECK: tensor.pad
func.func @padded_with_zero(%a: tensor<4x6xf32>, %x: tensor<6xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<4x6xf32>, tensor<6xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.kerf.validate %root : !transform.any_op attributes {reassociate} {
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded:3 = transform.structured.pad %op pad_to_multiple_of [8] {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}

// -----

func.func @only_bounded(%a: tensor<4x6xf32>, %x: tensor<6xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<4x6xf32>, tensor<6xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{@only_bounded: bounded: no difference on 100 random inputs}}
    transform.kerf.validate %root : !transform.any_op {
      transform.kerf.validate %root : !transform.any_op attributes {accept_bounded} {
        %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
        %padded:3 = transform.structured.pad %op pad_to_multiple_of [8] {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [1], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      }
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the target has no function to check}}
    transform.kerf.validate %root : !transform.any_op {
      transform.yield
    }
    transform.yield
  }
}
