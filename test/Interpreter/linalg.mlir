// DEFINE: %{window} = kerf-run %s --function=window
// RUN: %{window} --arg='[1, 2, 3, 4]' --arg='[10, 1]' --arg='[0, ?, 0]' | FileCheck %s
// CHECK: result 0 = [12, ?, 34]
// RUN: not %{window} --arg='[1, 2, 3]' --arg='[10, 1]' --arg=3:0 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: undefined behaviour in 'linalg.conv_1d': operand 0 of shape 3 has no element [3]
// Without iterations nothing is accessed.
// RUN: %{window} --arg='[]' --arg='[]' --arg='[7, 8]' | FileCheck %s --check-prefix=NONE
// NONE: result 0 = [7, 8]
func.func @window(%x: tensor<?xi32>, %w: tensor<?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xi32>, tensor<?xi32>) outs(%init : tensor<?xi32>)
      -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// Only the element that takes the poison is lost. The init is not read, so it has no effect.
// RUN: not kerf-run %s --function=two --arg='[1, 9]' --arg='2:?' | FileCheck %s --check-prefix=TWO
// TWO:      result 0 = [2, poison]
// TWO-NEXT: result 1 = [1, 9]
// RUN: not kerf-run %s --function=two --arg='[1, 2]' --arg=3:0 2>&1 | FileCheck %s --check-prefix=UNLIKE
// UNLIKE: undefined behaviour in 'linalg.generic': dimension 0 of operand 1 has size 3, but its loop has 2
#same = affine_map<(i) -> (i)>
func.func @two(%x: tensor<?xi8>, %init: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %r:2 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%init, %init : tensor<?xi8>, tensor<?xi8>) {
  ^bb0(%a: i8, %b: i8, %c: i8):
    %shifted = arith.shli %a, %a : i8
    linalg.yield %shifted, %a : i8, i8
  } -> (tensor<?xi8>, tensor<?xi8>)
  return %r#0, %r#1 : tensor<?xi8>, tensor<?xi8>
}

// DEFINE: %{pack} = kerf-run %s --function=pack --arg='[[1, 2, 3], [4, 5, 6]]'
// RUN: %{pack} --arg=2x2x2:0 --arg=2 | FileCheck %s --check-prefix=PACK
// PACK{LITERAL}: result 0 = [[[1, 2], [4, 5]], [[3, 9], [6, 9]]]
// PACK-NEXT{LITERAL}: result 1 = [[1, 2, 3], [4, 5, 6]]
// RUN: not %{pack} --arg=3x2x2:0 --arg=2 2>&1 | FileCheck %s --check-prefix=EXTRA
// EXTRA: undefined behaviour in 'linalg.pack': shape 2x3 packs to 2x2x2, not to 3x2x2
// RUN: not %{pack} --arg=2x2x2:0 --arg=0 2>&1 | FileCheck %s --check-prefix=TILE
// TILE: undefined behaviour in 'linalg.pack': a tile of size 0
func.func @pack(%t: tensor<2x3xi8>, %into: tensor<?x2x?xi8>, %tile: index)
    -> (tensor<?x2x?xi8>, tensor<2x3xi8>) {
  %nine = arith.constant 9 : i8
  %p = linalg.pack %t padding_value(%nine : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1]
      inner_tiles = [%tile] into %into : tensor<2x3xi8> -> tensor<?x2x?xi8>
  %e = tensor.empty() : tensor<2x3xi8>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%tile]
      into %e : tensor<?x2x?xi8> -> tensor<2x3xi8>
  return %p, %u : tensor<?x2x?xi8>, tensor<2x3xi8>
}

// RUN: not kerf-run %s --function=unpadded --arg='[1, 2, 3]' --arg=2x2:0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNPADDED
// UNPADDED: undefined behaviour in 'linalg.pack': tile 2 does not divide size 3
func.func @unpadded(%t: tensor<?xi8>, %into: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %into
      : tensor<?xi8> -> tensor<?x2xi8>
  return %p : tensor<?x2xi8>
}

// RUN: kerf-run %s --function=races --arg='[[1, 2], [3, 3]]' | FileCheck %s --check-prefix=RACES
// RACES:      result 0 = [?, ?]
// RACES-NEXT: result 1 = [?, 3]
// RUN: kerf-run %s --function=races --arg='[[1], [3]]' | FileCheck %s --check-prefix=ALONE
// ALONE: result 0 = [1, 3]
#row = affine_map<(i, j) -> (i)>
func.func @races(%x: tensor<2x?xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %zeros = arith.constant dense<0> : tensor<2xi8>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, #row, #row],
                         iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<2x?xi8>) outs(%zeros, %zeros : tensor<2xi8>, tensor<2xi8>) {
  ^bb0(%a: i8, %sum: i8, %last: i8):
    %next = arith.addi %a, %sum : i8
    linalg.yield %next, %a : i8, i8
  } -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi8>
}
