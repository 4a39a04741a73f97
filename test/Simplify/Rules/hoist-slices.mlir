// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @tile(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][8] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[ADD:.*]] = linalg.add ins(%[[CARRIED]], %[[X]] : tensor<4xf32>, tensor<4xf32>) outs(%[[CARRIED]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   scf.yield %[[ADD]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FOR]] into %[[T]][8] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @tile(%x: tensor<4xf32>, %t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = tensor.extract_slice %acc[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = linalg.add ins(%s, %x : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[8] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %w : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %[[T:.*]]: tensor<8x?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]]) -> (tensor<?xf32, "a">) {
// CHECK-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[CARRIED]] : tensor<?xf32, "a">) outs(%[[CARRIED]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// CHECK-NEXT:   scf.yield %[[EXP]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FOR]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<?xf32, "a"> into tensor<8x?xf32, "a">
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_strided_and_rank_reduced(%t: tensor<8x?xf32, "a">, %i: index, %n: index) -> tensor<8x?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<8x?xf32, "a">) {
    %s = tensor.extract_slice %acc[%i, 0] [1, %n] [1, 2] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
    %y = linalg.exp ins(%s : tensor<?xf32, "a">) outs(%s : tensor<?xf32, "a">) -> tensor<?xf32, "a">
    %w = tensor.insert_slice %y into %acc[%i, 0] [1, %n] [1, 2] : tensor<?xf32, "a"> into tensor<8x?xf32, "a">
    scf.yield %w : tensor<8x?xf32, "a">
  }
  return %r : tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @two_tiles(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][4] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: %[[FOR:.*]]:2 = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]], %[[CARRIED_2:.*]] = %[[EXTRACT_2]]) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:   %[[ADDF:.*]] = arith.addf %[[CARRIED]], %[[CARRIED]] : tensor<4xf32>
