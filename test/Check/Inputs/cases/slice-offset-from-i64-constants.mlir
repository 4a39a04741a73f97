// Expected: an error: the offset is 14 - 5 * 3 = -1.

func.func @every_third_backwards(%x: tensor<14xi32>) -> tensor<?xi32> {
  %start = arith.constant 13 : i64
  %abs = arith.constant 3 : i64
  %count = arith.constant 5 : i64
  %len = arith.constant 14 : i64
  %flipped = tensor.extract_slice %x[13] [14] [-1] : tensor<14xi32> to tensor<14xi32>
  %span = arith.muli %count, %abs : i64
  %first = arith.subi %len, %span : i64
  %o = arith.index_cast %first : i64 to index
  %n = arith.index_cast %count : i64 to index
  %s = arith.index_cast %abs : i64 to index
  %r = tensor.extract_slice %flipped[%o] [%n] [%s] : tensor<14xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
