// Unstructured control flow, calls and globals. Compiled code is the judge.
// RUN: kerf-opt %s %bufferize | %check %s
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s --check-prefix=VALUES

// CHECK-LABEL: func private @fill_by_jumps
// CHECK:         memref.store
func.func private @fill_by_jumps(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  cf.br ^test(%c0, %t : index, tensor<4xi32>)
^test(%i: index, %acc: tensor<4xi32>):
  %more = arith.cmpi slt, %i, %c3 : index
  cf.cond_br %more, ^body, ^exit
^body:
  %new = tensor.insert %x into %acc[%i] : tensor<4xi32>
  %next = arith.addi %i, %c1 : index
  cf.br ^test(%next, %new : index, tensor<4xi32>)
^exit:
  return %acc : tensor<4xi32>
}

// The argument is read after each write of the loop.
// CHECK-LABEL: func private @shift_by_jumps
// CHECK:         memref.alloc
// CHECK:         memref.copy
func.func private @shift_by_jumps(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  cf.br ^body(%c0, %t : index, tensor<4xi32>)
^body(%i: index, %acc: tensor<4xi32>):
  %x = tensor.extract %t[%i] : tensor<4xi32>
  %next = arith.addi %i, %c1 : index
  %new = tensor.insert %x into %acc[%next] : tensor<4xi32>
  %more = arith.cmpi slt, %next, %c3 : index
  cf.cond_br %more, ^body(%next, %new : index, tensor<4xi32>), ^exit
^exit:
  return %new : tensor<4xi32>
}

// CHECK-LABEL: func private @fill_by_recursion
// CHECK:         memref.store %arg2, %arg0
func.func private @fill_by_recursion(%t: tensor<4xi32>, %i: index, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %new = tensor.insert %x into %t[%i] : tensor<4xi32>
  %more = arith.cmpi sgt, %i, %c0 : index
  %r = scf.if %more -> tensor<4xi32> {
    %next = arith.subi %i, %c1 : index
    %rest = func.call @fill_by_recursion(%new, %next, %x) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
    scf.yield %rest : tensor<4xi32>
  } else {
    scf.yield %new : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func private @show
func.func private @show(%t: tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

// The callee that writes its argument gets a copy of the constant, and those that read get none.
// CHECK-LABEL: func @main
// CHECK:         memref.alloc
// CHECK:         memref.copy
// CHECK:         call @fill_by_jumps
// CHECK:         call @shift_by_jumps
// CHECK-NEXT:    call @show
// CHECK-NEXT:    call @fill_by_recursion
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %filled = call @fill_by_jumps(%t, %seven) : (tensor<4xi32>, i32) -> tensor<4xi32>
  // VALUES: ( 7, 7, 7, 4 )
  call @show(%filled) : (tensor<4xi32>) -> ()
  %shifted = call @shift_by_jumps(%t) : (tensor<4xi32>) -> tensor<4xi32>
  // VALUES: ( 1, 1, 2, 3 )
  call @show(%shifted) : (tensor<4xi32>) -> ()
  %both = call @fill_by_recursion(%shifted, %c1, %seven) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
  // VALUES: ( 7, 7, 2, 3 )
  call @show(%both) : (tensor<4xi32>) -> ()
  // VALUES: ( 1, 2, 3, 4 )
  call @show(%t) : (tensor<4xi32>) -> ()
  return
}
