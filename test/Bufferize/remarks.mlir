// Each copy that stays is explained.
// REQUIRES: remarks
// RUN: kerf-opt %s %bufferize --remarks-filter=kerf-bufferize -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

func.func @still_read(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}still-read{{.*}}copies 16 bytes: 'tensor.insert' at line [[#@LINE+1]] would overwrite what 'func.return' at line [[#@LINE+2]] reads{{.*}}do the read before the write
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new, %t : tensor<4xf32>, tensor<4xf32>
}

func.func @read_only(%t: tensor<?xf32> {bufferization.writable = false}, %x: f32, %i: index) -> tensor<?xf32> {
  // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}read-only{{.*}}copies a tensor<?xf32>
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  return %new : tensor<?xf32>
}

func.func @source_elsewhere(%t: tensor<4xf32>, %x: tensor<2xf32>) -> tensor<4xf32> {
  // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}source-elsewhere{{.*}}copies 8 bytes
  %new = tensor.insert_slice %x into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %new : tensor<4xf32>
}

func.func @layout(%t: tensor<4xf32>) -> tensor<2xf32> {
  %odd = tensor.extract_slice %t[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}layout{{.*}}copies 8 bytes
  return %odd : tensor<2xf32>
}

func.func @in_a_loop(%t: tensor<4xf32>, %other: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<4xf32> {
    // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}outside-loop
    %new = tensor.insert %x into %other[%i] : tensor<4xf32>
    %first = tensor.extract %new[%c0] : tensor<4xf32>
    vector.print %first : f32
    // CHECK: remarks.mlir:[[#@LINE+1]]:{{.*}} remark: {{.*}}yield
    scf.yield %other : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

func.func @no_copy(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new : tensor<4xf32>
}
