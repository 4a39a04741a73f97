// Each step of a transform script gets a verdict. Here the second keeps `nsw` on a reordered sum.
// RUN: not kerf-tv %s --passes=transform-interpreter | FileCheck %s
// RUN: not kerf-tv %s --passes=transform-interpreter --json | FileCheck %s --check-prefix=JSON

// CHECK: @row_sums: refuted after pass 'transform-interpreter': result 0 at {{.*}} is poison
// CHECK-NEXT: step 'transform.structured.tile_using_for' at {{.*}}: proved
// CHECK-NEXT: step 'transform.structured.tile_reduction_using_for' at {{.*}}: refuted: result 0
// CHECK-NEXT: argument 0: {{\[\[}}96, -96, 96, -96]
// JSON: "steps":[{"step":"'transform.structured.tile_using_for' at {{[^"]*}}","verdict":"proved"},{"step":{{.*}}"verdict":"refuted","reason":
func.func @row_sums(%x: tensor<4x4xi8>, %o: tensor<4xi8>) -> tensor<4xi8> {
  %twice = linalg.add ins(%o, %o : tensor<4xi8>, tensor<4xi8>) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xi8>) outs(%twice : tensor<4xi8>) {
  ^bb0(%a: i8, %s: i8):
    %n = arith.addi %s, %a overflow<nsw> : i8
    linalg.yield %n : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// A function that no step changes lists none.
// CHECK: @other: proved (unchanged)
// CHECK-NEXT: 2 functions
func.func @other(%x: i8) -> i8 {
  return %x : i8
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %add tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %sum = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:4 = transform.structured.tile_reduction_using_for %sum by tile_sizes = [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
