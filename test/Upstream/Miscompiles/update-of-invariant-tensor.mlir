// Each trip updates one tile of the same tensor from outside the loop. Bufferization does that in
// place, so later trips see the tiles of earlier ones.

// RUN: kerf-run %s --function=main | FileCheck %s
// CHECK: {{^|[^0-9]}}1{{$|[^0-9]}}

// RUN: %if mlir-21 || mlir-22 %{ cat %s | %execute | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: {{^}}7{{$}}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%unused = %one) -> i32 {
    %tile = tensor.extract_slice %ones[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %filled = linalg.fill ins(%seven : i32) outs(%tile : tensor<1xi32>) -> tensor<1xi32>
    %marked = tensor.insert_slice %filled into %ones[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    %first = tensor.extract %marked[%c0] : tensor<2xi32>
    scf.yield %first : i32
  }
  vector.print %last : i32
  return
}
