//===- Report.h - Print verdicts as text or JSON ----------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_REPORT_H
#define KERF_TOOLS_TV_REPORT_H

#include "Jobs.h"

namespace mlir::kerf::tv {

/// What the commands that repeat a refutation must be told.
struct RunFlags {
  bool allowUnregistered = false;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
};

void printText(raw_ostream &os, const Job &job, const RunFlags &flags);

/// One object on one line.
void printJson(raw_ostream &os, const Job &job, const RunFlags &flags);

/// One line that counts the verdicts.
void printSummary(raw_ostream &os, ArrayRef<Job> jobs);

/// `name` as MLIR prints a symbol, so on one line and in quotes if need be.
std::string formatName(StringRef name);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_REPORT_H
