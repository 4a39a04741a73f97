// The body writes to the buffer that it got, and then yields another.
// DEFINE: %{options} = bufferize-function-boundaries allow-return-allocs-from-loops \
// DEFINE:   function-boundary-type-conversion=identity-layout-map
// RUN: kerf-opt %s --kerf-bufferize='%{options}' | FileCheck %s
// RUN: %if validator %{ kerf-tv %s --passes='kerf-bufferize{%{options}}' --accept=bounded %}

// CHECK:      } do {
// CHECK-NEXT: ^bb0({{.*}}%[[CARRIED:[a-z0-9]+]]: memref<2xf32>):
// CHECK-NEXT:   vector.transfer_write %{{.*}}, %[[CARRIED]]
#id = affine_map<(i) -> (i)>
func.func @f(%x: tensor<2xf32>, %v: vector<2xf32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.while (%a = %t, %i = %c0) : (tensor<2xf32>, index) -> (tensor<2xf32>, index) {
    %more = arith.cmpi slt, %i, %c3 : index
    scf.condition(%more) %a, %i : tensor<2xf32>, index
  } do {
  ^bb0(%a: tensor<2xf32>, %i: index):
    %w = vector.transfer_write %v, %a[%c0] : vector<2xf32>, tensor<2xf32>
    %y:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
        ins(%x, %w : tensor<2xf32>, tensor<2xf32>) outs(%x, %w : tensor<2xf32>, tensor<2xf32>) {
    ^bb0(%p: f32, %q: f32, %old: f32, %unused: f32):
      %sum = arith.addf %q, %old : f32
      linalg.yield %sum, %p : f32, f32
    } -> (tensor<2xf32>, tensor<2xf32>)
    %new = tensor.insert_slice %y#0 into %w[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %new, %next : tensor<2xf32>, index
  }
  return %r#0 : tensor<2xf32>
}
