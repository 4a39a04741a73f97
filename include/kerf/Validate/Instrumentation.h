//===- Instrumentation.h - Validate each pass of a pipeline -----*- C++ -*-===//
//
// docs/your-passes.md says what is compared.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_VALIDATE_INSTRUMENTATION_H
#define KERF_VALIDATE_INSTRUMENTATION_H

#include "kerf/Validate/Validator.h"

#include <functional>

namespace mlir {
class Pass;
class PassManager;
} // namespace mlir

namespace mlir::kerf {

struct PassValidationOptions {
  ValidationOptions validation;
  /// A weaker verdict is an error, and fails the pass. By default only a
  /// refutation is.
  Verdict accepted = Verdict::Unknown;
  /// If set, is told the verdict on each function that a pass changes, one call
  /// at a time. Otherwise one that is accepted though not proved is a warning.
  /// The ops in the verdict live until the call returns.
  std::function<void(Pass *, StringRef function, const Validation &)> report;
};

/// Adds an instrumentation that checks each function against what it was before
/// each pass. Call it once `manager` has its passes.
void enablePassValidation(PassManager &manager,
                          PassValidationOptions options = {});

} // namespace mlir::kerf

#endif // KERF_VALIDATE_INSTRUMENTATION_H
