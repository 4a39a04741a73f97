//===- Pipeline.h - Split a pass pipeline into single passes ----*- C++ -*-===//

#ifndef KERF_TOOLS_TV_PIPELINE_H
#define KERF_TOOLS_TV_PIPELINE_H

#include "mlir/Pass/PassManager.h"

namespace mlir::kerf::tv {

struct PipelineStep {
  /// The pass and its options, as the user wrote them.
  std::string name;
  /// As it would be written inside `builtin.module(...)`.
  std::string text;
  /// Does not verify its output.
  std::unique_ptr<PassManager> manager;
};

/// `text` may leave out `builtin.module(...)`, and the ops that its passes run
/// on. Prints an error if it is malformed or names no pass.
FailureOr<std::vector<PipelineStep>> parsePipeline(StringRef text,
                                                   MLIRContext &context);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_PIPELINE_H
