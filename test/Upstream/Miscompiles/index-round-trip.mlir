// An index that is truncated to 8 bits and extended again is taken for the index.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}1{{$}}

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}257{{$}}

func.func @low_byte(%i: index) -> index {
  %narrow = arith.index_cast %i : index to i8
  %r = arith.index_cast %narrow : i8 to index
  return %r : index
}

func.func @unsigned_low_byte(%i: index) -> index {
  %narrow = arith.index_castui %i : index to i8
  %r = arith.index_castui %narrow : i8 to index
  return %r : index
}

func.func @main() {
  %i = arith.constant 257 : index
  %signed = call @low_byte(%i) : (index) -> index
  %unsigned = call @unsigned_low_byte(%i) : (index) -> index
  %r = arith.maxui %signed, %unsigned : index
  vector.print %r : index
  return
}
