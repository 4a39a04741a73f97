// A cast that fails, and is then unused, changes the type of a fill that has another use.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [6]
// CHECK-NEXT: [1, 1, 1, 1, 1, 1]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [1, 1, 1, 1]

func.func @size_of_fill(%d: tensor<?xi32>, %y: tensor<4xi32>, %fits: i1) -> (tensor<?xi32>, tensor<4xi32>) {
  %one = arith.constant 1 : i32
  %f = linalg.fill ins(%one : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  %c = tensor.cast %f : tensor<?xi32> to tensor<4xi32>
  %r = scf.if %fits -> tensor<4xi32> {
    %a = arith.addi %c, %c : tensor<4xi32>
    scf.yield %a : tensor<4xi32>
  } else {
    scf.yield %y : tensor<4xi32>
  }
  return %f, %r : tensor<?xi32>, tensor<4xi32>
}

func.func @main() {
  %d0 = arith.constant dense<0> : tensor<6xi32>
  %d = tensor.cast %d0 : tensor<6xi32> to tensor<?xi32>
  %y = arith.constant dense<0> : tensor<4xi32>
  %fits = arith.constant false
  %r:2 = call @size_of_fill(%d, %y, %fits) : (tensor<?xi32>, tensor<4xi32>, i1) -> (tensor<?xi32>, tensor<4xi32>)
  %any = tensor.cast %r#0 : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
