//===- Regions.h - Prove that one region refines another --------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_PROVE_REGIONS_H
#define KERF_LIB_VALIDATE_PROVE_REGIONS_H

#include "Validate/Prove/Matcher.h"

namespace mlir::kerf::validate {

/// Proves, block by block, that `after` has the effects of `before` and passes
/// on values that refine its own. The encoders hold what the regions capture,
/// and the arguments of their entry blocks. The original's facts stay in force.
bool proveRegion(Encoder &original, Region &before, Encoder &rewritten,
                 Region &after);

/// Proves the regions of `after` against those of `before`, on any arguments.
/// `outer` is the encoder that has come to `after`.
bool proveRegions(Encoder &outer, const Application &before,
                  const Application &after);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_REGIONS_H
