// Bufferization does not copy a constant that a loop makes and yields, and stores into it.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}7{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ (cat %s | %execute || true) 2>&1 | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: Program arguments: mlir-runner

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %start = tensor.splat %seven : tensor<2xi32>
  %t = scf.for %i = %c0 to %c1 step %c1 iter_args(%unused = %start) -> tensor<2xi32> {
    %ones = arith.constant dense<1> : tensor<2xi32>
    scf.yield %ones : tensor<2xi32>
  }
  %w = tensor.insert %seven into %t[%c0] : tensor<2xi32>
  %x = tensor.extract %w[%c0] : tensor<2xi32>
  vector.print %x : i32
  return
}
