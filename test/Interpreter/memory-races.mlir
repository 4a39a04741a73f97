// Iterations that meet in memory leave unspecified elements, whichever comes first in the interpreter.

// DEFINE: %{name} =
// DEFINE: %{run} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s --check-prefix

!Window = memref<2xi8, strided<[1], offset: ?>>

// DEFINE: %{shifts} = %{run} --arg='[1, 2, 3, 4]' --arg=0 --arg=1 %{expect}=UP && \
// DEFINE:   %{run} --arg='[1, 2, 3, 4]' --arg=1 --arg=0 %{expect}=DOWN && \
// DEFINE:   %{run} --arg='[1, 2, 3, 4]' --arg=2 --arg=0 %{expect}=APART --implicit-check-not=race && \
// DEFINE:   %{run} --arg='[1, 2, 3, 4]' --arg=1 --arg=1 2>&1 | count 0
// UP-DAG: left in argument 0 = [1, 1, ?, 4]
// UP-DAG: is in a race
// DOWN: left in argument 0 = [?, 3, 3, 4]
// APART: left in argument 0 = [3, 4, 3, 4]

// REDEFINE: %{name} = forall
// RUN: %{shifts}
func.func @forall(%m: memref<4xi8>, %from: index, %to: index) {
  scf.forall (%i) in (2) {
    %p = arith.addi %from, %i : index
    %q = arith.addi %to, %i : index
    %x = memref.load %m[%p] : memref<4xi8>
    memref.store %x, %m[%q] : memref<4xi8>
  }
  return
}

// REDEFINE: %{name} = copy
// RUN: %{shifts}
func.func @copy(%m: memref<4xi8>, %from: index, %to: index) {
  %a = memref.subview %m[%from] [2] [1] : memref<4xi8> to !Window
  %b = memref.subview %m[%to] [2] [1] : memref<4xi8> to !Window
  memref.copy %a, %b : !Window to !Window
  return
}

// REDEFINE: %{name} = operands
// RUN: %{shifts}
func.func @operands(%m: memref<4xi8>, %from: index, %to: index) {
  %a = memref.subview %m[%from] [2] [1] : memref<4xi8> to !Window
  %b = memref.subview %m[%to] [2] [1] : memref<4xi8> to !Window
  linalg.copy ins(%a : !Window) outs(%b : !Window)
  return
}

// REDEFINE: %{name} = body
// RUN: %{shifts}
func.func @body(%m: memref<4xi8>, %from: index, %to: index) {
  %b = memref.subview %m[%to] [2] [1] : memref<4xi8> to !Window
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%b : !Window) {
  ^bb0(%old: i8):
    %i = linalg.index 0 : index
    %p = arith.addi %from, %i : index
    %x = memref.load %m[%p] : memref<4xi8>
    linalg.yield %x : i8
  }
  return
}

// A temporary must belong to one iteration, of the inner loop and of the outer.
// REDEFINE: %{name} = scratch
// RUN: %{run} --arg='2x2:[1, 2, 3, 4]' --arg=0 %{expect}=SHARED
// RUN: %{run} --arg='2x2:[1, 2, 3, 4]' --arg=1 %{expect}=SHARED
// RUN: %{run} --arg='2x2:[1, 2, 3, 4]' --arg=2 2>&1 | count 0
// SHARED: left in argument 0 = {{\[}}[?, ?], [?, ?]]
func.func @scratch(%m: memref<2x2xi8>, %depth: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %isOuter = arith.cmpi eq, %depth, %c0 : index
  %isInner = arith.cmpi eq, %depth, %c2 : index
  %outer = memref.alloc() : memref<i8>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %middle = memref.alloca() : memref<i8>
    scf.forall (%j) in (2) {
      %inner = memref.alloca() : memref<i8>
      %shared = arith.select %isOuter, %outer, %middle : memref<i8>
      %t = arith.select %isInner, %inner, %shared : memref<i8>
      %x = memref.load %m[%i, %j] : memref<2x2xi8>
      memref.store %x, %t[] : memref<i8>
      %y = memref.load %t[] : memref<i8>
      memref.store %y, %m[%i, %j] : memref<2x2xi8>
    }
  }
  return
}

// Writes of the same bits agree, and what follows the loop is in no race.
// REDEFINE: %{name} = agree
// RUN: %{run} --arg=0 --arg='[5, 5]' %{expect}=SAME
// RUN: %{run} --arg=0 --arg='[5, 6]' %{expect}=UNLIKE
// SAME: result 0 = 5
// UNLIKE: result 0 = ?
func.func @agree(%m: memref<i8>, %values: memref<2xi8>) -> i8 {
  scf.forall (%i) in (2) {
    %x = memref.load %values[%i] : memref<2xi8>
    memref.store %x, %m[] : memref<i8>
  }
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
