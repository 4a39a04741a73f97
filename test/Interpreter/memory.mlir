// Buffers: their lives, their bounds, and what a run reports of them.

// DEFINE: %{name} =
// DEFINE: %{run} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s --check-prefix

// REDEFINE: %{name} = store
// RUN: %{run} --arg='[1, 2, 3]' --arg=1 %{expect}=STORE
// RUN: not %{run} --arg='[1, 2, 3]' --arg=3 %{expect}=PAST
// RUN: not %{run} --arg='[1, 2, 3]' --arg=3 --invalid-access=poison %{expect}=PAST
// RUN: not %{run} --arg='[1, 2, 3]' --arg='?' --invalid-access=poison %{expect}=NOWHERE
// RUN: not %{run} --arg=poison --arg=0 %{expect}=INVALID
// STORE: result 0 = 2 : i8
// STORE-NEXT: left in argument 0 = [1, 7, 3] : tensor<3xi8>
// NOWHERE: undefined behaviour in 'memref.load': a position, size or mask is unspecified
// INVALID: undefined behaviour in 'memref.load': it accesses an invalid view
func.func @store(%m: memref<?xi8>, %i: index) -> i8 {
  %x = arith.constant 7 : i8
  // PAST: memory.mlir:[[@LINE+1]]:10: error: undefined behaviour in 'memref.load': [3] is out of bounds in shape 3
  %old = memref.load %m[%i] : memref<?xi8>
  affine.store %x, %m[symbol(%i)] : memref<?xi8>
  return %old : i8
}

// A negative size does no harm until the buffer is accessed.
// REDEFINE: %{name} = fresh
// RUN: %{run} --arg=2 --arg=true %{expect}=FRESH
// RUN: %{run} --arg=-1 --arg=false --check-leaks
// RUN: not %{run} --arg=-1 --arg=true %{expect}=NEGATIVE
// FRESH: result 0 = ? : i8
// NEGATIVE: it accesses an invalid view from 'memref.alloc': negative size in [-1]
func.func @fresh(%n: index, %reads: i1) -> i8 {
  %m = memref.alloc(%n) : memref<?xi8>
  %r = scf.if %reads -> i8 {
    %x = affine.load %m[0] : memref<?xi8>
    scf.yield %x : i8
  } else {
    %x = arith.constant 0 : i8
    scf.yield %x : i8
  }
  memref.dealloc %m : memref<?xi8>
  return %r : i8
}

// REDEFINE: %{name} = freed
// RUN: not %{run} --arg=0 %{expect}=USE
// RUN: not %{run} --arg=1 %{expect}=TWICE
// RUN: not %{run} --arg=2 %{expect}=DANGLING
func.func @freed(%case: index) -> memref<2xi8, strided<[1]>> {
  %m = memref.alloc() : memref<4xi8>
  %v = memref.subview %m[0] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1]>>
  memref.dealloc %m : memref<4xi8>
  scf.index_switch %case
  case 0 {
    // USE: :[[@LINE+2]]:10: error: undefined behaviour in 'affine.load': use after free
    // USE: :[[@LINE-4]]:3: note: see this 'memref.dealloc'
    %x = affine.load %v[0] : memref<2xi8, strided<[1]>>
    scf.yield
  }
  case 1 {
    // TWICE: :[[@LINE+1]]:5: error: undefined behaviour in 'memref.dealloc': double free
    memref.dealloc %m : memref<4xi8>
    scf.yield
  }
  default {
  }
  // DANGLING: :[[@LINE+1]]:3: error: undefined behaviour in 'func.return': use after free
  return %v : memref<2xi8, strided<[1]>>
}

// REDEFINE: %{name} = stack
// RUN: not %{run} --arg=false %{expect}=SCOPE
// RUN: not %{run} --arg=true %{expect}=STACK
// SCOPE: 'affine.load': use of a stack buffer after its scope
// STACK: 'memref.dealloc': it frees a stack buffer
func.func @stack(%frees: i1) -> i8 {
  %m = memref.alloca_scope -> memref<i8> {
    %a = memref.alloca() : memref<i8>
    scf.if %frees {
      memref.dealloc %a : memref<i8>
    }
    memref.alloca_scope.return %a : memref<i8>
  }
  %x = affine.load %m[] : memref<i8>
  return %x : i8
}

