// Sizes near 2^63 neither overflow nor allocate.

// RUN: kerf-opt --kerf-simplify %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: kerf-opt --kerf-simplify=goal=ops %s | FileCheck %s
// RUN: %if validator %{ kerf-tv %s %t.mlir > /dev/null || test $? = 3 %}

// DEFINE: %{gives_up} = 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not kerf-run %s --function=last %{gives_up}
// RUN: not kerf-run %s --function=splat %{gives_up}
// RUN: not kerf-run %s --function=padded 2>&1 | grep "a size exceeds 64 bits"
// RUN: not kerf-run %s --function=endless --max-steps=1000 %{gives_up}
// LIMIT: error: {{.*}}{{limit|more than [0-9]+ elements}}

!huge = tensor<9223372036854775807xi8>

// CHECK-LABEL: @last
// CHECK-NEXT:    return %arg1
func.func @last(%t: !huge, %v: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tensor.insert_slice %v into %t[9223372036854775805] [2] [1] : tensor<2xi8> into !huge
  %1 = tensor.extract_slice %0[9223372036854775805] [2] [1] : !huge to tensor<2xi8>
  return %1 : tensor<2xi8>
}

// The two strides multiply to 2^64, which would wrap to 0.
// CHECK-LABEL: @strides
// CHECK-NOT:     [2] [0]
func.func @strides(%t: tensor<?xi8>, %n: index) -> tensor<2xi8> {
  %0 = tensor.extract_slice %t[0] [%n] [4294967296] : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.extract_slice %0[0] [2] [4294967296] : tensor<?xi8> to tensor<2xi8>
  return %1 : tensor<2xi8>
}

// The least index is MLIR's mark for a dynamic entry, so it cannot become static.
// CHECK-LABEL: @least
// CHECK:         tensor.extract_slice %arg0[0] [2] [%
func.func @least(%t: tensor<?xi8>) -> tensor<2xi8> {
  %least = arith.constant -9223372036854775808 : index
  %0 = tensor.extract_slice %t[0] [2] [%least] : tensor<?xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @splat
func.func @splat(%x: i8) -> tensor<4611686018427387904x4611686018427387904xi8> {
  %0 = tensor.splat %x : tensor<4611686018427387904x4611686018427387904xi8>
  return %0 : tensor<4611686018427387904x4611686018427387904xi8>
}

// The padded size is 2^64 + 2, which would wrap to 2.
// CHECK-LABEL: @padded
// CHECK-NOT:     tensor<2xi8>
// CHECK:         return
func.func @padded(%t: tensor<4xi8>, %x: i8) -> tensor<?xi8> {
  %most = arith.constant 9223372036854775807 : index
  %0 = tensor.pad %t low[%most] high[%most] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @endless
func.func @endless(%t: tensor<1xi8>) -> tensor<1xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most = arith.constant 9223372036854775807 : index
  %r = scf.for %i = %c0 to %most step %c1 iter_args(%a = %t) -> tensor<1xi8> {
    %b = arith.addi %a, %t : tensor<1xi8>
    scf.yield %b : tensor<1xi8>
  }
  return %r : tensor<1xi8>
}
