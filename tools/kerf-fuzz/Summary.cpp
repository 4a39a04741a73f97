//===- Summary.cpp - Print the counts of a campaign -----------------------===//

#include "Summary.h"
#include "kerf/Simplify/Simplify.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

static std::map<StringRef, uint64_t> sortByName(const NamedCounts &counts) {
  std::map<StringRef, uint64_t> sorted;
  for (const NamedCount &count : counts)
    if (count.programs != 0)
      sorted[count.name.get()] = count.programs;
  return sorted;
}

bool fuzz::printRules(const Counts &counts, bool showCounts, bool allMustFire,
                      raw_ostream &os) {
  std::map<StringRef, uint64_t> rules = sortByName(counts.rules);
  if (showCounts)
    for (auto [name, programs] : rules)
      os << name << ": " << programs << "\n";
  if (rules.empty() && !allMustFire)
    return true;
  bool allFired = true;
  for (const RuleInfo &rule : getRules())
    if (rules.count(rule.name) == 0) {
      os << "never fired: " << rule.name << "\n";
      allFired = false;
    }
  return allFired || !allMustFire;
}

static void printCompiled(const Counts &counts, const Checks &checks,
                          raw_ostream &os) {
  const Tallies &tallies = counts.tallies;
  uint64_t refused = 0;
  for (auto [error, programs] : sortByName(counts.compileErrors)) {
    os << "upstream cannot compile " << programs << ": " << error << "\n";
    refused += programs;
  }
  if (tallies[Tally::CompiledOriginal] + refused != 0)
    os << "originals: " << tallies[Tally::CompiledOriginal] << " compiled, "
       << refused << " refused, " << tallies[Tally::MiscompiledOriginal]
       << " miscompiled\n";
  if (checks.compiled)
    os << "outputs: " << tallies[Tally::Judged] << " programs judged, "
       << tallies[Tally::Mislowered] << " mislowered; "
       << tallies[Tally::OutputRuns] << " runs, "
       << tallies[Tally::GuardedOffRuns] << " on other valid inputs\n";
  if (uint64_t programs = tallies[Tally::CopiedInvalidView])
    os << "invalid views: " << programs << " programs stray on one\n";
  if (checks.leaks)
    os << "deallocation: " << tallies[Tally::Miscanonicalized]
       << " programs are right only if it does not simplify\n";
  if (checks.interpreter)
    os << "interpreter: " << tallies[Tally::InterpreterRuns] << " runs\n";
}

void fuzz::printCounts(const Counts &counts, const Checks &checks,
                       raw_ostream &os) {
  printCompiled(counts, checks, os);
  const Tallies &tallies = counts.tallies;
  os << counts.programs << " programs, " << tallies[Tally::Defined]
     << " defined, " << tallies[Tally::Changed] << " changed";
  if (checks.proofSeconds > 0)
    os << ", " << tallies[Tally::Proved] << " proved, "
       << tallies[Tally::LeftOpen] << " left open";
  if (checks.bytes)
    os << ", " << tallies[Tally::ComparedBytes] << " compared in bytes, "
       << tallies[Tally::SavedBytes] << " with fewer";
  uint64_t faults = counts.programs - counts.faults.front();
  os << "\n" << faults << " faults";
  for (size_t kind = 1; kind < kNumFaults; ++kind)
    if (counts.faults[kind] != 0)
      os << ", " << counts.faults[kind] << " "
         << getName(static_cast<Fault>(kind));
  os << "\n";
}
