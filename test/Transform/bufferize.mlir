// RUN: kerf-opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @write(%arg0: memref<8xf32>, %arg1: memref<4xf32>) -> memref<8xf32>
// CHECK-NEXT:    memref.subview %arg0
// CHECK-NEXT:    linalg.copy ins(%arg1
module attributes {transform.with_named_sequence} {
  // expected-remark @below {{converted}}
  module @payload {
    func.func @write(%t: tensor<8xf32>, %x: tensor<4xf32>) -> tensor<8xf32> {
      %new = tensor.insert_slice %x into %t[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
      return %new : tensor<8xf32>
    }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %payload = transform.structured.match attributes {sym_name = "payload"} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.kerf.bufferize layout{IdentityLayoutMap} %payload {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %new, "converted" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  func.func @target_is_no_function(%t: tensor<8xf32>, %x: f32, %i: index) -> tensor<8xf32> {
    // expected-error @below {{must be isolated from above}}
    %new = tensor.insert %x into %t[%i] : tensor<8xf32>
    return %new : tensor<8xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %insert = transform.structured.match ops{["tensor.insert"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.kerf.bufferize %insert : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{attribute 'print_conflicts' steers one-shot analysis}}
    %new = transform.kerf.bufferize %root {print_conflicts = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
