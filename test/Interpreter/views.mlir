// A view of a memref may be invalid without harm. Its access is undefined.

// DEFINE: %{name} =
// DEFINE: %{run} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s --check-prefix

!Any1 = memref<?xi8, strided<[?], offset: ?>>
!Any2 = memref<?x?xi8, strided<[?, ?], offset: ?>>

// REDEFINE: %{name} = column
// RUN: %{run} --arg='3x2:[1, 2, 3, 4, 5, 6]' --arg=2 --arg=-2 %{expect}=COLUMN
// RUN: %{run} --arg='3x2:[1, 2, 3, 4, 5, 6]' --arg=2 --arg=-2 --layout-seed=7 %{expect}=COLUMN
// RUN: not %{run} --arg='3x2:0' --arg=2 --arg=1 %{expect}=BEYOND
// COLUMN: result 0 = [6, 2]
func.func @column(%m: !Any2, %i: index, %step: index) -> memref<2xi8> {
  %v = memref.subview %m[%i, 1] [2, 1] [%step, 1] : !Any2 to memref<2xi8, strided<[?], offset: ?>>
  %r = memref.alloc() : memref<2xi8>
  // BEYOND: :[[@LINE+2]]:3: error: {{.*}} 'memref.copy': it accesses an invalid view from 'memref.subview': offset 2, size 2 and stride 1 are out of bounds
  // BEYOND: :[[@LINE-3]]:8: note: see this 'memref.subview'
  memref.copy %v, %r : memref<2xi8, strided<[?], offset: ?>> to memref<2xi8>
  return %r : memref<2xi8>
}

// An invalid view still knows its buffer.
// REDEFINE: %{name} = free_through
// RUN: %{run} --arg=9 --check-leaks
func.func @free_through(%i: index) {
  %m = memref.alloc() : memref<4xi8>
  %v = memref.subview %m[%i] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %v
      : memref<2xi8, strided<[1], offset: ?>> -> memref<i8>, index, index, index
  memref.dealloc %base : memref<i8>
  return
}

// REDEFINE: %{name} = cast
// RUN: %{run} --arg='[1, 2]' %{expect}=CAST
// RUN: not %{run} --arg='[1, 2, 3]' %{expect}=SIZE
// RUN: not %{run} --arg='[1, 2]' --layout-seed=1 %{expect}=LAYOUT
// CAST: result 0 = [1, 2]
// SIZE: poison from 'memref.cast': shape 3 contradicts the type memref<2xi8>
// LAYOUT: poison from 'memref.cast': offset {{[1-7]}} and strides [{{.}}] contradict the type memref<2xi8>
func.func @cast(%m: !Any1) -> memref<2xi8> {
  %u = memref.cast %m : !Any1 to memref<*xi8>
  %r = memref.cast %u : memref<*xi8> to memref<2xi8>
  return %r : memref<2xi8>
}

// REDEFINE: %{name} = flatten
// RUN: %{run} --arg='2x3:[1, 2, 3, 4, 5, 6]' --arg=3 %{expect}=FLAT
// RUN: %{run} --arg='2x3:[1, 2, 3, 4, 5, 6]' --arg=1 %{expect}=UNIT
// RUN: not %{run} --arg='2x3:0' --arg=2 %{expect}=GAPS
// FLAT: result 0 = [1, 2, 3, 4, 5, 6]
// UNIT: result 0 = [1, 4]
// GAPS: shape 2x2 with strides [3, 1] is not contiguous in group 0
func.func @flatten(%m: !Any2, %n: index) -> !Any1 {
  %v = memref.subview %m[0, 0] [2, %n] [1, 1] : !Any2 to memref<2x?xi8, strided<[?, ?], offset: ?>>
  %r = memref.collapse_shape %v [[0, 1]] : memref<2x?xi8, strided<[?, ?], offset: ?>> into !Any1
  return %r : !Any1
}

// REDEFINE: %{name} = fold
// RUN: %{run} --arg='[1, 2, 3, 4, 5, 6]' --arg=2 --arg=3 --layout-seed=3 %{expect}=FOLD
// RUN: not %{run} --arg='[1, 2, 3, 4, 5, 6]' --arg=2 --arg=2 %{expect}=COUNT
// FOLD: result 0 = {{\[}}[1, 4], [2, 5], [3, 6]]
// COUNT: shape 6 does not expand to 2x2
func.func @fold(%m: !Any1, %a: index, %b: index) -> !Any2 {
  %e = memref.expand_shape %m [[0, 1]] output_shape [%a, %b] : !Any1 into !Any2
  %r = memref.transpose %e (i, j) -> (j, i) : !Any2 to !Any2
  return %r : !Any2
}

