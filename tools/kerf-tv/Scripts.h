//===- Scripts.h - Run a transform script step by step ----------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_SCRIPTS_H
#define KERF_TOOLS_TV_SCRIPTS_H

#include "Pipeline.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::kerf::tv {

/// An op of a script that changes the payload.
struct ScriptStep {
  /// Its name and line.
  std::string name;
  /// What the script has made by the end of it. Null for the last step.
  OwningOpRef<ModuleOp> output;
};

/// Empty unless `pass` interprets a script in `input` that has several steps. A
/// step that leaves invalid IR counts as part of the next.
std::vector<ScriptStep> runScriptInSteps(ModuleOp input,
                                         const PipelineStep &pass);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_SCRIPTS_H
