//===- Commands.h - Shell commands that repeat a refutation -----*- C++ -*-===//

#ifndef KERF_TOOLS_TV_COMMANDS_H
#define KERF_TOOLS_TV_COMMANDS_H

#include "Flags.h"
#include "Jobs.h"

#include <array>

namespace mlir::kerf::tv {

std::string quoteForShell(StringRef word);

/// The commands that run the last right version of `job` and the wrong one, on
/// the input that refutes it.
std::array<std::string, 2> getRunCommands(const Job &job, const Flags &flags);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_COMMANDS_H
