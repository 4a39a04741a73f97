// The payload's one slice folds to an argument, so no op replaces it.

// DEFINE: %{run} = kerf-opt %S/../Faults/Inputs/tracked-slice-folded-away.mlir \
// DEFINE:   --transform-preload-library=transform-library-paths=%s --transform-interpreter=entry-point

// RUN: not %{run}=used 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: not %{run}=used_by_caller 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: error: no op replaces the tracked 'tensor.extract_slice': the search stopped at argument 0 of a block of 'func.func', which no op defines
// LOST: tracked-slice-folded-away.mlir:4:8: note: the tracked op was here
// LOST: tracked-slice-folded-away.mlir:3:29: note: the search stopped here

// RUN: %{run}=not_used_again 2>&1 | FileCheck %s --implicit-check-not=error
// RUN: %{run}=silenced 2>&1 | FileCheck %s --check-prefixes=EMPTY,CHECK --implicit-check-not=error
// EMPTY: remark: 0
// CHECK: func.func @tracked_identity
// CHECK-NEXT: return %arg0

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @simplify(%root: !op {transform.readonly}) {
    transform.kerf.simplify %root : !op
    transform.yield
  }

  transform.named_sequence @used(%root: !op {transform.readonly}) {
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.kerf.simplify %root : !op
    transform.annotate %slice "seen" : !op
    transform.yield
  }

  transform.named_sequence @used_by_caller(%root: !op {transform.readonly}) {
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.include @simplify failures(propagate) (%root) : (!op) -> ()
    transform.annotate %slice "seen" : !op
    transform.yield
  }

  transform.named_sequence @not_used_again(%root: !op {transform.readonly}) {
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.annotate %slice "seen" : !op
    transform.include @simplify failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @silenced(%root: !op {transform.readonly}) {
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.kerf.simplify %root {transform.silence_tracking_failures} : !op
    %count = transform.num_associations %slice : (!op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}
