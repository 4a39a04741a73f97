// Expected: an error: at i = 48 the view reaches 63 of 50.

func.func @clear(%m: memref<50xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c50 = arith.constant 50 : index
  %z = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c50 step %c16 {
    %v = memref.subview %m[%i] [16] [1] : memref<50xf32> to memref<16xf32, strided<[1], offset: ?>>
    linalg.fill ins(%z : f32) outs(%v : memref<16xf32, strided<[1], offset: ?>>)
  }
  return
}