// REDEFINE: %{name} = reshape
// RUN: %{run} --arg='[1, 2, 3, 4]' --arg='[2, 2]' %{expect}=RESHAPE
// RUN: not %{run} --arg='[1, 2, 3, 4]' --arg='[2, 3]' %{expect}=MORE
// RESHAPE: result 0 = {{\[}}[1, 2], [3, 4]]
// RESHAPE: result 1 = 2
// MORE: shape 4 cannot become 2x3
func.func @reshape(%m: memref<4xi8>, %sizes: memref<?xi32>) -> (memref<*xi8>, index) {
  %r = memref.reshape %m(%sizes) : (memref<4xi8>, memref<?xi32>) -> memref<*xi8>
  %rank = memref.rank %r : memref<*xi8>
  return %r, %rank : memref<*xi8>, index
}

// The offset counts from the base. Only what is accessed must be in the buffer.
// REDEFINE: %{name} = reinterpret
// RUN: %{run} --arg='[1, 2]' --arg=3 %{expect}=BASE
// RUN: not %{run} --arg='[1, 2]' --arg=2 %{expect}=GAP
// RUN: not %{run} --arg='[1, 2]' --arg=4 %{expect}=OUTSIDE
// BASE: result 0 = 2
// GAP: 'memref.load': out of bounds: offset 2 is no element of the argument
// OUTSIDE: 'memref.load': out of bounds: the element at offset 4 lies outside a buffer of 4 bytes
func.func @reinterpret(%m: memref<2xi8, strided<[2], offset: 1>>, %i: index) -> i8 {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [100], strides: [1]
      : memref<2xi8, strided<[2], offset: 1>> to memref<100xi8>
  %x = memref.load %v[%i] : memref<100xi8>
  return %x : i8
}

// REDEFINE: %{name} = onto_itself
// RUN: not %{run} %{expect}=ITSELF
// ITSELF: 'memref.copy': out of bounds: the element at offset 2 lies outside
func.func @onto_itself(%m: memref<2xi8>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<2xi8> to memref<3xi8>
  memref.copy %v, %v : memref<3xi8> to memref<3xi8>
  return
}

// REDEFINE: %{name} = arena
// RUN: %{run} --arg=2 %{expect}=ARENA
// RUN: not %{run} --arg=6 %{expect}=BYTES
// ARENA: result 0 = [?, 1027, 258, ?]
// BYTES: the element at offset 0 from byte 6 lies outside a buffer of 8 bytes
func.func @arena(%shift: index) -> memref<4xi16> {
  %c0 = arith.constant 0 : index
  %x = arith.constant 0x01020403 : i32
  %bytes = memref.alloc() : memref<8xi8>
  %word = memref.view %bytes[%shift][] : memref<8xi8> to memref<i32>
  memref.store %x, %word[] : memref<i32>
  %halves = memref.view %bytes[%c0][] : memref<8xi8> to memref<4xi16>
  return %halves : memref<4xi16>
}

// REDEFINE: %{name} = corner
// RUN: %{run} --arg='2x6:[0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15]' %{expect}=CORNER
// CORNER: result 0 = {{\[}}[1, 2, -1], [4, 5, -1]]
// CORNER: left in argument 0 = {{\[}}[0, 1, 2, 3, 4, 5], [10, 1, 2, 13, 4, 5]]
func.func @corner(%m: memref<2x6xi8>) -> vector<2x3xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i8
  %e = memref.expand_shape %m [[0], [1, 2]] output_shape [2, 2, 3] : memref<2x6xi8> into memref<2x2x3xi8>
  %v = vector.transfer_read %e[%c0, %c0, %c1], %pad : memref<2x2x3xi8>, vector<2x3xi8>
  vector.transfer_write %v, %e[%c1, %c0, %c1] : vector<2x3xi8>, memref<2x2x3xi8>
  return %v : vector<2x3xi8>
}
