// A read that runs past the end of an expanded dimension is moved to the source, where it finds the
// next row in place of its padding.

// RUN: cat %s | %execute | FileCheck %s
// CHECK: {{^}}7{{$}}

// RUN: %if mlir-22 %{ mlir-opt %s --fold-memref-alias-ops | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}2{{$}}

memref.global "private" constant @rows : memref<2x1xi32> = dense<[[1], [2]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %m = memref.get_global @rows : memref<2x1xi32>
  %e = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 1, 1] : memref<2x1xi32> into memref<2x1x1xi32>
  %v = vector.transfer_read %e[%c0, %c0, %c0], %seven : memref<2x1x1xi32>, vector<2x1xi32>
  %x = vector.extract %v[1, 0] : i32 from vector<2x1xi32>
  vector.print %x : i32
  return
}
