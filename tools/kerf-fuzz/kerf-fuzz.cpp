//===- kerf-fuzz.cpp - Test a pass pipeline on generated programs ---------===//

#include "Campaign.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "kerf/Simplify/Simplify.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;
namespace cl = llvm::cl;

namespace {
/// An option that `--help` shows.
template <typename T>
struct Option : cl::opt<T> {
  template <typename... More>
  Option(const char *name, const T &initial, const char *help,
         const More &...more)
      : cl::opt<T>(StringRef(name), cl::init(initial), cl::desc(help),
                   cl::cat(getToolCategory()), more...) {}
};

struct Options {
  Option<std::string> pipeline{
      "passes", "kerf-simplify",
      "The pipeline to test, as in 'canonicalize,cse'"};
  Option<uint64_t> firstSeed{"seed", 0, "The first seed"};
  Option<uint64_t> count{"count", 1000, "How many programs to check"};
  Option<GeneratorProfile> profile{
      "profile", GeneratorProfile::Any, "Which programs to draw from",
      cl::values(clEnumValN(GeneratorProfile::Any, "any", "Any that verifies"),
                 clEnumValN(GeneratorProfile::Bufferizable, "bufferizable",
                            "Those that nearly always bufferize"))};
  Option<unsigned> maxSteps{"max-steps", GeneratorOptions().maxSteps,
                            "The most steps in a program"};

  Option<bool> verifies{"check-valid", true, "The output must verify"};
  Option<bool> refines{"check-values", true,
                       "The output must refine the input, when both are run"};
  Option<bool> losesNothing{
      "check-loss", true, "No static size, encoding or attribute may be lost"};
  Option<bool> fixedPoint{"check-fixed-point", true,
                          "A second run must change nothing"};
  Option<bool> bytes{"check-bytes", false,
                     "The output must still bufferize, to no more bytes"};

  Option<bool> proves{
      "check-proof", false,
      "The solver must not refute the output, nor prove a wrong one"};

  Option<unsigned> timeout{"timeout", 5, "CPU seconds for one program"};
  Option<uint64_t> maxReports{"max-reports", 5,
                              "How many faults of each kind to reduce"};
  Option<std::string> folder{
      "o", "", "A folder for reduced programs (default: standard output)"};
  Option<bool> showRules{"show-rules", false,
                         "List in how many programs each rule fired"};
  Option<bool> requireAllRules{"require-all-rules", false,
                               "Fail if a rule of kerf-simplify never fires"};
};
} // namespace

/// Returns whether as many rules fired as must.
static bool printRules(const Counts &counts, const Options &options,
                       raw_ostream &os) {
  std::map<StringRef, uint64_t> rules;
  for (const RuleCount &rule : counts.rules)
    if (rule.programs != 0)
      rules[rule.name.get()] = rule.programs;
  if (options.showRules)
    for (auto [name, programs] : rules)
      os << name << ": " << programs << "\n";
  if (rules.empty() && !options.requireAllRules)
    return true;
  bool allFired = true;
  for (const RuleInfo &rule : getRules())
    if (!rules.contains(rule.name)) {
      os << "never fired: " << rule.name << "\n";
      allFired = false;
    }
  return allFired || !options.requireAllRules;
}

/// Returns whether there were no faults.
static bool printCounts(const Counts &counts, const Options &options,
                        raw_ostream &os) {
  os << counts.programs << " programs, " << counts.defined << " defined, "
     << counts.changed << " changed";
  if (options.proves)
    os << ", " << counts.proved << " proved, " << counts.leftOpen
       << " left open";
  if (options.bytes)
    os << ", " << counts.comparedBytes << " compared in bytes, "
       << counts.savedBytes << " with fewer";
  uint64_t faults = counts.programs - counts.faults.front();
  os << "\n" << faults << " faults";
  for (size_t kind = 1; kind < kNumFaults; ++kind)
    if (counts.faults[kind] != 0)
      os << ", " << counts.faults[kind] << " "
         << getName(static_cast<Fault>(kind));
  os << "\n";
  return faults == 0;
}

static LogicalResult prepare(const Options &options) {
  if (options.proves && !hasSolver())
    return reportToolError("--check-proof needs a build with the validator");
  const std::string &folder = options.folder;
  if (!folder.empty())
    if (std::error_code error = llvm::sys::fs::create_directories(folder))
      return reportToolError("cannot make '" + folder +
                             "': " + error.message());
  return success();
}

int main(int argc, char **argv) {
  constexpr int kBadUsage = 2;
  InitTool tool(argc, argv, kBadUsage);
  Options options;
  registerAllToolPasses();
  tool.parseCommandLine("kerf-fuzz: tests a pipeline on generated programs");
  if (failed(prepare(options)))
    return kBadUsage;

  DialectRegistry registry;
  registerAllToolDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  Checker checker(context,
                  {options.verifies, options.refines, options.losesNothing,
                   options.fixedPoint, options.bytes,
                   options.proves ? std::max(options.timeout / 2.0, 0.5) : 0});
  if (failed(checker.setPipeline(options.pipeline)))
    return kBadUsage;
  std::optional<Counts> counts =
      runCampaign(context, checker,
                  {options.firstSeed,
                   options.count,
                   {options.profile, options.maxSteps},
                   options.pipeline,
                   options.timeout,
                   options.maxReports,
                   options.folder});
  bool passed = false;
  if (!counts || failed(writeOutput("-", [&](raw_ostream &os) {
        passed = printRules(*counts, options, os);
        passed &= printCounts(*counts, options, os);
        return success();
      })))
    return kBadUsage;
  return passed ? 0 : 1;
}
