//===- History.h - The versions of each function in dumps -------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_DUMPS_HISTORY_H
#define KERF_TOOLS_TV_DUMPS_HISTORY_H

#include "../Jobs.h"
#include "Replay.h"

namespace mlir::kerf::tv {

/// Adds a job for each function that `replay` holds or comes to hold. `path` is
/// where `dumps` are from.
void addDumpJobs(JobList &list, Replay &replay, ArrayRef<Dump> dumps,
                 StringRef path);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_DUMPS_HISTORY_H
