#conv = {
  indexing_maps = [affine_map<(i, r, c) -> (i + r, c)>, affine_map<(i, r, c) -> (r, c)>, affine_map<(i, r, c) -> (i)>],
  iterator_types = ["parallel", "reduction", "reduction"]
}
func.func @channels(%x: tensor<12x8xf32>, %w: tensor<3x8xf32>, %init: tensor<10xf32>) -> tensor<10xf32> {
+ %c0 = arith.constant 0 : index
+ %c2 = arith.constant 2 : index
+ %c4 = arith.constant 4 : index
+ %end = arith.constant 8 : index
+ %r = scf.for %c = %c0 to %end step %c2 iter_args(%s = %init) -> tensor<10xf32> {
+   %is_third = arith.cmpi eq, %c, %c4 : index
+   %read = arith.select %is_third, %c2, %c : index
+   %xs = tensor.extract_slice %x[0, %c] [12, 2] [1, 1] : tensor<12x8xf32> to tensor<12x2xf32>
+   %ws = tensor.extract_slice %w[0, %c] [3, 2] [1, 1] : tensor<3x8xf32> to tensor<3x2xf32>
+   %next = linalg.generic #conv ins(%xs, %ws : tensor<12x2xf32>, tensor<3x2xf32>) outs(%s : tensor<10xf32>) {
-   %r = linalg.generic #conv ins(%x, %w : tensor<12x8xf32>, tensor<3x8xf32>) outs(%init : tensor<10xf32>) {
    ^bb0(%a: f32, %b: f32, %sum: f32):
      %p = arith.mulf %a, %b : f32
      %more = arith.addf %sum, %p : f32
      linalg.yield %more : f32
    } -> tensor<10xf32>
+   scf.yield %next : tensor<10xf32>
+ }
  return %r : tensor<10xf32>
}
