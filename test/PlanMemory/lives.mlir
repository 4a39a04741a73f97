// Buffers share bytes only if they are never in use together.
// RUN: kerf-opt %s --kerf-plan-memory -o %t
// RUN: FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.dealloc < %t
// RUN: kerf-opt %t --kerf-plan-memory | diff %t -
// RUN: %prove %s

// A life starts at the first use, wherever the allocation stands.
// CHECK-LABEL: func @chain(
// CHECK-NEXT: %[[ARENA:.*]] = memref.alloc() {alignment = 16 : i64} : memref<128xi8>
// CHECK: memref.view %[[ARENA]][%c0]
// CHECK: memref.view %[[ARENA]][%c64]
// CHECK: memref.view %[[ARENA]][%c0]
func.func @chain(%in: memref<16xf32>, %out: memref<16xf32>) {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  %c = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  linalg.exp ins(%a : memref<16xf32>) outs(%b : memref<16xf32>)
  linalg.exp ins(%b : memref<16xf32>) outs(%c : memref<16xf32>)
  linalg.exp ins(%c : memref<16xf32>) outs(%out : memref<16xf32>)
  return
}

// CHECK-LABEL: func @through_a_view(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @through_a_view(%in: memref<16xf32>, %out: memref<16xf32>) -> f32 {
  %a = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  %last = memref.subview %a[15] [1] [1] : memref<16xf32> to memref<f32, strided<[], offset: 15>>
  %b = memref.alloc() : memref<16xf32>
  linalg.exp ins(%out : memref<16xf32>) outs(%b : memref<16xf32>)
  linalg.exp ins(%b : memref<16xf32>) outs(%out : memref<16xf32>)
  %x = memref.load %last[] : memref<f32, strided<[], offset: 15>>
  return %x : f32
}

// The next iteration reads %a again, so %b cannot have its bytes. %c can have those of %b.
// CHECK-LABEL: func @loop(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @loop(%in: memref<16xf32>, %out: memref<16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  scf.for %i = %c0 to %n step %c1 {
    linalg.add ins(%a, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
    %b = memref.alloc() : memref<16xf32>
    linalg.exp ins(%out : memref<16xf32>) outs(%b : memref<16xf32>)
    linalg.exp ins(%b : memref<16xf32>) outs(%out : memref<16xf32>)
    %c = memref.alloc() : memref<16xf32>
    linalg.exp ins(%out : memref<16xf32>) outs(%c : memref<16xf32>)
    linalg.exp ins(%c : memref<16xf32>) outs(%out : memref<16xf32>)
  }
  return
}

// CHECK-LABEL: func @each_branch_has_its_own(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<64xi8>
func.func @each_branch_has_its_own(%in: memref<16xf32>, %out: memref<16xf32>, %p: i1) {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  scf.if %p {
    linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
    linalg.exp ins(%a : memref<16xf32>) outs(%out : memref<16xf32>)
  } else {
    memref.copy %in, %b : memref<16xf32> to memref<16xf32>
    linalg.exp ins(%b : memref<16xf32>) outs(%out : memref<16xf32>)
  }
  return
}

// CHECK-LABEL: func @through_a_branch(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @through_a_branch(%in: memref<16xf32>, %out: memref<16xf32>, %p: i1) {
  %r = scf.if %p -> memref<16xf32> {
    %a = memref.alloc() : memref<16xf32>
    linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
    scf.yield %a : memref<16xf32>
  } else {
    scf.yield %in : memref<16xf32>
  }
  %b = memref.alloc() : memref<16xf32>
  linalg.exp ins(%out : memref<16xf32>) outs(%b : memref<16xf32>)
  linalg.add ins(%b, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  linalg.add ins(%r, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  return
}

// CHECK-LABEL: func @swapped_in_a_loop(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @swapped_in_a_loop(%in: memref<16xf32>, %out: memref<16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  memref.copy %in, %a : memref<16xf32> to memref<16xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (memref<16xf32>, memref<16xf32>) {
    linalg.exp ins(%x : memref<16xf32>) outs(%y : memref<16xf32>)
    scf.yield %y, %x : memref<16xf32>, memref<16xf32>
  }
  memref.copy %r#0, %out : memref<16xf32> to memref<16xf32>
  return
}

func.func private @same(%m: memref<16xf32>) -> memref<16xf32> {
  return %m : memref<16xf32>
}

// CHECK-LABEL: func @through_a_call(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @through_a_call(%in: memref<16xf32>, %out: memref<16xf32>) {
  %a = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  %r = call @same(%a) : (memref<16xf32>) -> memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  linalg.exp ins(%out : memref<16xf32>) outs(%b : memref<16xf32>)
  linalg.add ins(%b, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  linalg.add ins(%r, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  return
}

// CHECK-LABEL: func @freed(
// CHECK-NEXT: %[[ARENA:.*]] = memref.alloc() {{.*}} : memref<64xi8>
// CHECK: memref.dealloc %[[ARENA]]
// CHECK-NEXT: return
func.func @freed(%in: memref<16xf32>, %out: memref<16xf32>) {
  %a = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  linalg.add ins(%a, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  memref.dealloc %a : memref<16xf32>
  %b = memref.alloc() : memref<16xf32>
  linalg.exp ins(%out : memref<16xf32>) outs(%b : memref<16xf32>)
  linalg.add ins(%b, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  memref.dealloc %b : memref<16xf32>
  return
}
