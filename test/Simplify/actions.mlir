// Each rewrite is an action, so it can be logged, and a debug counter can bisect them.
// RUN: kerf-opt %s --kerf-simplify --mlir-disable-threading --log-actions-to=- -o /dev/null | FileCheck %s --check-prefix=LOG
// LOG: begins (no breakpoint) Action `kerf-rewrite` rule: whole-extract
// LOG: begins (no breakpoint) Action `kerf-rewrite` rule: cast-chain
// RUN: kerf-opt %s --kerf-simplify --mlir-disable-threading \
// RUN:   --mlir-debug-counter=kerf-rewrite-skip=0,kerf-rewrite-count=1 | FileCheck %s

// CHECK-LABEL: func @f(
// CHECK-NEXT: tensor.cast %arg0
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %r = tensor.cast %s : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
