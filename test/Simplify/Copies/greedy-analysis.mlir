// Each of these has a harmless-looking rewrite after which one-shot analysis copies more, or gives up.
// RUN: kerf-fuzz %s --check-bytes | FileCheck %s
// CHECK: 9 programs, 9 defined
// CHECK: {{^}}0 faults

// The write to %x is in place only while the last insert spells its box as the extract does.
// input: 8,_,3
func.func @f(%t: tensor<?xf32>, %v: f32, %u: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = arith.minsi %c3, %c3 : index
  %x = tensor.extract_slice %t[2] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %y = tensor.insert %v into %x[%c0] : tensor<?xf32>
  %z = linalg.negf ins(%y : tensor<?xf32>) outs(%u : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %z into %t[2] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The same, with a select between the two.
// input: 24,3,1
func.func @f(%t: tensor<24xf32>, %u: tensor<3xf32>, %c: i1) -> tensor<24xf32> {
  %c4 = arith.constant 4 : index
  %n = arith.minsi %c4, %c4 : index
  %x = tensor.extract_slice %t[0] [%n] [1] : tensor<24xf32> to tensor<?xf32>
  %y = tensor.insert_slice %u into %x[1] [3] [1] : tensor<3xf32> into tensor<?xf32>
  %z = arith.select %c, %y, %y : tensor<?xf32>
  %r = tensor.insert_slice %z into %t[0] [%n] [1] : tensor<?xf32> into tensor<24xf32>
  return %r : tensor<24xf32>
}

// -----

// One copy serves both results. The slice would be copied for each.
// input: 8
func.func @f(%t: tensor<8xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %x = tensor.extract_slice %t[2] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %y = tensor.insert_slice %x into %x[0] [3] [1] : tensor<3xf32> into tensor<3xf32>
  return %y, %y : tensor<3xf32>, tensor<3xf32>
}

// -----

// Without the last insert, all of %x would be copied in place of %low.
// input: 6x4
func.func @f(%t: tensor<6x4xi32>) -> (tensor<2x4xi32>, tensor<6x4xi32>) {
  %x = tensor.extract_slice %t[0, 0] [6, 4] [1, 1] : tensor<6x4xi32> to tensor<6x4xi32>
  %low = tensor.extract_slice %t[4, 0] [2, 4] [1, 1] : tensor<6x4xi32> to tensor<2x4xi32>
  %y = tensor.insert_slice %low into %x[4, 0] [2, 4] [1, 1] : tensor<2x4xi32> into tensor<6x4xi32>
  %r = tensor.insert_slice %y into %t[0, 0] [6, 4] [1, 1] : tensor<6x4xi32> into tensor<6x4xi32>
  return %low, %r : tensor<2x4xi32>, tensor<6x4xi32>
}

// -----

// The branch makes %e an alias of %t, so an insert in sequence would conflict with the read of %x.
// input: 1,4
func.func @f(%c: i1, %t: tensor<?xf32>) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %r = scf.if %c -> tensor<?xf32> {
    %e = tensor.empty(%c4) : tensor<?xf32>
    %all = scf.forall (%i) = (0) to (4) step (4) shared_outs(%o = %e) -> tensor<?xf32> {
      %x = tensor.extract_slice %t[%i] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %x into %o[%i] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
      }
    }
    scf.yield %all : tensor<?xf32>
  } else {
    scf.yield %t : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// -----

// The extract is the only place where the copy can be made.
// input: 4,4,1
func.func @f(%t: tensor<4xf32>, %u: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  %m = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %x = tensor.extract_slice %m[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %r = arith.select %c, %t, %x : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// The old row is kept by a copy of it. With one insert, all of %t would be copied.
// input: 6x4,2
func.func @f(%t: tensor<6x4xf32>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<6x4xf32>) {
  %row = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<6x4xf32> to tensor<4xf32>
  %new = tensor.insert_slice %x into %row[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %new into %t[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<6x4xf32>
  %old = tensor.extract_slice %row[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %old, %r : tensor<2xf32>, tensor<6x4xf32>
}

// -----

// The negation is in place only for the sake of the last insert.
// input: 8
func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %x = tensor.extract_slice %t[5] [1] [1] : tensor<8xf32> to tensor<1xf32>
  %y = linalg.negf ins(%x : tensor<1xf32>) outs(%x : tensor<1xf32>) -> tensor<1xf32>
  %e = tensor.extract %y[%c0] : tensor<1xf32>
  %twice = arith.addf %e, %e : f32
  %z = tensor.insert %twice into %y[%c0] : tensor<1xf32>
  %r = tensor.insert_slice %z into %t[5] [1] [1] : tensor<1xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// A slice of %u in place of %x would be written while %u is read, and may not be copied.
// input: 3,3
func.func @f(%t: tensor<3xf32>, %u: tensor<3xf32>) -> tensor<3xf32> {
  %both = tensor.concat dim(0) %t, %u : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  %x = tensor.extract_slice %both[5] [3] [-1] : tensor<6xf32> to tensor<3xf32>
  %r = bufferization.materialize_in_destination %u in %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
