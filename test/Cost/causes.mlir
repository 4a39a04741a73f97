// RUN: kerf-opt %s --kerf-cost=output=- -o /dev/null | FileCheck %s

// The module is left as it was.
// RUN: kerf-opt %s --mlir-print-debuginfo > %t.plain
// RUN: kerf-opt %s --mlir-print-debuginfo --kerf-cost 2> %t.report | diff - %t.plain
// RUN: FileCheck %s < %t.report

// CHECK-LABEL: @conflict: 8224 bytes = 8.031 KiB (allocated 4 KiB, copied 4.031 KiB)
// CHECK-NEXT:    allocation of 4 KiB: tensor.insert_slice at {{.*}}causes.mlir:[[#WRITE:@LINE+10]]:8
// CHECK-NEXT:      a write in place would destroy a value that is still read
// CHECK-NEXT:      write: tensor.insert_slice at {{.*}}causes.mlir:[[#WRITE]]:8
// CHECK-NEXT:      read: tensor.extract at {{.*}}causes.mlir:[[#WRITE+1]]:8
// CHECK:         copy of 4 KiB: tensor.insert_slice at {{.*}}causes.mlir:[[#WRITE]]:8
// CHECK:           read: tensor.extract
// CHECK:         copy of 32 bytes: tensor.insert_slice at {{.*}}causes.mlir:[[#WRITE]]:8
// CHECK-NEXT:      the source was not computed in its place
// CHECK-NOT:       write:
func.func @conflict(%t: tensor<1024xf32>, %s: tensor<8xf32>, %i: index) -> (tensor<1024xf32>, f32) {
  %0 = tensor.insert_slice %s into %t[0] [8] [1] : tensor<8xf32> into tensor<1024xf32>
  %1 = tensor.extract %t[%i] : tensor<1024xf32>
  return %0, %1 : tensor<1024xf32>, f32
}

// The copy is made at the view, for a write that comes later.
// CHECK-LABEL: @conflict_through_view: 64 bytes
// CHECK-NEXT:    allocation of 32 bytes: tensor.extract_slice at {{.*}}:[[#VIEW:@LINE+5]]:8
// CHECK-NEXT:      a write in place
// CHECK-NEXT:      write: tensor.insert at {{.*}}:[[#VIEW+1]]:8
// CHECK-NEXT:      read: func.return at {{.*}}:[[#VIEW+2]]:3
func.func @conflict_through_view(%t: tensor<64xf32>, %x: f32, %i: index) -> (tensor<64xf32>, tensor<8xf32>) {
  %0 = tensor.extract_slice %t[0] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<8xf32>
  return %t, %1 : tensor<64xf32>, tensor<8xf32>
}

// Each operand of one op gets its own conflict.
// CHECK-LABEL: @two_conflicts:
// CHECK:         allocation of 64 bytes: scf.for
// CHECK:           read: tensor.extract at {{.*}}:[[#@LINE+12]]:8
// CHECK:         allocation of 16 bytes: scf.for
// CHECK:           read: tensor.extract at {{.*}}:[[#@LINE+9]]:8
func.func @two_conflicts(%a: tensor<4xf32>, %b: tensor<16xf32>, %x: f32, %n: index) -> (tensor<4xf32>, tensor<16xf32>, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> (tensor<4xf32>, tensor<16xf32>) {
    %r = tensor.insert %x into %p[%i] : tensor<4xf32>
    %s = tensor.insert %x into %q[%i] : tensor<16xf32>
    scf.yield %r, %s : tensor<4xf32>, tensor<16xf32>
  }
  %1 = tensor.extract %a[%c0] : tensor<4xf32>
  %2 = tensor.extract %b[%c0] : tensor<16xf32>
  return %0#0, %0#1, %1, %2 : tensor<4xf32>, tensor<16xf32>, f32, f32
}

// CHECK-LABEL: @constant: 16 bytes
// CHECK-NEXT:    allocation of 8 bytes: tensor.insert
// CHECK-NEXT:      a write would go to a buffer that is not writable
func.func @constant(%x: f32, %i: index) -> tensor<2xf32> {
  %0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @returned_view: 64 bytes
// CHECK-NEXT:    allocation of 32 bytes: tensor.extract_slice
// CHECK-NEXT:      a view needs the identity layout to be returned
func.func @returned_view(%t: tensor<64xf32>) -> tensor<8xf32> {
  %0 = tensor.extract_slice %t[4] [8] [2] : tensor<64xf32> to tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @element_sizes: 370 bytes
// CHECK-NEXT:    allocation of 160 bytes: tensor.empty
// CHECK-NEXT:      the result needs a buffer of its own
// CHECK:         allocation of 120 bytes
// CHECK:         allocation of 80 bytes
// CHECK:         allocation of 10 bytes
func.func @element_sizes() -> (tensor<10xi1>, tensor<10xindex>, tensor<10xcomplex<f64>>, tensor<10xvector<6xbf16>>) {
  %0 = tensor.empty() : tensor<10xi1>
  %1 = tensor.empty() : tensor<10xindex>
  %2 = tensor.empty() : tensor<10xcomplex<f64>>
  %3 = tensor.empty() : tensor<10xvector<6xbf16>>
  return %0, %1, %2, %3 : tensor<10xi1>, tensor<10xindex>, tensor<10xcomplex<f64>>, tensor<10xvector<6xbf16>>
}

// CHECK-LABEL: @in_place: 0 bytes (allocated 0, copied 0)
// CHECK:       total: 8898 bytes
func.func @in_place(%t: tensor<64xf32>, %x: f32) -> tensor<64xf32> {
  %0 = tensor.extract_slice %t[4] [8] [1] : tensor<64xf32> to tensor<8xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<8xf32>) -> tensor<8xf32>
  %2 = tensor.insert_slice %1 into %t[4] [8] [1] : tensor<8xf32> into tensor<64xf32>
  return %2 : tensor<64xf32>
}
