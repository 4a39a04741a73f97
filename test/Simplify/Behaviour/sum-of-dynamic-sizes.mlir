// MLIR 21 cannot bufferize a concat whose static size is a sum of dynamic ones.
// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope \
// RUN:   | FileCheck %s %if mlir-21 %{ --check-prefix=OLD %}
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope \
// RUN:   | FileCheck %s %if mlir-21 %{ --check-prefix=OLD %}
// RUN: kerf-opt %s --kerf-simplify --one-shot-bufferize -o /dev/null

// OLD: tensor.concat {{.*}} -> tensor<?xf32>

// CHECK-LABEL: func @sum_of_symbolic_sizes(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[A]][0] [%[[N]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (-s0 + 12)>()[%[[N]]]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[B]][0] [%[[INDEX]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[EXTRACT_2]] : (tensor<?xf32>, tensor<?xf32>) -> tensor<12xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[CONCAT]] : tensor<12xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @sum_of_symbolic_sizes(%a: tensor<?xf32>, %b: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %x = tensor.extract_slice %a[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> (12 - s0)>()[%n]
  %y = tensor.extract_slice %b[0] [%at] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.concat dim(0) %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
