// The source of the second parallel insert is a view of the output that the first one writes, and
// is read after that write.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}1{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}7{{$}}

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %zeros = tensor.splat %zero : tensor<2xi32>
  %seven = arith.constant dense<7> : tensor<1xi32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%new = %ones, %saved = %zeros) -> (tensor<2xi32>, tensor<2xi32>) {
    %old = tensor.extract_slice %new[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %seven into %new[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %old into %saved[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  %x = tensor.extract %r#1[%c0] : tensor<2xi32>
  vector.print %x : i32
  return
}
