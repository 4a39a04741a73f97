//===- Passes.td - The checker's pass ----------------------*- tablegen -*-===//

#ifndef KERF_CHECK_PASSES_TD
#define KERF_CHECK_PASSES_TD

include "mlir/Pass/PassBase.td"

def KerfCheckPass : Pass<"kerf-check"> {
  let summary = "Report slices that verify but are wrong";
  let description = [{
    Finds slices, subviews and accesses that are out of bounds, races on the
    shared outputs of `scf.forall`, and sizes that contradict each other. An
    error is certain in every run that reaches its op, comes with an example,
    and fails the pass.
    What is merely not proved is silent. The IR is not changed.
  }];
  let options = [
    Option<"strict", "strict", "bool", "false",
           "List what is not proved safe or is skipped, and the totals">,
  ];
}

#endif // KERF_CHECK_PASSES_TD
