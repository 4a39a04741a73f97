// RUN: kerf-opt %s --kerf-cost=output=- -o /dev/null | FileCheck %s --check-prefixes=CHECK,OPEN
// RUN: kerf-opt %s --kerf-cost="output=- index=6 dynamic-size=10 trip-count=3" -o /dev/null \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FIXED
// RUN: kerf-opt %s --kerf-cost="output=- arguments=7x2,_,1" -o /dev/null | FileCheck %s --check-prefix=GIVEN
// RUN: kerf-opt %s --kerf-cost="output=- max-steps=10" -o /dev/null | FileCheck %s --check-prefix=LIMIT

// OPEN:  @pad: {{.*}} (allocated dim(%arg0, 0) * (4 * %arg2 + 8), copied 8 * dim(%arg0, 0))
// FIXED: @pad: 400 bytes (allocated 320, copied 80)
// GIVEN: @pad: 140 bytes (allocated 84, copied 56)
func.func @pad(%t: tensor<?x2xf32>, %x: f32, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.pad %t low[0, 0] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x2xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// OPEN:  copy of 16 * ceildiv(%arg2, 4) bytes over ceildiv(%arg2, 4) runs
// FIXED: copy of 32 bytes over 2 runs
func.func @unknown_trips(%t: tensor<?xf32>, %s: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c0 to %n step %c4 iter_args(%a = %t) -> tensor<?xf32> {
    %1 = tensor.insert_slice %s into %a[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %1 : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// The last tile is smaller, so the loop is followed trip by trip.
// CHECK: @partial_tiles: 400 bytes
// CHECK-NEXT: copy of 400 bytes over 13 runs
// LIMIT: @partial_tiles: 416 bytes (allocated 0, copied 416), estimated
func.func @partial_tiles(%t: tensor<100xf32>, %s: tensor<100xf32>) -> tensor<100xf32> {
  %0 = scf.forall (%i) = (0) to (100) step (8) shared_outs(%a = %t) -> tensor<100xf32> {
    %n = affine.min affine_map<(d0) -> (8, 100 - d0)>(%i)
    %1 = tensor.extract_slice %s[%i] [%n] [1] : tensor<100xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %a[%i] [%n] [1] : tensor<?xf32> into tensor<100xf32>
    }
  }
  return %0 : tensor<100xf32>
}

// Equal iterations are multiplied, however many there are.
// CHECK: @long_loop: 4000000000000 bytes = 3.638 TiB (allocated 0, copied 3.638 TiB){{$}}
func.func @long_loop(%a: memref<f32>, %b: memref<f32>) {
  affine.for %i = 0 to 1000000 {
    affine.for %j = 0 to 1000000 {
      memref.copy %a, %b : memref<f32> to memref<f32>
    }
  }
  return
}

// CHECK: @every_third_trip: 16 bytes
func.func @every_third_trip(%a: memref<f32>, %b: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c1 {
    %rest = arith.remui %i, %c3 : index
    %hit = arith.cmpi eq, %rest, %c0 : index
    scf.if %hit {
      memref.copy %a, %b : memref<f32> to memref<f32>
    }
  }
  return
}

// CHECK: @carried_size: 8 bytes
func.func @carried_size() -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = scf.for %i = %c0 to %c3 step %c1 iter_args(%size = %c1) -> index {
    %twice = arith.addi %size, %size : index
    scf.yield %twice : index
  }
  %0 = tensor.empty(%n) : tensor<?xi8>
  return %0 : tensor<?xi8>
}

// Both sides of an unknown branch count.
// CHECK: @branch: 12 bytes
// GIVEN: @branch: 4 bytes
func.func @branch(%a: memref<2xf32>, %b: memref<f32>, %flag: i1, %c: memref<2xf32>, %d: memref<f32>) {
  scf.if %flag {
    memref.copy %b, %d : memref<f32> to memref<f32>
  } else {
    memref.copy %a, %c : memref<2xf32> to memref<2xf32>
  }
  return
}

// OPEN:  @while: 4 * trips@[[#@LINE+3]] bytes
// FIXED: @while: 12 bytes
func.func @while(%a: memref<f32>, %b: memref<f32>, %flag: memref<i1>) {
  scf.while : () -> () {
    %go = memref.load %flag[] : memref<i1>
    scf.condition(%go)
  } do {
    memref.copy %a, %b : memref<f32> to memref<f32>
    scf.yield
  }
  return
}

// OPEN:  @cycle: 4 * trips@[[#@LINE+7]] bytes
// FIXED: @cycle: 12 bytes
func.func @cycle(%a: memref<f32>, %b: memref<f32>, %flag: memref<i1>) {
  cf.br ^again
^again:
  memref.copy %a, %b : memref<f32> to memref<f32>
  %go = memref.load %flag[] : memref<i1>
  cf.cond_br %go, ^again, ^done
^done:
  return
}

// OPEN:  @loaded_size: 2 * value@[[#@LINE+3]] bytes
// FIXED: @loaded_size: 12 bytes
func.func @loaded_size(%size: tensor<index>) -> tensor<?xf16> {
  %n = tensor.extract %size[] : tensor<index>
  %0 = tensor.empty(%n) : tensor<?xf16>
  return %0 : tensor<?xf16>
}

// CHECK: @huge: overflow bytes
func.func @huge() -> tensor<4000000000x4000000000xf32> {
  %0 = tensor.empty() : tensor<4000000000x4000000000xf32>
  return %0 : tensor<4000000000x4000000000xf32>
}
