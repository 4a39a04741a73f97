// Buffers are reported on as they are: the copy onto itself is not cleaned up.
// RUN: kerf-opt %s --kerf-cost=output=- -o /dev/null | FileCheck %s
// RUN: kerf-opt %s --kerf-cost='json output=-' -o /dev/null | FileCheck %s --check-prefix=JSON
// RUN: %python %kerf_source/bench/footprint.py %s | FileCheck %s --check-prefix=SCRIPT
// RUN: kerf-opt %s --kerf-plan-memory --kerf-cost=output=- -o /dev/null | FileCheck %s --check-prefix=ARENA

// JSON: {"allocated":8320,"copied":4096,"total":12416,"filled":128,"transposed":4096,"broadcast":4096,"traffic":20736,"peak":8192,
// SCRIPT: copied 4096 traffic 20736 peak 8192

// CHECK-LABEL: @f: 12416 bytes = 12.12 KiB (allocated 8.125 KiB, copied 4 KiB)
// CHECK: copy of 4 KiB: memref.copy
// CHECK: broadcast of 4 KiB: linalg.broadcast
// CHECK: transpose of 4 KiB: linalg.generic
// CHECK-NEXT: the elements are written out in another arrangement
// CHECK-NEXT: remedy: fuse it
// CHECK: fill of 128 bytes: linalg.fill
// CHECK: read and written: 20.25 KiB (filled 128, transposed 4 KiB, broadcast 4 KiB)
// CHECK-NEXT: peak: 8 KiB
// CHECK-NEXT: 4 KiB live: memref.alloc at {{.*}}:[[@LINE+8]]:
// CHECK-NEXT: 4 KiB live: memref.alloc at {{.*}}:[[@LINE+8]]:
// CHECK-NEXT: total:
// ARENA: peak: 8 KiB
// ARENA-COUNT-2: 4 KiB live: memref.view

func.func @f(%x: f32) {
  %row = memref.alloc() : memref<32xf32>
  %a = memref.alloc() : memref<32x32xf32>
  %b = memref.alloc() : memref<32x32xf32>
  linalg.fill ins(%x : f32) outs(%row : memref<32xf32>)
  linalg.broadcast ins(%row : memref<32xf32>) outs(%a : memref<32x32xf32>) dimensions = [0]
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]} ins(%a : memref<32x32xf32>) outs(%b : memref<32x32xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  memref.copy %b, %b : memref<32x32xf32> to memref<32x32xf32>
  return
}
