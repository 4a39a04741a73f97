// DEFINE: %{opt} = kerf-opt %s --allow-unregistered-dialect
// RUN: %{opt} --kerf-simplify | FileCheck %s --check-prefixes=CHECK,FUNC,OTHER
// RUN: %{opt} --pass-pipeline='builtin.module(any(kerf-simplify{goal=ops}))' | FileCheck %s --check-prefixes=CHECK,FUNC,OTHER-KEPT
// RUN: %{opt} --pass-pipeline='builtin.module(ml_program.func(kerf-simplify))' | FileCheck %s --check-prefixes=CHECK,FUNC-KEPT,OTHER-KEPT

// The pass runs on any op with regions, and on nothing outside that op.

// CHECK-LABEL: ml_program.func @other_function_op(
// CHECK-NEXT: ml_program.return %arg0
ml_program.func @other_function_op(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  ml_program.return %r : tensor<8xf32>
}

// CHECK-LABEL: func @in_nested_module(
// FUNC-NEXT: return %arg0
// FUNC-KEPT-NEXT: tensor.extract_slice
module @nested {
  func.func private @declaration(tensor<8xf32>)

  func.func @in_nested_module(%t: tensor<8xf32>) -> tensor<8xf32> {
    %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
    return %r : tensor<8xf32>
  }
}

// Unknown ops stay, used or not, and keep the types of their operands.
// CHECK-LABEL: func @among_unknown_ops(
// CHECK: %[[T:.*]] = "foreign.source"()
// FUNC-NEXT: %[[SLICE:.*]] = tensor.extract_slice %[[T]][0] [4] [1]
// FUNC-NEXT: %[[CAST:.*]] = tensor.cast %[[SLICE]]
// FUNC-NEXT: "foreign.use"(%[[CAST]]) : (tensor<?xf32>) -> i32
// FUNC-KEPT-NEXT: arith.constant 4
func.func @among_unknown_ops() {
  %t = "foreign.source"() : () -> tensor<8xf32>
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %t[0] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
  %unused = "foreign.use"(%s) : (tensor<?xf32>) -> i32
  return
}

// CHECK-LABEL: "foreign.func"
// CHECK-NEXT: ^bb0(%[[T:.*]]: tensor<8xf32>):
// OTHER-NEXT: "foreign.return"(%[[T]])
// OTHER-KEPT-NEXT: tensor.extract_slice
"foreign.func"() ({
^bb0(%t: tensor<8xf32>):
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  "foreign.return"(%r) : (tensor<8xf32>) -> ()
}) : () -> ()
