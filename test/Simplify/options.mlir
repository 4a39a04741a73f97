// RUN: kerf-opt %s --kerf-simplify=print-counts -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COUNTS --match-full-lines --implicit-check-not={{.}}
// COUNTS-DAG: 1 static-slice
// COUNTS-DAG: 2 whole-extract

// RUN: kerf-opt %s --kerf-simplify=enable-patterns=static-slice | FileCheck %s --check-prefixes=STATIC,KEPT
// RUN: kerf-opt %s --kerf-simplify=disable-patterns=static-slice | FileCheck %s --check-prefixes=DYNAMIC,DROPPED
// RUN: kerf-opt %s --kerf-simplify='enable-patterns=static-slice,whole-extract disable-patterns=static-slice' \
// RUN:   | FileCheck %s --check-prefixes=DYNAMIC,DROPPED

// RUN: not kerf-opt %s --kerf-simplify=enable-patterns=whole-slice 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not kerf-opt %s --kerf-simplify=disable-patterns=whole-slice 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown rule 'whole-slice'; the rules are {{.*}}whole-extract

// RUN: not kerf-opt %s --kerf-simplify=goal=speed 2>&1 | FileCheck %s --check-prefix=GOAL
// GOAL: 'speed'

// RUN: kerf-opt %s --kerf-simplify=list-patterns -o /dev/null 2>&1 | FileCheck %s --check-prefix=LIST
// LIST: whole-extract: extract(t, all of t) = t.

// STATIC: tensor.extract_slice %{{.*}}[2] [4] [1]
// DYNAMIC: tensor.extract_slice %{{.*}}[%c2] [4] [1]
func.func @constant_offset(%t: tensor<8xf32>) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %r = tensor.extract_slice %t[%c2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// KEPT-COUNT-2: tensor.extract_slice %{{.*}}[0] [8] [1]
// DROPPED-NOT: tensor.extract_slice
func.func @whole(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @whole_again(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
