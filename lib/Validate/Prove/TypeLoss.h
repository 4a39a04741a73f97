//===- TypeLoss.h - Static sizes and encodings that went away ---*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_PROVE_TYPELOSS_H
#define KERF_LIB_VALIDATE_PROVE_TYPELOSS_H

#include "Validate/Encode/Encoder.h"

namespace mlir::kerf::validate {

/// One message for each tensor of `after` whose type says less than that of its
/// counterpart in `before`. Counterparts were encoded to the same contents.
std::vector<std::string> findTypeLosses(Encoder &original, Region &before,
                                        Encoder &rewritten, Region &after);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_TYPELOSS_H
