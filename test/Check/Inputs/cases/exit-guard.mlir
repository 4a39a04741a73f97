// Expected: no error. The run exits before the tile at 96.
func.func private @exit(i32)
func.func @exit_guard(%t: tensor<100xf32>) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c68 = arith.constant 68 : index
  %c100 = arith.constant 100 : index
  %z = arith.constant 0 : i32
  scf.for %i = %c0 to %c100 step %c32 {
    %over = arith.cmpi sgt, %i, %c68 : index
    scf.if %over { func.call @exit(%z) : (i32) -> () }
    %s = tensor.extract_slice %t[%i] [32] [1] : tensor<100xf32> to tensor<32xf32>
    func.call @use(%s) : (tensor<32xf32>) -> ()
  }
  return
}
func.func private @use(tensor<32xf32>)
