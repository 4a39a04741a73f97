//===- Shrink.h - Reduce a file that is refuted -----------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_SHRINK_H
#define KERF_TOOLS_TV_SHRINK_H

#include "Flags.h"
#include "Jobs.h"

namespace mlir::kerf::tv {

/// Writes a small module on which the same pass is refuted as on one of `jobs`,
/// which have their verdicts. Writes nothing if none is refuted.
LogicalResult writeReduced(const Flags &flags, ArrayRef<Job> jobs);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_SHRINK_H
