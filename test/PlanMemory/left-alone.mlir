// Each of these stays as it is, with a remark.
// RUN: kerf-opt %s > %t.before
// RUN: kerf-opt %s --kerf-plan-memory %remarks 2> %t.remarks | diff %t.before -
// RUN: %if remarks %{ FileCheck %s --check-prefix=REMARK < %t.remarks %}

func.func private @unknown(memref<16xf32>)
func.func private @pass(%m: memref<16xf32>) {
  call @unknown(%m) : (memref<16xf32>) -> ()
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=returned | Reason="it may be returned by 'func.return'
func.func @returned() -> memref<?xf32> {
  %a = memref.alloc() : memref<16xf32>
  %v = memref.cast %a : memref<16xf32> to memref<?xf32>
  return %v : memref<?xf32>
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=stored | Reason="it may be kept or freed by 'memref.store'
func.func @stored(%box: memref<memref<16xf32>>) {
  %a = memref.alloc() : memref<16xf32>
  memref.store %a, %box[] : memref<memref<16xf32>>
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=given_away | Reason="it may be kept or freed by 'func.call'
func.func @given_away() {
  %a = memref.alloc() : memref<16xf32>
  call @pass(%a) : (memref<16xf32>) -> ()
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=address_taken | Reason="it may be kept or freed by
func.func @address_taken() -> index {
  %a = memref.alloc() : memref<16xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<16xf32> -> index
  return %p : index
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=used_later | Reason="it is used inside 'async.execute'
func.func @used_later(%out: memref<16xf32>) {
  %a = memref.alloc() : memref<16xf32>
  %token = async.execute {
    memref.copy %a, %out : memref<16xf32> to memref<16xf32>
    async.yield
  }
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=freed_or_not | Reason="it is one of several buffers that may be freed
func.func @freed_or_not(%p: i1, %m: memref<16xf32>) {
  %a = memref.alloc() : memref<16xf32>
  %s = arith.select %p, %a, %m : memref<16xf32>
  memref.dealloc %s : memref<16xf32>
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=unbounded | Reason="its size has no bound
func.func @unbounded(%n: index) {
  %a = memref.alloc(%n) : memref<?xf32>
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=strided | Reason="it has a layout of its own
func.func @strided() {
  %a = memref.alloc() : memref<4xf32, strided<[2]>>
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=many_threads | Reason="no bound can be proved on the iterations of 'scf.forall'
func.func @many_threads(%n: index) {
  scf.forall (%i) in (%n) {
    %a = memref.alloc() : memref<16xf32>
  }
  return
}

// REMARK: [Missed] left-alone | Category:kerf-plan-memory | Function=kept_for_two | Reason="it may be kept for many iterations of 'scf.for'
func.func @kept_for_two(%m: memref<16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %m, %y = %m) -> (memref<16xf32>, memref<16xf32>) {
    %a = memref.alloc() : memref<16xf32>
    linalg.exp ins(%y : memref<16xf32>) outs(%a : memref<16xf32>)
    scf.yield %a, %x : memref<16xf32>, memref<16xf32>
  }
  return
}

// REMARK: Function=loose_bound | Reason="the bound on its size is more than 256 MiB
func.func @loose_bound(%n: index) {
  %size = affine.min affine_map<(n) -> (n, 2147483647)>(%n)
  %a = memref.alloc(%size) : memref<?xf32>
  return
}
