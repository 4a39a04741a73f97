// The fill is made to write where the insert would, ahead of the branch that checks that place.

// RUN: cat %s | %execute | FileCheck %s
// CHECK: {{^}}1{{$}}

// RUN: %if mlir-21 || mlir-22 %{ (mlir-opt %s --eliminate-empty-tensors | %execute || true) 2>&1 | FileCheck %s --check-prefix=WRONG %}
// RUN: kerf-opt %s %bufferize | %execute | FileCheck %s
// WRONG: Program arguments: mlir-runner

func.func @mark(%t: tensor<4xi32>, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %e = tensor.empty() : tensor<2xi32>
  %sevens = linalg.fill ins(%seven : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %fits = arith.cmpi ule, %k, %c2 : index
  %first = scf.if %fits -> i32 {
    %w = tensor.insert_slice %sevens into %t[%k] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %x = tensor.extract %w[%c0] : tensor<4xi32>
    scf.yield %x : i32
  } else {
    scf.yield %one : i32
  }
  return %first : i32
}

func.func @main() {
  %far = arith.constant 1152921504606846976 : index
  %zero = arith.constant 0 : i32
  %t = tensor.splat %zero : tensor<4xi32>
  %x = call @mark(%t, %far) : (tensor<4xi32>, index) -> i32
  vector.print %x : i32
  return
}
