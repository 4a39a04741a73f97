// Bufferization copies %s where it is taken, since %t is still needed. With the size that the cast
// claims, that copy would read past the end of %t whenever the branch is not taken.

// RUN: kerf-opt %s --kerf-simplify | FileCheck %s
// RUN: kerf-fuzz %s --check-compiled --passes=kerf-simplify --passes='kerf-simplify{goal=ops}' \
// RUN:   --passes=kerf-canonicalize --check-loss=false

// With that size, it does.
// RUN: sed 's/\[%%n\] \[1\]/[%%c4] [1]/' %s | kerf-fuzz - --check-interpreter --passes= \
// RUN:   | FileCheck %s --check-prefix=COPIED
// COPIED: invalid views: 1 programs stray on one

// CHECK: tensor.extract_slice {{.*}} to tensor<?xf32>
// CHECK: scf.if
// CHECK-NEXT: tensor.cast
// input: 4,4,_
// input: 2,2,_
func.func @f(%t: tensor<?xf32>, %n: index, %x: f32) -> (f32, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %ok = arith.cmpi eq, %n, %c4 : index
  %r = scf.if %ok -> f32 {
    %c = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
    %w = linalg.add ins(%c, %c : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
    %v = vector.transfer_read %w[%c0], %x : tensor<4xf32>, vector<4xf32>
    %y = vector.reduction <maximumf>, %v : vector<4xf32> into f32
    scf.yield %y : f32
  } else {
    scf.yield %x : f32
  }
  return %r, %t : f32, tensor<?xf32>
}
