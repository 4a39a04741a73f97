// REQUIRES: remarks
// RUN: kerf-opt %s --kerf-simplify --remarks-filter=kerf-simplify -o /dev/null 2>&1 | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify -o /dev/null 2>&1 | count 0

// RUN: kerf-opt %s --kerf-simplify --remarks-filter=kerf-simplify --remark-format=yaml \
// RUN:   --remarks-output-file=%t.yaml -o /dev/null
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
// YAML:      --- !Passed
// YAML-NEXT: Pass: kerf-simplify
// YAML-NEXT: Name: read-of-write
// YAML:      Function: rewrite
// YAML:      --- !Missed
// YAML:      Reason: may overlap the write at line

func.func @rewrite(%x: tensor<4xf32>, %t: tensor<16xf32>) -> (tensor<4xf32>, tensor<16xf32>) {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Passed] read-of-write | Category:kerf-simplify | Function=rewrite
  %r = tensor.extract_slice %w[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r, %w : tensor<4xf32>, tensor<16xf32>
}

func.func @overlap(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] read-of-write {{.*}} Reason="may overlap the write at line [[@LINE-1]]"
  %r = tensor.extract_slice %w[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @copy(%x: tensor<1024xf32>, %t: tensor<1024x1024xf32>) -> (f32, tensor<1024x1024xf32>) {
  %c1 = arith.constant 1 : index
  %w = tensor.insert_slice %x into %t[0, 0] [1, 1024] [1, 1] : tensor<1024xf32> into tensor<1024x1024xf32>
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] skip-disjoint-writes {{.*}} Reason="would copy 4 MiB: {{.*}} at line [[@LINE-1]]"
  %r = tensor.extract %w[%c1, %c1] : tensor<1024x1024xf32>
  return %r, %w : f32, tensor<1024x1024xf32>
}

func.func @nofold(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] zero-pad {{.*}} Reason="the pad is marked nofold"
  %r = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @encoding(%t: tensor<8xf32, "a">) -> tensor<8xf32> {
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] whole-extract {{.*}} Reason="the slice changes the encoding"
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32, "a"> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @out_of_bounds(%t: tensor<8xf32>) -> tensor<4xf32> {
  %c6 = arith.constant 6 : index
  // CHECK: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] static-slice {{.*}} Reason="the static form would not verify
  %r = tensor.extract_slice %t[%c6] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
