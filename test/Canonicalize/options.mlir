// DEFINE: %{run} = kerf-opt %s --kerf-canonicalize
// DEFINE: %{check} = FileCheck %s --check-prefix

// RUN: %{run}=test-convergence | %{check}=ALL
// RUN: %{run}='top-down=false max-iterations=-1' | %{check}=ALL
// RUN: kerf-opt %s --pass-pipeline='builtin.module(func.func(kerf-canonicalize))' | %{check}=ALL
// ALL-LABEL: func.func @in_turn
// ALL-NEXT: return %arg0
// ALL-LABEL: func.func @nested
// ALL-NEXT: %[[R:.*]] = tensor.extract_slice %arg0[3] [2] [1]
// ALL-NEXT: return %[[R]]
// ALL-LABEL: func.func @equal_blocks
// ALL: cf.cond_br

// A rule is switched by its own name, or by that of a pattern that it replaces.
// RUN: %{run}=disable-patterns=static-slice,read-of-slice | %{check}=DYNAMIC
// RUN: %{run}=disable-patterns=OpWithOffsetSizesAndStridesConstantArgumentFolder,read-of-slice | %{check}=DYNAMIC
// DYNAMIC-LABEL: func.func @nested
// DYNAMIC: tensor.extract_slice %arg0[%c2] [4] [1]

// RUN: %if !mlir-21 %{ %{run}='disable-patterns="(anonymous namespace)::RemoveStaticCondition"' | %{check}=BRANCH %}
// BRANCH: scf.if %true

// Folders run whatever is enabled.
// RUN: %{run}=enable-patterns=static-slice | %{check}=ONLY
// ONLY: scf.if
// ONLY-LABEL: func.func @nested
// ONLY-NEXT: tensor.extract_slice %arg0[2] [4] [1]
// ONLY-NEXT: tensor.extract_slice

// RUN: %{run}=region-simplify=aggressive | %{check}=MERGED
// MERGED-LABEL: func.func @equal_blocks
// MERGED-NEXT: return

// RUN: %{run} | %{check}=TRAFFIC
// RUN: %{run}=goal=ops | %{check}=OPS
// TRAFFIC-LABEL: func.func @past_write
// TRAFFIC: tensor.extract_slice %inserted_slice[4]
// OPS-LABEL: func.func @past_write
// OPS: tensor.extract_slice %arg0[4]

// A limit is an error only with test-convergence.
// RUN: %{run}=max-iterations=1 | %{check}=CUT
// RUN: %{run}='max-iterations=1 max-num-rewrites=1' | %{check}=CUT
// RUN: not %{run}='max-iterations=1 test-convergence' 2>&1 | %{check}=LIMIT
// CUT: scf.if
// LIMIT: error: kerf-canonicalize reached its limit before the IR settled

// A rule forwards the condition, a pattern drops the branch, and a rule then
// sees a write of what is already there.
func.func @in_turn(%t: tensor<8xf32>, %other: tensor<2xf32>, %flags: tensor<4xi1>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<true> : tensor<2xi1>
  %set = tensor.insert_slice %ones into %flags[0] [2] [1] : tensor<2xi1> into tensor<4xi1>
  %flag = tensor.extract %set[%c1] : tensor<4xi1>
  %tile = scf.if %flag -> tensor<2xf32> {
    %same = tensor.extract_slice %t[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.yield %same : tensor<2xf32>
  } else {
    scf.yield %other : tensor<2xf32>
  }
  %r = tensor.insert_slice %tile into %t[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @nested(%t: tensor<8xf32>) -> tensor<2xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.addi %c1, %c1 : index
  %a = tensor.extract_slice %t[%c2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

func.func @equal_blocks(%flag: i1) {
  cf.cond_br %flag, ^left, ^right
^left:
  return
^right:
  return
}

func.func @past_write(%t: tensor<8xf32>, %x: tensor<2xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %w = tensor.insert_slice %x into %t[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %r = tensor.extract_slice %w[4] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %w, %r : tensor<8xf32>, tensor<2xf32>
}
