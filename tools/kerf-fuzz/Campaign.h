//===- Campaign.h - Check a range of seeds ----------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H
#define KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H

#include "Checker.h"

namespace mlir::kerf::fuzz {

struct CampaignOptions {
  uint64_t firstSeed;
  uint64_t count;
  GeneratorOptions generator;
  std::string pipeline;
  /// CPU seconds for one program.
  unsigned timeout;
  /// How many faults of each kind to reduce and report.
  uint64_t maxReports;
  /// Where reduced programs go; standard output if empty.
  std::string folder;
};

struct RuleCount {
  FixedText<64> name;
  uint64_t programs = 0;
};

struct Counts {
  uint64_t programs = 0, defined = 0, changed = 0;
  uint64_t proved = 0, leftOpen = 0;
  uint64_t comparedBytes = 0, savedBytes = 0;
  std::array<uint64_t, kNumFaults> faults{};
  /// In how many programs each rule fired. Unused entries have no name.
  std::array<RuleCount, 512> rules;
};

/// Fails if a reduced program cannot be written.
FailureOr<Counts> runCampaign(MLIRContext &context, Checker &checker,
                              const CampaignOptions &options);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CAMPAIGN_H
