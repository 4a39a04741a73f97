//===- Summary.h - Print the counts of a campaign ---------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_SUMMARY_H
#define KERF_TOOLS_KERF_FUZZ_SUMMARY_H

#include "Campaign.h"

namespace mlir::kerf::fuzz {

/// Lists the rules that never fired, unless none fired and none must. With
/// `showCounts`, also the others. Returns whether as many fired as must.
bool printRules(const Counts &counts, bool showCounts, bool allMustFire,
                raw_ostream &os);

void printCounts(const Counts &counts, const Checks &checks, raw_ostream &os);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_SUMMARY_H
