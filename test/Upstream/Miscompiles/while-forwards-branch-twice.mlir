// A branch moves into the loop's body, but the second copy of its result takes the else value.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}7{{$}}

// RUN: %if mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}9{{$}}

func.func @last(%start: i32, %then: i32, %else: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.while (%i = %c0, %x = %start) : (index, i32) -> (index, i32, i32, i32) {
    %more = arith.cmpi ult, %i, %c1 : index
    %next = scf.if %more -> i32 {
      %sum = arith.addi %x, %then : i32
      scf.yield %sum : i32
    } else {
      scf.yield %else : i32
    }
    scf.condition(%more) %i, %next, %next, %x : index, i32, i32, i32
  } do {
  ^bb0(%i: index, %first: i32, %second: i32, %old: i32):
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %second : index, i32
  }
  return %r#3 : i32
}

func.func @main() {
  %start = arith.constant 3 : i32
  %then = arith.constant 4 : i32
  %else = arith.constant 9 : i32
  %r = call @last(%start, %then, %else) : (i32, i32, i32) -> i32
  vector.print %r : i32
  return
}
