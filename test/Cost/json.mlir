// RUN: kerf-opt %s --kerf-cost="json output=%t.json" -o /dev/null
// RUN: %python -m json.tool %t.json | FileCheck %s

// CHECK:      "total": "4 * %arg2 + 128",
// CHECK:      "function": "a \"name\"\ufffd",
// CHECK:      "estimated": false,
// CHECK:        "kind": "allocation",
// CHECK-NEXT:   "bytes": "4 * %arg2",
// CHECK:        "kind": "allocation",
// CHECK-NEXT:   "bytes": 64,
// CHECK-NEXT:   "executions": 1,
// CHECK-NEXT:   "op": "tensor.insert",
// CHECK-NEXT:   "file": "model.py",
// CHECK-NEXT:   "line": 7,
// CHECK-NEXT:   "column": 3,
// CHECK-NEXT:   "reason":
// CHECK-NEXT:   "write": {
// CHECK-NEXT:     "op": "tensor.insert",
// CHECK:        "read": {
// CHECK-NEXT:     "op": "func.return"
// CHECK-NEXT:   }
func.func @"a \"name\"\FF"(%t: tensor<16xf32>, %x: f32, %i: index) -> (tensor<16xf32>, tensor<16xf32>, tensor<?xf32>) {
  %0 = tensor.insert %x into %t[%i] : tensor<16xf32> loc("scatter"("model.py":7:3))
  %1 = tensor.empty(%i) : tensor<?xf32>
  return %t, %0, %1 : tensor<16xf32>, tensor<16xf32>, tensor<?xf32> loc(unknown)
}