memref.global constant @table : memref<2xi8> = dense<[3, 4]>
memref.global @state : memref<2xi8> = uninitialized
memref.global @unused : memref<2xi8> = dense_resource<__elided__>

// REDEFINE: %{name} = globals
// RUN: %{run} --arg=false --arg=false %{expect}=GLOBAL --implicit-check-not=unused
// RUN: not %{run} --arg=true --arg=false %{expect}=CONSTANT
// RUN: not %{run} --arg=false --arg=true %{expect}=STATIC
// GLOBAL: left in global @state = [3, 4] : tensor<2xi8>
// STATIC: 'memref.dealloc': it frees a global
func.func @globals(%backwards: i1, %frees: i1) {
  %table = memref.get_global @table : memref<2xi8>
  %state = memref.get_global @state : memref<2xi8>
  %from = arith.select %backwards, %state, %table : memref<2xi8>
  %to = arith.select %backwards, %table, %state : memref<2xi8>
  // CONSTANT: :[[@LINE+1]]:3: error: undefined behaviour in 'memref.copy': a write to a constant
  memref.copy %from, %to : memref<2xi8> to memref<2xi8>
  scf.if %frees {
    memref.dealloc %state : memref<2xi8>
  }
  return
}

// REDEFINE: %{name} = copy
// RUN: %{run} --arg='[1, 2]' --arg='[0, 0]' --layout-seed=1 %{expect}=COPY
// RUN: not %{run} --arg='[1, 2]' --arg='[0]' %{expect}=UNLIKE
// COPY-NOT: argument 0
// COPY: left in argument 1 = [1, 2]
// UNLIKE: 'memref.copy': it copies shape 2 to 1
func.func @copy(%a: memref<?xi8, strided<[?], offset: ?>>, %b: memref<?xi8, strided<[-3], offset: ?>>) {
  memref.copy %a, %b : memref<?xi8, strided<[?], offset: ?>> to memref<?xi8, strided<[-3], offset: ?>>
  return
}

// REDEFINE: %{name} = grow
// RUN: %{run} --arg='[1, 2]' --arg=3 %{expect}=GROW
// GROW: result 0 = [1, 2, ?]
// GROW: left in argument 0 = poison
func.func @grow(%m: memref<?xi8>, %n: index) -> memref<?xi8> {
  %r = memref.realloc %m(%n) : memref<?xi8> to memref<?xi8>
  return %r : memref<?xi8>
}

// A buffer that is returned, even through a view, is no leak.
// REDEFINE: %{name} = leak
// RUN: %{run} --arg=3 --report-memory %{expect}=BYTES
// RUN: not %{run} --arg=3 --check-leaks %{expect}=LEAK --implicit-check-not=error
// RUN: %{run} --arg=0 --check-leaks
// BYTES: bytes: 72 at the peak, 104 allocated, 48 copied, 48 leaked
func.func @leak(%n: index) -> memref<?xi64> {
  %kept = memref.alloc() : memref<1xi64>
  affine.for %i = 0 to %n {
    %freed = memref.alloc() : memref<4xf32>
    // LEAK: :[[@LINE+1]]:13: error: 'bufferization.clone' leaks 48 bytes in 3 buffers
    %lost = bufferization.clone %freed : memref<4xf32> to memref<4xf32>
    memref.dealloc %freed : memref<4xf32>
  }
  %r = memref.cast %kept : memref<1xi64> to memref<?xi64>
  return %r : memref<?xi64>
}

// A buffer is freed once, if it is owned and not retained.
// REDEFINE: %{name} = ownership
// RUN: %{run} --arg=true --arg=true --check-leaks %{expect}=OWNED
// RUN: not %{run} --arg=false --arg=false --check-leaks %{expect}=DISOWNED
// OWNED: result 1 = true
// DISOWNED-DAG: result 1 = false
// DISOWNED-DAG: leaks 2 bytes in 1 buffer
func.func @ownership(%p: i1, %q: i1) -> (memref<2xi8>, i1) {
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc() : memref<2xi8>
  %owns = bufferization.dealloc (%a, %a, %b : memref<2xi8>, memref<2xi8>, memref<2xi8>)
      if (%p, %p, %q) retain (%b : memref<2xi8>)
  return %b, %owns : memref<2xi8>, i1
}

