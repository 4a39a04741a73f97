//===- Report.h - Print verdicts as text or JSON ----------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_REPORT_H
#define KERF_TOOLS_TV_REPORT_H

#include "Flags.h"
#include "Jobs.h"

namespace mlir::kerf::tv {

void printText(raw_ostream &os, const Job &job, const Flags &flags);

/// One object on one line.
void printJson(raw_ostream &os, const Job &job, const Flags &flags);

/// Counts the verdicts, having named the first wrong pass among dumps.
void printSummary(raw_ostream &os, ArrayRef<Job> jobs);

/// `name` as MLIR prints a symbol, so on one line and in quotes if need be.
std::string formatName(StringRef name);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_REPORT_H
