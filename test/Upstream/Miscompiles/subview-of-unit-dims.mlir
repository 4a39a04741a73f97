// Where strides are dynamic, a subview is taken to drop its first unit dimension, though it drops
// the last. Without the pass, lowering makes the same mistake and gives IR that does not verify.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}4{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --fold-memref-alias-ops | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}3{{$}}

memref.global "private" constant @numbers : memref<1x2x2xi32> = dense<[[[1, 2], [3, 4]]]>

func.func @pick(%m: memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %column = memref.subview %m[0, 0, 1] [1, 2, 1] [1, 1, 1]
      : memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>> to memref<1x2xi32, strided<[?, ?], offset: ?>>
  %x = memref.load %column[%c0, %k] : memref<1x2xi32, strided<[?, ?], offset: ?>>
  return %x : i32
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @numbers : memref<1x2x2xi32>
  %any = memref.cast %m : memref<1x2x2xi32> to memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>
  %x = call @pick(%any, %c1) : (memref<1x2x2xi32, strided<[?, ?, ?], offset: ?>>, index) -> i32
  vector.print %x : i32
  return
}
