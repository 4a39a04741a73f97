// A pad absorbs a cast whose source contradicts its result.

// RUN: kerf-opt %s --kerf-canonicalize | kerf-opt | FileCheck %s
// CHECK: func.func @guarded_bad_pad

// RUN: %if (mlir-21 || mlir-22) && !mlir-asserts %{ not mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INVALID %}
// INVALID: error: specified type 'tensor<9xf32>' does not match the inferred type 'tensor<7xf32>'

func.func @guarded_bad_pad(%x: tensor<5xf32>, %other: tensor<9xf32>, %v: f32, %go: i1) -> tensor<9xf32> {
  %r = scf.if %go -> tensor<9xf32> {
    %s = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
    %p = tensor.pad %s low[1] high[1] {
    ^bb0(%i: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<9xf32>
    scf.yield %p : tensor<9xf32>
  } else {
    scf.yield %other : tensor<9xf32>
  }
  return %r : tensor<9xf32>
}
