//===- Inputs.h - From the command line to jobs -----------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_INPUTS_H
#define KERF_TOOLS_TV_INPUTS_H

#include "Flags.h"
#include "Jobs.h"
#include "Tool/ModuleLoader.h"

namespace mlir::kerf::tv {

// Each prints an error before it fails.

/// Refuses flags that do not go together, and loads the plugins.
LogicalResult prepare(const Flags &flags, ModuleLoader &loader);

/// Fails if there is nothing to check.
LogicalResult addJobs(const Flags &flags, ModuleLoader &loader, JobList &list);

/// Does what `--extract` says.
LogicalResult extractDump(const Flags &flags, ModuleLoader &loader);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_INPUTS_H
