//===- Reduce.h - Shrink a failing program ----------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_REDUCE_H
#define KERF_TOOLS_KERF_FUZZ_REDUCE_H

#include "Case.h"

namespace mlir::kerf::fuzz {

/// Greedily makes `subject`, which has one input, smaller for as long as it
/// verifies and `stillFails`.
Case shrink(Case subject, function_ref<bool(const Case &)> stillFails);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_REDUCE_H
