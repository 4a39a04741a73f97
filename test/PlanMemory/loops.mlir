// No allocation stays in a loop.
// RUN: kerf-opt %s --kerf-plan-memory | FileCheck %s --implicit-check-not=memref.alloc
// RUN: %test %s

// An iteration reads the buffer of the one before, so two take turns.
// CHECK-LABEL: func @passed_on(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
// CHECK: iter_args(%[[OLD:.*]] = %arg0, %[[NEW:.*]] = %view, %[[SPARE:.*]] = %view_{{[0-9]+}})
// CHECK: scf.yield %[[NEW]], %[[SPARE]], %[[NEW]]
func.func @passed_on(%in: memref<16xf32>, %out: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%old = %in) -> memref<16xf32> {
    %new = memref.alloc() : memref<16xf32>
    memref.copy %out, %new : memref<16xf32> to memref<16xf32>
    linalg.add ins(%old, %new : memref<16xf32>, memref<16xf32>) outs(%new : memref<16xf32>)
    scf.yield %new : memref<16xf32>
  }
  memref.copy %r, %out : memref<16xf32> to memref<16xf32>
  return
}

// CHECK-LABEL: func @passed_on_by_while(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @passed_on_by_while(%in: memref<16xf32>, %out: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r:2 = scf.while (%i = %c0, %m = %in) : (index, memref<16xf32>) -> (index, memref<16xf32>) {
    %more = arith.cmpi slt, %i, %c5 : index
    scf.condition(%more) %i, %m : index, memref<16xf32>
  } do {
  ^bb0(%i: index, %old: memref<16xf32>):
    %new = memref.alloc() : memref<16xf32>
    memref.copy %out, %new : memref<16xf32> to memref<16xf32>
    linalg.add ins(%old, %new : memref<16xf32>, memref<16xf32>) outs(%new : memref<16xf32>)
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %new : index, memref<16xf32>
  }
  memref.copy %r#1, %out : memref<16xf32> to memref<16xf32>
  return
}

// After an even number of swaps, the spare is not the one that is passed on.
// CHECK-LABEL: func @spare_of_an_inner_loop(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<64xi8>
func.func @spare_of_an_inner_loop(%in: memref<16xf32>) -> memref<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%m = %in) -> memref<16xf32> {
    %spare = memref.alloc() : memref<16xf32>
    %s:2 = scf.for %j = %c0 to %c4 step %c1 iter_args(%x = %m, %y = %spare) -> (memref<16xf32>, memref<16xf32>) {
      linalg.add ins(%x, %x : memref<16xf32>, memref<16xf32>) outs(%y : memref<16xf32>)
      scf.yield %y, %x : memref<16xf32>, memref<16xf32>
    }
    scf.yield %s#0 : memref<16xf32>
  }
  return %r : memref<16xf32>
}

// The last tile is short. Each of the 2 x 3 threads has room for a whole one.
// CHECK-LABEL: func @tiles_in_parallel(
// CHECK-NEXT: %[[ARENA:.*]] = memref.alloc() {{.*}} : memref<192xi8>
// CHECK: scf.forall
// CHECK: arith.divui
// CHECK: memref.view %[[ARENA]][%{{[0-9]+}}][%{{.*}}] : memref<192xi8> to memref<?xf32>
func.func @tiles_in_parallel(%m: memref<2x21xf32>) {
  scf.forall (%row, %i) = (0, 1) to (2, 21) step (1, 8) {
    %n = affine.min affine_map<(d0) -> (8, 21 - d0)>(%i)
    %tile = memref.subview %m[%row, %i] [1, %n] [1, 1] : memref<2x21xf32> to memref<?xf32, strided<[1], offset: ?>>
    %t = memref.alloc(%n) : memref<?xf32>
    linalg.exp ins(%tile : memref<?xf32, strided<[1], offset: ?>>) outs(%t : memref<?xf32>)
    memref.copy %t, %tile : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  }
  return
}

// CHECK-LABEL: func @scalar_in_a_body(
// CHECK: ^bb0(%[[X:.*]]: f32, %{{.*}}: f32):
// CHECK-NEXT: linalg.yield %[[X]]
func.func @scalar_in_a_body(%in: memref<16xf32>, %out: memref<16xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : memref<16xf32>) outs(%out : memref<16xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %cell = memref.alloc() : memref<f32>
    memref.store %x, %cell[] : memref<f32>
    %y = memref.load %cell[] : memref<f32>
    linalg.yield %y : f32
  }
  return
}

// The blocks do not run in the order that they stand in.
// CHECK-LABEL: func @loop_of_blocks(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<128xi8>
func.func @loop_of_blocks(%in: memref<16xf32>, %out: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<16xf32>
  linalg.exp ins(%in : memref<16xf32>) outs(%a : memref<16xf32>)
  cf.br ^head(%c0 : index)
^head(%i: index):
  linalg.add ins(%a, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  %more = arith.cmpi slt, %i, %c1 : index
  cf.cond_br %more, ^body, ^exit
^body:
  %b = memref.alloc() : memref<16xf32>
  memref.copy %in, %b : memref<16xf32> to memref<16xf32>
  linalg.add ins(%b, %out : memref<16xf32>, memref<16xf32>) outs(%out : memref<16xf32>)
  cf.br ^head(%c1 : index)
^exit:
  return
}
