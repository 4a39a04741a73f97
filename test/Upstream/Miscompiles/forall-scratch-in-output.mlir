// A slice of a shared output serves as scratch space and is not inserted back, but bufferization
// writes it in place.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}1{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}7{{$}}

func.func @main() {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %r = scf.forall (%i) in (1) shared_outs(%out = %ones) -> tensor<2xi32> {
    %scratch = tensor.extract_slice %out[1] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %filled = linalg.fill ins(%seven : i32) outs(%scratch : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  %x = tensor.extract %r[%c1] : tensor<2xi32>
  vector.print %x : i32
  return
}
