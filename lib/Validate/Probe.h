//===- Probe.h - Compare two functions on a few elements --------*- C++ -*-===//
//
// One element of a product of large matrices takes one row and one column. So a
// fault is shown at any size, if it is known where to look.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_PROBE_H
#define KERF_LIB_VALIDATE_PROBE_H

#include "Validate/Prove/Attempt.h"
#include "kerf/Validate/Validator.h"

namespace mlir::kerf::validate {

/// Runs both functions on demand, on arguments of the suspected sizes. Compares
/// the suspected elements, the corners and a few more. A difference that may be
/// one of rounding does not count.
std::optional<Counterexample> probe(FunctionOpInterface before,
                                    FunctionOpInterface after,
                                    const Suspicion &suspicion, uint64_t seed,
                                    const RunOptions &limits);

/// If `found` is about an element of a result: notes the first op that, on the
/// way to it, computes a value which the original does not.
void blameFirstOp(FunctionOpInterface before, FunctionOpInterface after,
                  Counterexample &found, const RunOptions &limits);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROBE_H
