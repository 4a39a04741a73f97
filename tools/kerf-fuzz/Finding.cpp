//===- Finding.cpp - What became of one case ------------------------------===//

#include "Finding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

StringRef fuzz::getName(Fault fault) {
  static constexpr std::array<StringLiteral, kNumFaults> names = {
      "none",         "generator",    "crash",          "timeout",
      "invalid",      "wrong",        "refuted",        "false-proof",
      "loss",         "unstable",     "unbufferizable", "bytes",
      "differs",      "stray",        "trap",           "miscompiled",
      "uncompilable", "deallocation", "leak",           "interpreter"};
  return names[static_cast<size_t>(fault)];
}

Tallies &Tallies::operator+=(const Tallies &other) {
  for (auto [count, more] : llvm::zip(counts, other.counts))
    count += more;
  return *this;
}

bool fuzz::blame(Finding &finding, Fault fault, const Twine &message) {
  finding.fault = fault;
  finding.message.set(message.str());
  return false;
}

bool fuzz::acquit(Finding &finding) {
  finding.fault = Fault::None;
  finding.input = 0;
  return true;
}
