// RUN: kerf-opt %s --allow-unregistered-dialect --kerf-simplify | FileCheck %s
// RUN: kerf-opt %s --allow-unregistered-dialect --kerf-simplify=goal=ops | FileCheck %s

// CHECK-LABEL: func @read_in_a_later_block(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>,
// CHECK-NOT: tensor.{{.*}}_slice
// CHECK: return %[[X]]
// CHECK-NOT: tensor.{{.*}}_slice
// CHECK: return %[[Y]]
func.func @read_in_a_later_block(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %go: i1) -> tensor<4xf32> {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  cf.cond_br %go, ^first, ^second
^first:
  %r = tensor.extract_slice %a[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
^second:
  %b = tensor.insert_slice %y into %a[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %s = tensor.extract_slice %b[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// The write is overwritten on one path only.
// CHECK-LABEL: func @write_seen_on_one_path(
// CHECK: %[[A:.*]] = tensor.insert_slice
// CHECK: cf.cond_br %{{.*}}, ^{{.*}}, ^{{.*}}(%[[A]] :
func.func @write_seen_on_one_path(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %go: i1) -> tensor<16xf32> {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  cf.cond_br %go, ^overwrite, ^exit(%a : tensor<16xf32>)
^overwrite:
  %b = tensor.insert_slice %y into %a[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  cf.br ^exit(%b : tensor<16xf32>)
^exit(%r: tensor<16xf32>):
  return %r : tensor<16xf32>
}

// A block argument keeps its type, and blocks need not be listed in the order
// that they run.
// CHECK-LABEL: func @loop_of_blocks(
// CHECK: ^{{.*}}(%[[CARRIED:.*]]: tensor<?xf32>):
// CHECK-NEXT: %[[SLICE:.*]] = tensor.extract_slice %[[CARRIED]][1] [4] [1]
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[SLICE]] : tensor<4xf32> to tensor<?xf32>
// CHECK: return %[[CAST]]
func.func @loop_of_blocks(%t: tensor<?xf32>, %go: i1) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  cf.br ^body(%t : tensor<?xf32>)
^body(%carried: tensor<?xf32>):
  %s = tensor.extract_slice %carried[1] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  cf.br ^latch
^exit:
  %r = tensor.extract_slice %next[0] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
^latch:
  %next = tensor.cast %s : tensor<?xf32> to tensor<?xf32>
  cf.cond_br %go, ^body(%next : tensor<?xf32>), ^exit
}

// An index that one branch computes is not available in the other.
// CHECK-LABEL: func @index_in_each_branch(
// CHECK: ^bb1:
// CHECK-NEXT: %[[FIRST:.*]] = affine.apply
// CHECK-NEXT: tensor.extract_slice %arg0[%[[FIRST]]]
// CHECK: ^bb2:
// CHECK-NEXT: %[[SECOND:.*]] = affine.apply
// CHECK-NEXT: tensor.extract_slice %arg0[%[[SECOND]]]
func.func @index_in_each_branch(%t: tensor<32xf32>, %i: index, %go: i1) -> tensor<2xf32> {
  %s = tensor.extract_slice %t[%i] [8] [1] : tensor<32xf32> to tensor<8xf32>
  cf.cond_br %go, ^first, ^second
^first:
  %a = tensor.extract_slice %s[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %a : tensor<2xf32>
^second:
  %b = tensor.extract_slice %s[1] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// Values may depend on themselves in a block that nothing reaches. It is left
// alone, and the rest is simplified.
// CHECK-LABEL: func @cycle_in_unreachable_block(
// CHECK-NEXT: return %arg0
// CHECK: %[[I:.*]] = arith.addi %[[I]]
// CHECK: %[[W:.*]] = tensor.insert_slice %{{.*}} into %[[W]][
func.func @cycle_in_unreachable_block(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %all = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  return %all : tensor<8xf32>
^unreachable:
  %i = arith.addi %i, %n : index
  %s = tensor.extract_slice %w[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %w = tensor.insert_slice %s into %w[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %w : tensor<8xf32>
}

// A value of a reachable block that such a cycle uses.
// CHECK-LABEL: func @used_by_unreachable_cycle(
// CHECK: ^bb1:
// CHECK: %[[A:.*]] = tensor.insert_slice %{{.*}} into %[[B:[a-z_0-9]*]][0]
// CHECK: %[[B]] = tensor.insert_slice %{{.*}} into %[[A]][4]
func.func @used_by_unreachable_cycle(%x: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %s = tensor.extract_slice %w[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %w : tensor<8xf32>
^unreachable:
  %a = tensor.insert_slice %s into %b[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %b = tensor.insert_slice %s into %a[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %b : tensor<8xf32>
}

// A graph region may hold cycles too.
// CHECK-LABEL: module @cycle_in_graph_region
// CHECK-NEXT: %[[A:.*]] = tensor.cast %[[B:.*]] :
// CHECK-NEXT: %[[B]] = tensor.extract_slice %[[A]][0] [8] [1]
// CHECK-NEXT: "foreign.use"(%[[B]])
module @cycle_in_graph_region {
  %a = tensor.cast %b : tensor<8xf32> to tensor<?xf32>
  %b = tensor.extract_slice %a[0] [8] [1] : tensor<?xf32> to tensor<8xf32>
  "foreign.use"(%b) : (tensor<8xf32>) -> ()
}

// CHECK-LABEL: module @cycle_through_a_loop
// CHECK: %[[R:.*]] = scf.for {{.*}} iter_args(%{{.*}} = %[[R]])
module @cycle_through_a_loop {
  %n = tensor.dim %r, %n : tensor<?xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%t = %r) -> (tensor<?xf32>) {
    %s = tensor.extract_slice %r[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %s : tensor<?xf32>
  }
  "foreign.use"(%r) : (tensor<?xf32>) -> ()
}

// CHECK-LABEL: module @graph_region_in_order
// CHECK-NEXT: %[[T:.*]] = "foreign.source"
// CHECK-NEXT: "foreign.use"(%[[T]])
module @graph_region_in_order {
  %t = "foreign.source"() : () -> tensor<8xf32>
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  "foreign.use"(%r) : (tensor<8xf32>) -> ()
}
