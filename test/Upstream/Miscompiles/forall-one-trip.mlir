// Inlining the one trip keeps only the first of two inserts into one output.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [5]
// CHECK-NEXT: [1, 2, 0, 3, 4]

// RUN: %if (mlir-21 || mlir-22) && !mlir-asserts %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [5]
// WRONG-NEXT: [1, 2, 0, 0, 0]

func.func @one_trip_two_writes(%p: tensor<2xi32>, %q: tensor<2xi32>, %base: tensor<5xi32>) -> tensor<5xi32> {
  %r = scf.forall (%t) in (1) shared_outs(%o = %base) -> (tensor<5xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[0] [2] [1] : tensor<2xi32> into tensor<5xi32>
      tensor.parallel_insert_slice %q into %o[3] [2] [1] : tensor<2xi32> into tensor<5xi32>
    }
  }
  return %r : tensor<5xi32>
}

func.func @main() {
  %p = arith.constant dense<[1, 2]> : tensor<2xi32>
  %q = arith.constant dense<[3, 4]> : tensor<2xi32>
  %base = arith.constant dense<0> : tensor<5xi32>
  %r = call @one_trip_two_writes(%p, %q, %base) : (tensor<2xi32>, tensor<2xi32>, tensor<5xi32>) -> tensor<5xi32>
  %any = tensor.cast %r : tensor<5xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