// REDEFINE: %{name} = calls
// RUN: %{run} --arg='[1, 2]' %{expect}=CALL
// CALL: call @look [1, 2] : tensor<2xi8>
// CALL: result 0 = [{{[0-9]+, [0-9]+}}] : tensor<2xi8>
func.func private @look(memref<?xi8>) -> memref<2xi8>
func.func @calls(%m: memref<?xi8>) -> memref<2xi8> {
  %r = call @look(%m) : (memref<?xi8>) -> memref<2xi8>
  return %r : memref<2xi8>
}

// REDEFINE: %{name} = mixed
// RUN: %{run} --arg='[1, 2, 3]' --arg='[8, 9]' %{expect}=MIXED
// MIXED: result 0 = [1, 2, 3]
// MIXED: result 1 = [8, 9]
// MIXED: left in argument 0 = [1, 8, 9]
func.func @mixed(%m: memref<3xi8>, %t: tensor<2xi8>) -> (tensor<3xi8>, memref<2xi8>) {
  %whole = bufferization.to_tensor %m restrict writable : memref<3xi8> to tensor<3xi8>
  %part = tensor.extract_slice %whole[1] [2] [1] : tensor<3xi8> to tensor<2xi8>
  %r = bufferization.materialize_in_destination %t in %part : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %b = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  return %whole, %b : tensor<3xi8>, memref<2xi8>
}

// Whether the insert goes in place is up to the bufferizer.
// REDEFINE: %{name} = lent
// RUN: %{run} --arg='[1, 2]' --arg=5 --arg=false %{expect}=LENT
// RUN: %{run} --arg='[1, 2]' --arg=5 --arg=true %{expect}=STORED
// LENT: left in argument 0 = [?, ?]
// STORED: left in argument 0 = [5, 2]
func.func @lent(%m: memref<2xi8>, %x: i8, %stores: i1) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict writable : memref<2xi8> to tensor<2xi8>
  %r = tensor.insert %x into %t[%c0] : tensor<2xi8>
  scf.if %stores {
    bufferization.materialize_in_destination %r in writable %m : (tensor<2xi8>, memref<2xi8>) -> ()
  }
  return
}

// REDEFINE: %{name} = read_only
// RUN: not %{run} %{expect}=READ-ONLY
// READ-ONLY: 'linalg.fill': a write to a constant
func.func @read_only(%t: tensor<2xi8>, %x: i8) {
  %m = bufferization.to_buffer %t read_only : tensor<2xi8> to memref<2xi8>
  linalg.fill ins(%x : i8) outs(%m : memref<2xi8>)
  return
}

// REDEFINE: %{name} = lanes
// RUN: %{run} --arg='[1, 2, 3]' --arg='[1, 1, 0]' %{expect}=LANES
// RUN: not %{run} --arg='[1, 2, 3]' --arg='[1, 1, 1]' %{expect}=STRAY
// LANES: result 0 = [2, 3, 0]
// LANES: result 1 = [1, 2]
// LANES: left in argument 0 = [2, 1, 2]
// STRAY: 'vector.maskedload': [3] is out of bounds in shape 3
func.func @lanes(%m: memref<3xi8>, %mask: vector<3xi1>) -> (vector<3xi8>, vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0> : vector<3xi8>
  %tail = vector.maskedload %m[%c1], %mask, %zeros : memref<3xi8>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  %head = vector.load %m[%c0] : memref<3xi8>, vector<2xi8>
  vector.maskedstore %m[%c0], %mask, %tail : memref<3xi8>, vector<3xi1>, vector<3xi8>
  vector.store %head, %m[%c1] : memref<3xi8>, vector<2xi8>
  return %tail, %head : vector<3xi8>, vector<2xi8>
}

// REDEFINE: %{name} = huge
// RUN: not %{run} --arg=4611686018427387904 %{expect}=HUGE
// HUGE: limit reached in 'memref.alloc'
func.func @huge(%n: index) {
  %m = memref.alloc(%n, %n) : memref<?x?xf32>
  return
}
