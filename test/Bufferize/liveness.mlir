// A write goes in place unless it meets a box that is still to be read.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: %prove %s

// CHECK-LABEL: @old_half_is_read_later
// CHECK:         memref.copy %arg1
func.func @old_half_is_read_later(%t: tensor<64xf32>, %a: tensor<8xf32>, %o: tensor<8xf32>) -> (tensor<64xf32>, tensor<8xf32>) {
  %old = tensor.extract_slice %t[8] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %new = tensor.insert_slice %a into %t[0] [8] [1] : tensor<8xf32> into tensor<64xf32>
  %y = linalg.negf ins(%old : tensor<8xf32>) outs(%o : tensor<8xf32>) -> tensor<8xf32>
  return %new, %y : tensor<64xf32>, tensor<8xf32>
}

// One element overlaps, so the box that is read is saved, and not the tensor.
// CHECK-LABEL: @overlap_saves_the_box
// CHECK:         %[[SAVED:.*]] = memref.alloc() {{.*}} : memref<8xf32>
// CHECK:         memref.copy %{{.*}}, %[[SAVED]]
// CHECK:         memref.copy %arg1
// CHECK:         linalg.negf ins(%[[SAVED]]
func.func @overlap_saves_the_box(%t: tensor<64xf32>, %a: tensor<8xf32>, %o: tensor<8xf32>) -> (tensor<64xf32>, tensor<8xf32>) {
  %old = tensor.extract_slice %t[7] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %new = tensor.insert_slice %a into %t[0] [8] [1] : tensor<8xf32> into tensor<64xf32>
  %y = linalg.negf ins(%old : tensor<8xf32>) outs(%o : tensor<8xf32>) -> tensor<8xf32>
  return %new, %y : tensor<64xf32>, tensor<8xf32>
}

// CHECK-LABEL: @read_moves_ahead
// CHECK:         memref.load %arg0
// CHECK:         memref.store %arg1, %arg0
func.func @read_moves_ahead(%t: tensor<64xf32>, %x: f32, %i: index, %j: index) -> (tensor<64xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<64xf32>
  %old = tensor.extract %t[%j] : tensor<64xf32>
  return %new, %old : tensor<64xf32>, f32
}

// CHECK-LABEL: @read_stays_behind_its_guard
// CHECK:         memref.alloc
// CHECK:         memref.copy
// CHECK:         cf.assert
// CHECK:         memref.load
func.func @read_stays_behind_its_guard(%t: tensor<64xf32>, %x: f32, %i: index, %j: index, %ok: i1) -> (tensor<64xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<64xf32>
  cf.assert %ok, "j is in bounds"
  %old = tensor.extract %t[%j] : tensor<64xf32>
  return %new, %old : tensor<64xf32>, f32
}

// CHECK-LABEL: @both_versions_are_returned
// CHECK:         memref.alloc() {{.*}} : memref<64xf32>
// CHECK:         memref.copy %arg0
func.func @both_versions_are_returned(%t: tensor<64xf32>, %x: f32, %i: index) -> (tensor<64xf32>, tensor<64xf32>) {
  %new = tensor.insert %x into %t[%i] : tensor<64xf32>
  return %new, %t : tensor<64xf32>, tensor<64xf32>
}

