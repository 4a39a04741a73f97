//===- Campaign.h - Check a range of cases ----------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H
#define KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H

#include "Checker.h"
#include "Programs.h"

namespace mlir::kerf::fuzz {

struct CampaignOptions {
  uint64_t first;
  uint64_t count;
  /// Whether to mark some tensor arguments as not writable.
  bool marksReadOnly;
  std::vector<std::string> pipelines;
  /// CPU seconds for one program.
  unsigned timeout;
  /// How many faults of each kind to reduce and report.
  uint64_t maxReports;
  /// Where reduced programs go; standard output if empty.
  std::string folder;
};

struct NamedCount {
  FixedText<120> name;
  uint64_t programs = 0;
};

/// In how many programs each name came up. Unused entries have no name.
using NamedCounts = std::array<NamedCount, 512>;

struct Counts {
  uint64_t count(Fault fault) const {
    return faults[static_cast<size_t>(fault)];
  }

  uint64_t programs = 0;
  Tallies tallies;
  std::array<uint64_t, kNumFaults> faults{};
  NamedCounts rules, compileErrors;
};

/// Fails if a reduced program cannot be written.
FailureOr<Counts> runCampaign(const Programs &programs, Checker &checker,
                              const CampaignOptions &options);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H
