// RUN: kerf-opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// Ops with the attribute `before` are put in a handle, through which they get `after`.

// CHECK-LABEL: func.func @refined
// CHECK: tensor.pad
// CHECK: } {after, before} : tensor<4xf32> to tensor<6xf32>
func.func @refined(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %any low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {before} : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @merged
// CHECK-NEXT: tensor.extract_slice %arg0[3] [2] [1] {after
func.func @merged(%x: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %x[1] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %r = tensor.extract_slice %a[2] [2] [1] {before} : tensor<6xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func.func @hoisted
// CHECK: tensor.extract_slice {{.*}} {after, before}
// CHECK: scf.for {{.*}} -> (tensor<2xf32>)
// CHECK: } {after, before}
// CHECK: tensor.insert_slice {{.*}} {after, before}
func.func @hoisted(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<8xf32> {
    %a = tensor.extract_slice %t[2] [2] [1] {before} : tensor<8xf32> to tensor<2xf32>
    %b = arith.negf %a : tensor<2xf32>
    %w = tensor.insert_slice %b into %t[2] [2] [1] {before} : tensor<2xf32> into tensor<8xf32>
    scf.yield %w : tensor<8xf32>
  } {before}
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @loses_every_result
// CHECK-NEXT: scf.for %{{[^ ]*}} = %arg1 to %arg2 step %arg1 {
// CHECK: } {after, before}
func.func @loses_every_result(%x: tensor<8xf32>, %m: index, %n: index) -> tensor<8xf32> {
  %r = scf.for %i = %m to %n step %m iter_args(%t = %x) -> tensor<8xf32> {
    vector.print %i : index
    scf.yield %t : tensor<8xf32>
  } {before}
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @loses_an_output
// CHECK: scf.forall {{.*}} -> (tensor<8xf32>)
// CHECK: } {after, before}
func.func @loses_an_output(%x: tensor<8xf32>, %y: tensor<8xf32>, %v: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.forall (%i) in (8) shared_outs(%a = %x, %b = %y) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %b[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  } {before}
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match attributes {before} in %root : (!transform.any_op) -> !transform.any_op
    transform.kerf.simplify %root : !transform.any_op
    transform.annotate %ops "after" : !transform.any_op
    transform.yield
  }
}

// -----

// Only the target is simplified, and only `traffic` adds ops to save a copy.

// CHECK-LABEL: func.func @for_traffic
// CHECK-NOT: tensor.concat
func.func @for_traffic(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<8xf32> attributes {traffic} {
  %empty = tensor.empty() : tensor<4xf32>
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.concat dim(0) %a, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @for_ops
// CHECK: tensor.concat
func.func @for_ops(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<8xf32> attributes {fewest} {
  %empty = tensor.empty() : tensor<4xf32>
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.concat dim(0) %a, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %traffic = transform.structured.match attributes {traffic} in %root : (!transform.any_op) -> !transform.any_op
    %ops = transform.structured.match attributes {fewest} in %root : (!transform.any_op) -> !transform.any_op
    transform.kerf.simplify %traffic : !transform.any_op
    transform.kerf.simplify %ops {goal = "ops"} : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expects the goal "traffic" or "ops", but got "speed"}}
    transform.kerf.simplify %root goal = "speed" : !transform.any_op
    transform.yield
  }
}
