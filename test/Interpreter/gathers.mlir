// UNSUPPORTED: mlir-21
// DEFINE: %{name} =
// DEFINE: %{run} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s --check-prefix

!V = vector<3xi8>
!I = vector<3xi32>
!B = vector<3xi1>

// An index may lead into the next rows. A lane that is masked off needs none.
// REDEFINE: %{name} = gather
// RUN: %{run} --arg='[1, 2, 3, 4]' --arg='[2, poison, -1]' --arg='[1, 0, 1]' --arg='[1, 1, 1]' %{expect}=GATHER
// RUN: %{run} --arg='[1, 2, 3, 4]' --arg='[2, 0, 3]' --arg='[1, 1, 1]' --arg='[1, 1, 0]' %{expect}=OUTER
// RUN: not %{run} --arg='[1, 2, 3, 4]' --arg='[2, 0, 3]' --arg=1 --arg=1 %{expect}=PAST
// GATHER: result 0 = [4, 7, 1]
// OUTER: result 0 = [4, 2, ?]
// OUTER: result 1 = [4, 2, 8]
// PAST: undefined behaviour in 'vector.gather': lane 2 has no element in shape 2x2
func.func @gather(%t: tensor<2x2xi8>, %i: !I, %own: !B, %outer: !B) -> (!V, !V) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sevens = arith.constant dense<7> : !V
  %eights = arith.constant dense<8> : !V
  %r = vector.mask %outer {
    vector.gather %t[%c0, %c1] [%i], %own, %sevens : tensor<2x2xi8>, !I, !B, !V into !V
  } : !B -> !V
  %s = vector.mask %outer, %eights { vector.yield %r : !V } : !B -> !V
  return %r, %s : !V, !V
}

// REDEFINE: %{name} = scatter
// RUN: %{run} --arg=0 --arg=0 --arg='[1, 9, 0]' --arg='[1, 0, 1]' %{expect}=SCATTER
// RUN: not %{run} --arg=0 --arg=0 --arg='[1, 1, 0]' --arg=1 %{expect}=TWICE
// RUN: not %{run} --arg=0 --arg=0 --arg='[1, 2, 0]' --arg=1 %{expect}=GAP
// SCATTER: result 0 = [3, 1, 0, 0]
// SCATTER: left in argument 1 = {{\[}}[3, 1], [0, 0]]
// TWICE: two lanes write one element
// GAP: lane 1 has no element in shape 2x2
func.func @scatter(%t: tensor<4xi8>, %m: memref<2x2xi8, strided<[3, 1]>>, %i: !I, %mask: !B) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2, 3]> : !V
  %r = vector.scatter %t[%c0] [%i], %mask, %v : tensor<4xi8>, !I, !B, !V -> tensor<4xi8>
  vector.scatter %m[%c0, %c0] [%i], %mask, %v : memref<2x2xi8, strided<[3, 1]>>, !I, !B, !V
  return %r : tensor<4xi8>
}
