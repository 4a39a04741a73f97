// DEFINE: %{copy} = kerf-run %s --function=copy --arg='[1, 2, 3, 4]'

// Each iteration reads only what it writes.
// RUN: %{copy} --arg=4 --arg=0 --arg=1 | FileCheck %s --check-prefix=OWN
// OWN: result 0 = [11, 10, 9, 8]

// Iterations 1 and 2 read what their neighbours write.
// RUN: %{copy} --arg=3 --arg=1 --arg=1 | FileCheck %s --check-prefix=RACE
// RACE: result 0 = [1, 11, ?, ?]

// One iteration has no one to race with.
// RUN: %{copy} --arg=1 --arg=1 --arg=1 | FileCheck %s --check-prefix=ALONE
// ALONE: result 0 = [1, 11, 3, 4]

// RUN: %{copy} --arg=-1 --arg=9 --arg=1 | FileCheck %s --check-prefix=NO-TRIPS
// NO-TRIPS: result 0 = [1, 2, 3, 4]

// Both iterations write element 3.
// RUN: %{copy} --arg=2 --arg=3 --arg=0 | FileCheck %s --check-prefix=COLLISION
// COLLISION: result 0 = [1, 2, 3, ?]

// Writes 12 - %t[i] to position %offset + i * %scale.
func.func @copy(%t: tensor<4xi32>, %trips: index, %offset: index, %scale: index) -> tensor<4xi32> {
  %twelve = arith.constant dense<12> : tensor<1xi32>
  %r = scf.forall (%i) in (%trips) shared_outs(%o = %t) -> tensor<4xi32> {
    %j = affine.apply affine_map<(i)[offset, scale] -> (offset + i * scale)>(%i)[%offset, %scale]
    %s = tensor.extract_slice %o[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %q = arith.subi %twelve, %s : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %q into %o[%j] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// Tiles that overlap race, though each iteration reads the slice that it writes.
// RUN: kerf-run %s --function=tiles --arg='[1, 2, 3]' | FileCheck %s --check-prefix=TILES
// TILES:      print ? : i32
// TILES-NEXT: print 3 : i32
// TILES-NEXT: result 0 = [1, ?, 3]
func.func @tiles(%t: tensor<3xi32>) -> tensor<3xi32> {
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<3xi32> {
    %s = tensor.extract_slice %o[%i] [2] [1] : tensor<3xi32> to tensor<2xi32>
    %last = tensor.extract %s[%c1] : tensor<2xi32>
    vector.print %last : i32
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [2] [1] : tensor<2xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}

// RUN: not kerf-run %s --function=two_outputs --arg='[1, 2, 3]' 2>&1 | FileCheck %s --check-prefix=STRAY
// STRAY: undefined behaviour in 'tensor.parallel_insert_slice': offset 3, size 1
// RUN: not kerf-run %s --function=two_outputs --arg='[1, 2, 3]' --invalid-access=poison > %t.out 2> %t.err
// RUN: cat %t.out %t.err | FileCheck %s --check-prefix=TIED
// TIED:      result 0 = poison
// TIED-NEXT: result 1 = [1, 9, 3]
// TIED-NEXT: forall.mlir:[[@LINE+7]]:{{.*}} result 0 is poison from 'tensor.parallel_insert_slice'
func.func @two_outputs(%t: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %nine = arith.constant dense<9> : tensor<1xi32>
  %r:2 = scf.forall (%i, %j) = (1, 3) to (3, 4) step (2, 1) shared_outs(%a = %t, %b = %t)
      -> (tensor<3xi32>, tensor<3xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %nine into %b[%i] [1] [1] : tensor<1xi32> into tensor<3xi32>
      tensor.parallel_insert_slice %nine into %a[%j] [1] [1] : tensor<1xi32> into tensor<3xi32>
    }
  }
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi32>
}
