//===- Counterexample.h - Hand out an input that breaks a rewrite -*- C++
//-*-===//

#ifndef KERF_LIB_VALIDATE_COUNTEREXAMPLE_H
#define KERF_LIB_VALIDATE_COUNTEREXAMPLE_H

#include "kerf/Validate/Validator.h"

namespace mlir::kerf::validate {

/// `counterexample` as the note of a diagnostic.
std::string describeInput(const Counterexample &counterexample);

/// Has each op that it names be the user's, and not one of an expansion.
void restoreOrigins(Counterexample &counterexample);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_COUNTEREXAMPLE_H
