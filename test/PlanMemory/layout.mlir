// RUN: kerf-opt %s --kerf-plan-memory | FileCheck %s --implicit-check-not=memref.alloc

func.func private @use(memref<3xi8> {llvm.nocapture}, memref<2xi24> {llvm.nocapture},
                       memref<2xvector<3xf32>> {llvm.nocapture}, memref<4xf32, 3> {llvm.nocapture})

// An i24 takes four bytes, and a vector of three floats takes sixteen.
// CHECK-LABEL: func @alignments_and_spaces(
// CHECK-DAG: %[[MAIN:.*]] = memref.alloc() {alignment = 256 : i64} : memref<56xi8>
// CHECK-DAG: %[[OTHER:.*]] = memref.alloc() {alignment = 16 : i64} : memref<16xi8, 3>
// CHECK: memref.view %[[MAIN]][%c0{{.*}}][] {note} : memref<56xi8> to memref<3xi8>
// CHECK: memref.view %[[MAIN]][%c48{{.*}}]
// CHECK: memref.view %[[MAIN]][%c16{{.*}}]
// CHECK: memref.view %[[OTHER]][%c0
func.func @alignments_and_spaces() {
  %a = memref.alloc() {alignment = 256, note} : memref<3xi8>
  %b = memref.alloc() : memref<2xi24>
  %c = memref.alloc() : memref<2xvector<3xf32>>
  %d = memref.alloc() : memref<4xf32, 3>
  call @use(%a, %b, %c, %d) : (memref<3xi8>, memref<2xi24>, memref<2xvector<3xf32>>, memref<4xf32, 3>) -> ()
  return
}