// Only the two new rows are copied.
// CHECK-LABEL: @cache_is_read_before_it_is_written_back
// CHECK:         memref.copy %arg1
// CHECK:         memref.copy %arg2
func.func @cache_is_read_before_it_is_written_back(%c: tensor<2x32x4xf32>, %k: tensor<1x4xf32>, %v: tensor<1x4xf32>, %at: index, %o: tensor<32x4xf32>) -> (tensor<2x32x4xf32>, tensor<32x4xf32>) {
  %keys = tensor.extract_slice %c[0, 0, 0] [1, 32, 4] [1, 1, 1] : tensor<2x32x4xf32> to tensor<32x4xf32>
  %values = tensor.extract_slice %c[1, 0, 0] [1, 32, 4] [1, 1, 1] : tensor<2x32x4xf32> to tensor<32x4xf32>
  %keys1 = tensor.insert_slice %k into %keys[%at, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<32x4xf32>
  %values1 = tensor.insert_slice %v into %values[%at, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<32x4xf32>
  %y = linalg.mul ins(%keys1, %values1 : tensor<32x4xf32>, tensor<32x4xf32>) outs(%o : tensor<32x4xf32>) -> tensor<32x4xf32>
  %c1 = tensor.insert_slice %keys1 into %c[0, 0, 0] [1, 32, 4] [1, 1, 1] : tensor<32x4xf32> into tensor<2x32x4xf32>
  %c2 = tensor.insert_slice %values1 into %c1[1, 0, 0] [1, 32, 4] [1, 1, 1] : tensor<32x4xf32> into tensor<2x32x4xf32>
  return %c2, %y : tensor<2x32x4xf32>, tensor<32x4xf32>
}

// CHECK-LABEL: @source_overlaps_its_box
// CHECK:         memref.alloc() {{.*}} : memref<8xf32>
// CHECK-COUNT-2: memref.copy
func.func @source_overlaps_its_box(%t: tensor<64xf32>) -> tensor<64xf32> {
  %s = tensor.extract_slice %t[0] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %new = tensor.insert_slice %s into %t[4] [8] [1] : tensor<8xf32> into tensor<64xf32>
  return %new : tensor<64xf32>
}

// CHECK-LABEL: @source_is_beside_its_box
// CHECK:         memref.copy
func.func @source_is_beside_its_box(%t: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %j = arith.addi %i, %n : index
  %new = tensor.insert_slice %s into %t[%j] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %new : tensor<?xf32>
}

// CHECK-LABEL: @vector_write_beside_a_read
// CHECK:         vector.transfer_write %arg1, %arg0
// CHECK:         vector.transfer_read %arg0
func.func @vector_write_beside_a_read(%t: tensor<64xf32>, %v: vector<4xf32>, %pad: f32) -> (tensor<64xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %new = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<64xf32>
  %old = vector.transfer_read %t[%c4], %pad {in_bounds = [true]} : tensor<64xf32>, vector<4xf32>
  return %new, %old : tensor<64xf32>, vector<4xf32>
}

// CHECK-LABEL: @masked_write_keeps_the_rest
// CHECK:         %[[NEW:.*]] = memref.alloc
// CHECK:         memref.copy %arg0, %[[NEW]]
// CHECK:         vector.transfer_write %arg1, %[[NEW]]
func.func @masked_write_keeps_the_rest(%t: tensor<4xf32>, %v: vector<4xf32>, %m: vector<4xi1>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %new = vector.transfer_write %v, %t[%c0], %m {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %new, %t : tensor<4xf32>, tensor<4xf32>
}

// The insert shows that the stride is not 0.
// CHECK-LABEL: @strided_slice_goes_back
// CHECK:         return %arg0
func.func @strided_slice_goes_back(%t: tensor<64xf32>, %stride: index) -> tensor<64xf32> {
  %s = tensor.extract_slice %t[0] [4] [%stride] : tensor<64xf32> to tensor<4xf32>
  %y = linalg.add ins(%s, %s : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  %new = tensor.insert_slice %y into %t[0] [4] [%stride] : tensor<4xf32> into tensor<64xf32>
  return %new : tensor<64xf32>
}

// This one shows nothing of the slice around it.
// CHECK-LABEL: @slice_of_a_repeated_element
// CHECK:         memref.alloc
// CHECK:         memref.copy
// CHECK:         memref.store
func.func @slice_of_a_repeated_element(%t: tensor<1x4xf32>, %x: f32, %i: index) -> tensor<1x2xf32> {
  %twice = tensor.extract_slice %t[0, 0] [1, 2] [1, 0] : tensor<1x4xf32> to tensor<1x2xf32>
  %row = tensor.extract_slice %twice[0, 0] [1, 2] [1, 1] : tensor<1x2xf32> to tensor<2xf32>
  %y = tensor.insert %x into %row[%i] : tensor<2xf32>
  %new = tensor.insert_slice %y into %twice[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  return %new : tensor<1x2xf32>
}

// A read is a destination-style op with no destination, so it updates no argument.
// CHECK-LABEL: @unused_read_is_erased
// CHECK-NOT:     vector.transfer_read
// CHECK:         return
func.func @unused_read_is_erased(%t: tensor<4xf32>, %padding: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %unused = vector.transfer_read %t[%c0], %padding : tensor<4xf32>, vector<4xf32>
  return %padding : f32
}
