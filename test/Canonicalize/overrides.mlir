// Every entry of lib/Canonicalize/Overrides.def names a pattern that this MLIR
// has, and a rule that Kerf has.

// RUN: kerf-opt %s --kerf-canonicalize=list-patterns -o /dev/null 2> %t
// RUN: FileCheck %s --implicit-check-not='NOT FOUND' < %t
// CHECK-DAG: scf.for ForOpTensorCastFolder: replaced by static-carry. Forces the sizes
// CHECK-DAG: linalg.unpack canonicalize: guarded. Folds a slice
// CHECK-DAG: vector.transfer_write fold: guarded. Takes a masked copy

// Nothing loads the vector dialect for an empty input, so its patterns are not found.
// RUN: kerf-opt /dev/null --kerf-canonicalize=list-patterns 2>&1 | FileCheck %s --check-prefix=UNLOADED
// UNLOADED: vector.transfer_write FoldWaw: NOT FOUND

func.func @load_vector_dialect(%x: f32) {
  vector.print %x : f32
  return
}
