// RUN: kerf-opt %s --kerf-cost="warn-chain=3 max-chain=3" --allow-unregistered-dialect \
// RUN:   --split-input-file --verify-diagnostics -o /dev/null
// RUN: not kerf-opt %s --kerf-cost="json output=- max-chain=3" --allow-unregistered-dialect \
// RUN:   --split-input-file -o /dev/null | FileCheck %s

// CHECK: {"failure":{"kind":"not-bufferizable","op":"foreign.op",{{.*}}"line":[[#@LINE+3]],
func.func @foreign(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{'foreign.op' does not bufferize: op was not bufferized}}
  %0 = "foreign.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-NEXT: "kind":"not-bufferizable","op":"scf.yield"
func.func @yields_another_buffer(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> {
    %1 = tensor.empty() : tensor<4xf32>
    // expected-note @below {{yield an update of the iter_arg}}
    // expected-error @below {{'scf.yield' does not bufferize: Yield operand #0 is not equivalent}}
    scf.yield %1 : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}

// -----

// CHECK-NEXT: "total":0
func.func @long_chain(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  // expected-warning @below {{3 writes, up to this one, may share one buffer; bufferization may take minutes}}
  %2 = tensor.insert %x into %1[%i] : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-NEXT: "kind":"chain-too-long"
func.func @too_long_chain(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  %2 = tensor.insert %x into %1[%i] : tensor<4xf32>
  // expected-error @below {{4 writes, up to this one, may share one buffer, and max-chain is 3}}
  %3 = tensor.insert %x into %2[%i] : tensor<4xf32>
  return %3 : tensor<4xf32>
}
