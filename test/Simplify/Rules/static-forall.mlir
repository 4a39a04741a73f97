// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @normalized(
// CHECK-NEXT: scf.forall (%{{.*}}) in (4)
func.func @normalized(%x: tensor<1xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) = (%c0) to (4) step (%c1) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_other_step(
// CHECK-NEXT: %[[STEP:.*]] = arith.constant 2
// CHECK-NEXT: scf.forall (%{{.*}}) = (0) to (4) step (%[[STEP]])
func.func @keep_other_step(%x: tensor<1xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %r = scf.forall (%i) = (0) to (4) step (%c2) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
