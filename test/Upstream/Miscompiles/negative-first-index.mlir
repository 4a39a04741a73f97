// The first index of a disjoint linearization is taken for 0, though it may be negative.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}-4{{$}}

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}0{{$}}

func.func @linearize(%a: index, %b: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b] by (1, 4) : index
  return %r : index
}

func.func @main() {
  %a = arith.constant -1 : index
  %b = arith.constant 0 : index
  %r = call @linearize(%a, %b) : (index, index) -> index
  %signed = arith.index_cast %r : index to i64
  vector.print %signed : i64
  return
}
