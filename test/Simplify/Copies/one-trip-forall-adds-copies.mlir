// A loop is not inlined where its inserts would then conflict.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 65536 bytes

func.func @one_trip(%t: tensor<4096xf32>) -> tensor<4096xf32> {
  %e = tensor.empty() : tensor<4096xf32>
  %r = scf.forall (%i) = (0) to (4096) step (1024) shared_outs(%o = %e) -> (tensor<4096xf32>) {
    %tile = tensor.extract_slice %t[%i] [1024] [1] : tensor<4096xf32> to tensor<1024xf32>
    %done = scf.forall (%j) in (1) shared_outs(%p = %tile) -> (tensor<1024xf32>) {
      %s = tensor.extract_slice %p[%j] [1000] [1] : tensor<1024xf32> to tensor<1000xf32>
      %y = linalg.negf ins(%s : tensor<1000xf32>) outs(%s : tensor<1000xf32>) -> tensor<1000xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %y into %p[%j] [1000] [1] : tensor<1000xf32> into tensor<1024xf32>
      }
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %o[%i] [1024] [1] : tensor<1024xf32> into tensor<4096xf32>
    }
  }
  return %r : tensor<4096xf32>
}