// CHECK-NEXT:   %[[MULF:.*]] = arith.mulf %[[CARRIED_2]], %[[CARRIED_2]] : tensor<4xf32>
// CHECK-NEXT:   scf.yield %[[ADDF]], %[[MULF]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FOR]]#0 into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[FOR]]#1 into %[[INSERT]][4] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @two_tiles(%t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %a = tensor.extract_slice %acc[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %x = arith.addf %a, %a : tensor<4xf32>
    %w = tensor.insert_slice %x into %acc[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %b = tensor.extract_slice %w[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = arith.mulf %b, %b : tensor<4xf32>
    %z = tensor.insert_slice %y into %w[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %z : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// Bufferization would copy one of the hoisted tiles out and back in.
// CHECK-LABEL: func @two_tiles_updated_in_place(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[C0:.*]] = arith.constant 0 : index
// TRAFFIC-NEXT: %[[C1:.*]] = arith.constant 1 : index
// TRAFFIC-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// TRAFFIC-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [4] [1]
// TRAFFIC-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// TRAFFIC-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[CARRIED]][0] [4] [1]
// TRAFFIC-NEXT:   %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][4] [4] [1]
// TRAFFIC-NEXT:   %[[ABS:.*]] = linalg.abs ins(%[[EXTRACT_2]] : {{.*}}) outs(%[[EXTRACT_2]] : {{.*}})
// TRAFFIC-NEXT:   %[[INSERT_2:.*]] = tensor.insert_slice %[[ABS]] into %[[INSERT]][4] [4] [1]
// TRAFFIC-NEXT:   scf.yield %[[INSERT_2]]
// TRAFFIC-NEXT: }
// TRAFFIC-NEXT: return %[[FOR]]
// OPS-NEXT: %[[C0:.*]] = arith.constant 0 : index
// OPS-NEXT: %[[C1:.*]] = arith.constant 1 : index
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1] : tensor<16xf32> to tensor<4xf32>
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][4] [4] [1] : tensor<16xf32> to tensor<4xf32>
// OPS-NEXT: %[[FOR:.*]]:2 = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]], %[[CARRIED_2:.*]] = %[[EXTRACT_2]]) -> (tensor<4xf32>, tensor<4xf32>) {
// OPS-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[CARRIED]] : tensor<4xf32>) outs(%[[CARRIED]] : tensor<4xf32>) -> tensor<4xf32>
// OPS-NEXT:   %[[ABS:.*]] = linalg.abs ins(%[[CARRIED_2]] : tensor<4xf32>) outs(%[[CARRIED_2]] : tensor<4xf32>) -> tensor<4xf32>
// OPS-NEXT:   scf.yield %[[EXP]], %[[ABS]]
// OPS-NEXT: }
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FOR]]#0 into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[FOR]]#1 into %[[INSERT]][4] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: return %[[INSERT_2]]
func.func @two_tiles_updated_in_place(%t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %a = tensor.extract_slice %acc[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %x = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %x into %acc[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %b = tensor.extract_slice %w[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = linalg.abs ins(%b : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
    %z = tensor.insert_slice %y into %w[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %z : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[C8]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[READ]]) -> (vector<4xf32>) {
// CHECK-NEXT:   %[[ADDF:.*]] = arith.addf %[[CARRIED]], %[[X]] : vector<4xf32>
// CHECK-NEXT:   scf.yield %[[ADDF]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[FOR]], %[[T]][%[[C8]]] {in_bounds = [true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @vector(%x: vector<4xf32>, %t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = vector.transfer_read %acc[%c8], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
    %y = arith.addf %s, %x : vector<4xf32>
    %w = vector.transfer_write %y, %acc[%c8] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
    scf.yield %w : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// Without a trip, nothing says that the tile is in bounds.
// CHECK-LABEL: func @loop_that_may_not_run(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CMPI:.*]] = arith.cmpi slt, %[[C0]], %[[N]] : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[CMPI]] -> (tensor<?xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][8] [4] [1] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:   %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[EXTRACT]]) -> (tensor<4xf32>) {
// CHECK-NEXT:     %[[EXP:.*]] = linalg.exp ins(%[[CARRIED]] : tensor<4xf32>) outs(%[[CARRIED]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:     scf.yield %[[EXP]]
// CHECK-NEXT:   }
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[FOR]] into %[[T]][8] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[T]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @loop_that_may_not_run(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> (tensor<?xf32>) {
    %s = tensor.extract_slice %acc[8] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[8] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %w : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_place_that_moves(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][%[[IV]]] [4] [1]
// CHECK-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[CARRIED]][%[[IV]]] [4] [1]
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_place_that_moves(%t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = tensor.extract_slice %acc[%k] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[%k] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %w : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_possible_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<1xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C8]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [4] [1]
// CHECK-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[CARRIED]][0] [4] [1]
// CHECK-NEXT:   %[[INSERT_2:.*]] = tensor.insert_slice %[[X]] into %[[INSERT]][%[[IV]]] [1] [1]
// CHECK-NEXT:   scf.yield %[[INSERT_2]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_possible_overlap(%x: tensor<1xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = tensor.extract_slice %acc[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %z = tensor.insert_slice %x into %w[%k] [1] [1] : tensor<1xf32> into tensor<16xf32>
    scf.yield %z : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_use_of_the_whole(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C8:.*]] = arith.constant 8 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[C8]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[T]]) -> (tensor<16xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [4] [1]
// CHECK-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[CARRIED]][0] [4] [1]
// CHECK-NEXT:   %[[ABS:.*]] = linalg.abs ins(%[[INSERT]] : {{.*}}) outs(%[[INSERT]] : {{.*}})
// CHECK-NEXT:   scf.yield %[[ABS]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @keep_use_of_the_whole(%t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %t) -> (tensor<16xf32>) {
    %s = tensor.extract_slice %acc[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %y = linalg.exp ins(%s : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    %w = tensor.insert_slice %y into %acc[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %z = linalg.abs ins(%w : tensor<16xf32>) outs(%w : tensor<16xf32>) -> tensor<16xf32>
    scf.yield %z : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}
