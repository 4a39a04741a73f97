// Pads and concats are built around their pieces.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: %prove %s

// CHECK-LABEL: @pad_fills_its_border
// CHECK:         %[[WHOLE:.*]] = memref.alloc() {{.*}} : memref<13xf32>
// CHECK:         linalg.negf {{.*}} outs(%{{.*}} : memref<8xf32, strided<[1], offset: 2>>)
// CHECK:         linalg.fill {{.*}} : memref<2xf32,
// CHECK:         linalg.fill {{.*}} : memref<3xf32,
// CHECK-NEXT:    return %[[WHOLE]]
func.func @pad_fills_its_border(%x: tensor<8xf32>, %value: f32) -> tensor<13xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %y = linalg.negf ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %padded = tensor.pad %y low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<8xf32> to tensor<13xf32>
  return %padded : tensor<13xf32>
}

// CHECK-LABEL: @pad_of_an_argument
// CHECK:         memref.alloc
// CHECK:         memref.copy %arg0
func.func @pad_of_an_argument(%x: tensor<?xindex>, %low: index) -> tensor<?xindex> {
  %padded = tensor.pad %x low[%low] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>
  return %padded : tensor<?xindex>
}

// Each layer reads all those before it, and all share one buffer.
// CHECK-LABEL: @dense_block
// CHECK:         memref.alloc() {{.*}} : memref<16xf32>
func.func @dense_block(%x: tensor<4xf32>) -> tensor<16xf32> {
  %e4 = tensor.empty() : tensor<4xf32>
  %a = linalg.negf ins(%x : tensor<4xf32>) outs(%e4 : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.abs ins(%a : tensor<4xf32>) outs(%e4 : tensor<4xf32>) -> tensor<4xf32>
  %ab = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %e8 = tensor.empty() : tensor<8xf32>
  %c = linalg.negf ins(%ab : tensor<8xf32>) outs(%e8 : tensor<8xf32>) -> tensor<8xf32>
  %abc = tensor.concat dim(0) %ab, %c : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %abc : tensor<16xf32>
}

// CHECK-LABEL: @one_piece_in_two_places
// CHECK:         memref.alloc() {{.*}} : memref<8xf32>
// CHECK:         memref.copy
func.func @one_piece_in_two_places(%x: tensor<4xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %a = linalg.negf ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %twice = tensor.concat dim(0) %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %twice : tensor<8xf32>
}

// CHECK-LABEL: @split_and_rejoined
// CHECK:         memref.copy %arg1
// CHECK:         return %arg0
func.func @split_and_rejoined(%cache: tensor<2x16xf32>, %k: tensor<1x1xf32>, %at: index) -> tensor<2x16xf32> {
  %keys = tensor.extract_slice %cache[0, 0] [1, 16] [1, 1] : tensor<2x16xf32> to tensor<1x16xf32>
  %values = tensor.extract_slice %cache[1, 0] [1, 16] [1, 1] : tensor<2x16xf32> to tensor<1x16xf32>
  %keys1 = tensor.insert_slice %k into %keys[0, %at] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<1x16xf32>
  %joined = tensor.concat dim(0) %keys1, %values : (tensor<1x16xf32>, tensor<1x16xf32>) -> tensor<2x16xf32>
  return %joined : tensor<2x16xf32>
}

// CHECK-LABEL: @rejoined_in_another_order
// CHECK:         memref.alloc
// CHECK-COUNT-2: memref.copy
func.func @rejoined_in_another_order(%cache: tensor<2x16xf32>) -> tensor<2x16xf32> {
  %keys = tensor.extract_slice %cache[0, 0] [1, 16] [1, 1] : tensor<2x16xf32> to tensor<1x16xf32>
  %values = tensor.extract_slice %cache[1, 0] [1, 16] [1, 1] : tensor<2x16xf32> to tensor<1x16xf32>
  %joined = tensor.concat dim(0) %values, %keys : (tensor<1x16xf32>, tensor<1x16xf32>) -> tensor<2x16xf32>
  return %joined : tensor<2x16xf32>
}

// CHECK-LABEL: @operand_without_elements
// CHECK:         linalg.negf ins(%arg0
func.func @operand_without_elements(%x: tensor<4xf32>, %none: tensor<0xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %joined = tensor.concat dim(0) %x, %none : (tensor<4xf32>, tensor<0xf32>) -> tensor<4xf32>
  %y = linalg.negf ins(%joined : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

#each = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}

// CHECK-LABEL: @roll_is_read_piece_by_piece
// CHECK:         linalg.generic {{.*}} : memref<1xf32,
// CHECK:         linalg.generic {{.*}} : memref<8191xf32,
func.func @roll_is_read_piece_by_piece(%x: tensor<8192xf32>, %o: tensor<8192xf32>) -> tensor<8192xf32> {
  %last = tensor.extract_slice %x[8191] [1] [1] : tensor<8192xf32> to tensor<1xf32>
  %rest = tensor.extract_slice %x[0] [8191] [1] : tensor<8192xf32> to tensor<8191xf32>
  %rolled = tensor.concat dim(0) %last, %rest : (tensor<1xf32>, tensor<8191xf32>) -> tensor<8192xf32>
  %y = linalg.generic #each ins(%rolled : tensor<8192xf32>) outs(%o : tensor<8192xf32>) {
  ^bb0(%in: f32, %out: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  } -> tensor<8192xf32>
  return %y : tensor<8192xf32>
}

// CHECK-LABEL: @reader_of_a_roll_uses_its_index
// CHECK:         memref.alloc
// CHECK-COUNT-2: memref.copy
func.func @reader_of_a_roll_uses_its_index(%x: tensor<8192xindex>, %o: tensor<8192xindex>) -> tensor<8192xindex> {
  %last = tensor.extract_slice %x[8191] [1] [1] : tensor<8192xindex> to tensor<1xindex>
  %rest = tensor.extract_slice %x[0] [8191] [1] : tensor<8192xindex> to tensor<8191xindex>
  %rolled = tensor.concat dim(0) %last, %rest : (tensor<1xindex>, tensor<8191xindex>) -> tensor<8192xindex>
  %y = linalg.generic #each ins(%rolled : tensor<8192xindex>) outs(%o : tensor<8192xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %in, %i : index
    linalg.yield %sum : index
  } -> tensor<8192xindex>
  return %y : tensor<8192xindex>
}

// The result is computed in a new buffer, and the two old ends follow it there.
// CHECK-LABEL: @only_the_border_is_copied
// CHECK:         memref.alloc() {{.*}} : memref<34xf32>
// CHECK:         linalg.add
// CHECK-COUNT-2: memref.copy {{.*}} : memref<1xf32,
func.func @only_the_border_is_copied(%t: tensor<34xf32> {bufferization.writable = false}) -> tensor<34xf32> {
  %left = tensor.extract_slice %t[0] [32] [1] : tensor<34xf32> to tensor<32xf32>
  %right = tensor.extract_slice %t[2] [32] [1] : tensor<34xf32> to tensor<32xf32>
  %e = tensor.empty() : tensor<32xf32>
  %sum = linalg.add ins(%left, %right : tensor<32xf32>, tensor<32xf32>) outs(%e : tensor<32xf32>) -> tensor<32xf32>
  %new = tensor.insert_slice %sum into %t[1] [32] [1] : tensor<32xf32> into tensor<34xf32>
  return %new : tensor<34xf32>
}

// CHECK-LABEL: @pad_waits_for_its_box
// CHECK:         memref.copy %arg1
// CHECK:         memref.copy %arg2
func.func @pad_waits_for_its_box(%t: tensor<16xf32>, %first: tensor<8xf32>, %x: tensor<6xf32>, %value: f32) -> tensor<16xf32> {
  %padded = tensor.pad %x low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<6xf32> to tensor<8xf32>
  %once = tensor.insert_slice %first into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %twice = tensor.insert_slice %padded into %once[4] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %twice : tensor<16xf32>
}
