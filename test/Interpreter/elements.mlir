// One element of a result, computed on demand.
// RUN: kerf-run %s --function=product --arg=3x4:_ --arg=4x2:_ --seed=5 > %t
// RUN: kerf-run %s --function=product --arg=3x4:_ --arg=4x2:_ --seed=5 --element=2,1 >> %t
// RUN: FileCheck %s < %t
// CHECK: result 0 = {{.*}}, [[LAST:[-0-9.]+]]]] : tensor<3x2xf32>
// CHECK-NEXT: result 0 at [2,1] = [[LAST]]{{$}}

// RUN: kerf-run %s --function=product --arg=1000000x1000:_ --arg=1000x1000000:_ --element=999999,7 | FileCheck %s --check-prefix=LARGE
// LARGE: result 0 at [999999,7] = {{-?[0-9]+\.[0-9]+$}}

// RUN: not kerf-run %s --function=product --arg=1000000x1000:_ --arg=1000x1000000:_ 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: limit reached

// Shapes are checked all the same.
// RUN: not kerf-run %s --function=product --arg=1000000x1000:_ --arg=999x1000000:_ --element=0,0 2>&1 | FileCheck %s --check-prefix=SHAPES
// SHAPES: undefined behaviour in 'linalg.matmul'

// RUN: not kerf-run %s --function=product --arg=3x4:_ --arg=4x2:_ --element=3,0 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not kerf-run %s --function=product --arg=3x4:_ --arg=4x2:_ --element=0,x 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not kerf-run %s --function=product --arg=3x4:_ --arg=4x2:_ --element=0,0 --result=1 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: error: result {{[01]}} has no element

// RUN: not kerf-run %s --function=product --arg=3:_ --arg=4x2:_ 2>&1 | FileCheck %s --check-prefix=RANK
// RANK: argument 0: cannot draw a tensor<?x?xf32> of shape '3'
func.func @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %init = linalg.fill ins(%zero : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// RUN: kerf-run %s --function=softmax --arg=2x3:_ > %t
// RUN: kerf-run %s --function=softmax --arg=2x3:_ --element=1,0 >> %t
// RUN: FileCheck %s --check-prefix=SOFTMAX < %t
// SOFTMAX: result 0 = {{.*}}], {{\[}}[[FIRST:[0-9.]+]],
// SOFTMAX-NEXT: result 0 at [1,0] = [[FIRST]]{{$}}
func.func @softmax(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// Each row is made from the one above, so an element needs the loops of all earlier rows, and none of a later one.
// RUN: kerf-run %s --function=rows --arg='4x2:[1, 2, 0, 0, 0, 0, 0, 0]' --arg=4 --element=3,1 --skip-trips | FileCheck %s --check-prefix=ROWS
// RUN: kerf-run %s --function=rows --arg='4x2:[1, 2, 0, 0, 0, 0, 0, 0]' --arg=4 --element=3,1 | FileCheck %s --check-prefix=ROWS
// ROWS: result 0 at [3,1] = 16
// RUN: kerf-run %s --function=rows --arg=4x1:5 --arg=4 --element=0,0 --skip-trips | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: result 0 at [0,0] = 5
// RUN: not kerf-run %s --function=rows --arg=4x1:5 --arg=4 --element=0,0 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: not kerf-run %s --function=rows --arg=4x1:5 --arg=4 --element=1,0 --skip-trips 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: not kerf-run %s --function=rows --arg=4x2:5 --arg=5 --element=0,0 --skip-trips 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: error: undefined behaviour in
func.func @rows(%t: tensor<4x?xi32>, %n: index) -> tensor<4x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%s = %t) -> tensor<4x?xi32> {
    %row = scf.for %j = %c0 to %c2 step %c1 iter_args(%u = %s) -> tensor<4x?xi32> {
      %above = arith.subi %i, %c1 : index
      %here = arith.addi %above, %c1 : index
      %old = tensor.extract_slice %u[%above, %j] [1, 1] [1, 1] : tensor<4x?xi32> to tensor<1xi32>
      %new = arith.addi %old, %old : tensor<1xi32>
      %next = tensor.insert_slice %new into %u[%here, %j] [1, 1] [1, 1] : tensor<1xi32> into tensor<4x?xi32>
      scf.yield %next : tensor<4x?xi32>
    }
    scf.yield %row : tensor<4x?xi32>
  }
  return %r : tensor<4x?xi32>
}
