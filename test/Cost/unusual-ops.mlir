// UNSUPPORTED: mlir-21
// RUN: kerf-opt %s --kerf-cost='output=- index=30' -o /dev/null | FileCheck %s
// CHECK: @uns: 12800 bytes
// CHECK: @wrap: 16 bytes
// CHECK: @tr: 0 bytes
// CHECK-NEXT: transpose of 256 bytes
// CHECK: @realloc: 96 bytes
// CHECK: @clone: 64 bytes
func.func @uns(%a: tensor<8xf32>) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %ub = arith.constant 200 : i8
  scf.for unsigned %i = %c0 to %ub step %c1 : i8 {
    %x = bufferization.alloc_tensor() copy(%a) : tensor<8xf32>
    func.call @use(%x) : (tensor<8xf32>) -> ()
  }
  return
}
func.func @wrap(%n: i8) {
  %c = arith.constant 100 : i8
  %m = arith.addi %n, %c : i8
  %m2 = arith.addi %m, %m : i8
  %i = arith.index_cast %m2 : i8 to index
  %x = bufferization.alloc_tensor(%i) : tensor<?xf32>
  func.call @used(%x) : (tensor<?xf32>) -> ()
  return
}
func.func @tr(%a: tensor<8x8xf32>, %o: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %x = linalg.transpose ins(%a : tensor<8x8xf32>) outs(%o : tensor<8x8xf32>) permutation = [1, 0]
  return %x : tensor<8x8xf32>
}
func.func @realloc(%m: memref<8xf32>) -> memref<16xf32> {
  %x = memref.realloc %m : memref<8xf32> to memref<16xf32>
  return %x : memref<16xf32>
}
func.func @clone(%m: memref<8xf32>) -> memref<8xf32> {
  %x = bufferization.clone %m : memref<8xf32> to memref<8xf32>
  return %x : memref<8xf32>
}
func.func private @use(tensor<8xf32>)
func.func private @used(tensor<?xf32>)
