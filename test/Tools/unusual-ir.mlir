// Kinds of IR that most tests lack. Each function reads back what it wrote.

// RUN: kerf-opt --allow-unregistered-dialect --kerf-simplify %s | kerf-opt --allow-unregistered-dialect -o /dev/null
// RUN: kerf-opt --allow-unregistered-dialect --kerf-simplify=goal=ops %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if validator %{ kerf-tv --allow-unregistered-dialect --json %s %t.mlir > %t.json || test $? = 3 %}
// RUN: %if validator %{ grep -E '"verdict": ?"(proved|bounded)"' %t.json | count 7 %}
// DEFINE: %{run} = kerf-run --allow-unregistered-dialect %s --function

// RUN: %{run}=unranked '--arg=[1, 2, 3]' --arg='[9]' | FileCheck %s --check-prefix=UNRANKED
// UNRANKED: result 0 = [9] : tensor<1xi32>
// CHECK-LABEL: @unranked
// CHECK-NEXT:    %[[R:.*]] = tensor.cast %arg1 : tensor<1xi32> to tensor<*xi32>
// CHECK-NEXT:    return %[[R]]
func.func @unranked(%u: tensor<*xi32>, %v: tensor<1xi32>) -> tensor<*xi32> {
  %t = tensor.cast %u : tensor<*xi32> to tensor<?xi32>
  %0 = tensor.insert_slice %v into %t[0] [1] [1] : tensor<1xi32> into tensor<?xi32>
  %1 = tensor.extract_slice %0[0] [1] [1] : tensor<?xi32> to tensor<1xi32>
  %2 = tensor.cast %1 : tensor<1xi32> to tensor<*xi32>
  return %2 : tensor<*xi32>
}

// RUN: %{run}=rank_zero --arg=_ --arg=5 | FileCheck %s --check-prefix=ZERO
// ZERO: result 0 = 5 : tensor<i32>
// CHECK-LABEL: @rank_zero
// CHECK-NEXT:    return %arg1
func.func @rank_zero(%t: tensor<4xi32>, %v: tensor<i32>) -> tensor<i32> {
  %0 = tensor.insert_slice %v into %t[2] [1] [1] : tensor<i32> into tensor<4xi32>
  %1 = tensor.extract_slice %0[2] [1] [1] : tensor<4xi32> to tensor<i32>
  %2 = tensor.extract_slice %1[] [] [] : tensor<i32> to tensor<i32>
  return %2 : tensor<i32>
}

// RUN: %{run}=complex | FileCheck %s --check-prefix=SECOND
// SECOND: argument 1 = [[VALUE:.*]]
// SECOND: result 0 = [[VALUE]]
// CHECK-LABEL: @complex
// CHECK-NEXT:    return %arg1
func.func @complex(%t: tensor<4xcomplex<f32>>, %v: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = tensor.insert_slice %v into %t[1] [2] [1] : tensor<2xcomplex<f32>> into tensor<4xcomplex<f32>>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xcomplex<f32>> to tensor<2xcomplex<f32>>
  return %1 : tensor<2xcomplex<f32>>
}

// RUN: %{run}=vectors | FileCheck %s --check-prefix=SECOND
// CHECK-LABEL: @vectors
// CHECK-NEXT:    return %arg1
func.func @vectors(%t: tensor<4xvector<3xi8>>, %v: tensor<2xvector<3xi8>>) -> tensor<2xvector<3xi8>> {
  %0 = tensor.insert_slice %v into %t[1] [2] [1] : tensor<2xvector<3xi8>> into tensor<4xvector<3xi8>>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xvector<3xi8>> to tensor<2xvector<3xi8>>
  return %1 : tensor<2xvector<3xi8>>
}

// RUN: %{run}=blocks --arg=_ --arg=_ --arg=true | FileCheck %s --check-prefix=SECOND
// CHECK-LABEL: @blocks
// CHECK:         cf.cond_br
// CHECK:         cf.br ^{{.*}}(%arg1
func.func @blocks(%t: tensor<4xi32>, %v: tensor<2xi32>, %c: i1) -> tensor<2xi32> {
  %0 = tensor.insert_slice %v into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  cf.cond_br %c, ^read, ^done(%v : tensor<2xi32>)
^read:
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  cf.br ^done(%1 : tensor<2xi32>)
^done(%r: tensor<2xi32>):
  return %r : tensor<2xi32>
}

// Without a path to it, a block may use a value in its own definition.
// RUN: %{run}=unreachable | FileCheck %s --check-prefix=SECOND
// CHECK-LABEL: @unreachable
// CHECK-NEXT:    return %arg1
func.func @unreachable(%t: tensor<4xi32>, %v: tensor<2xi32>) -> tensor<2xi32> {
  return %v : tensor<2xi32>
^dead:
  %i = arith.addi %i, %i : index
  %0 = tensor.insert_slice %v into %0[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %1 = tensor.extract_slice %0[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

// RUN: not %{run}=foreign 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: error: {{.*}}acme.layout
// CHECK-LABEL: @foreign
// CHECK-NEXT:    %[[V:.*]] = "acme.layout"(%arg1) {kind = #acme.kind<"é">}
// CHECK-NEXT:    return %[[V]]
func.func @foreign(%t: tensor<4xi32>, %x: !acme.token) -> tensor<2xi32> {
  %v = "acme.layout"(%x) {kind = #acme.kind<"é">} : (!acme.token) -> tensor<2xi32>
  %0 = tensor.insert_slice %v into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}
