//===- kerf-fuzz.cpp - Test a pass pipeline on generated programs ---------===//

#include "Summary.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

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
  cl::list<std::string> paths{
      cl::Positional, cl::desc("[files of programs, in place of seeds]"),
      cl::cat(getToolCategory())};
  cl::list<std::string> pipelines{
      "passes", cl::list_init<std::string>({"kerf-simplify"}),
      cl::desc("A pipeline to test, as in 'canonicalize,cse'; may be repeated"),
      cl::cat(getToolCategory())};
  Option<uint64_t> firstSeed{
      "seed", 0, "The first seed, or how many programs of files to skip"};
  Option<uint64_t> count{
      "count", 1000, "How many programs to check (of files, by default, all)"};
  Option<GeneratorProfile> profile{
      "profile", GeneratorProfile::Any, "Which programs to draw from",
      cl::values(clEnumValN(GeneratorProfile::Any, "any", "Any that verifies"),
                 clEnumValN(GeneratorProfile::Bufferizable, "bufferizable",
                            "Those that nearly always bufferize"))};
  Option<unsigned> maxSteps{"max-steps", GeneratorOptions().maxSteps,
                            "The most steps in a program"};
  Option<bool> guards{"guards", GeneratorOptions().guards,
                      "Draw ops that are valid only under a guard"};
  Option<bool> frontEnd{
      "front-end", GeneratorOptions().frontEnd,
      "Draw while loops, switches, calls, narrow integers and index ops"};
  Option<bool> readOnly{
      "read-only-arguments", false,
      "Mark about half of the tensor arguments as not writable"};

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
  Option<bool> compiled{
      "check-compiled", false,
      "Compiled by upstream, the output must do what the input does"};
  Option<bool> interpreter{
      "check-interpreter", false,
      "The interpreter must agree with what upstream compiles of the input"};
  Option<bool> leaks{"check-leaks", false,
                     "After upstream's deallocation, compiled buffers must not "
                     "leak or differ"};
  Option<InvalidAccess> invalidAccess{
      "invalid-access", InvalidAccess::Undefined,
      "What an invalid access means to --check-values and --check-proof",
      cl::values(
          clEnumValN(InvalidAccess::Undefined, "undefined",
                     "Undefined behaviour"),
          clEnumValN(InvalidAccess::Poison, "poison", "A poison result"))};

  Option<unsigned> timeout{"timeout", 5, "CPU seconds for one program"};
  Option<uint64_t> maxReports{"max-reports", 5,
                              "How many faults of each kind to reduce"};
  Option<std::string> folder{
      "o", "", "A folder for reduced programs (default: standard output)"};
  Option<bool> allowMiscompiled{"allow-miscompiled", false,
                                "Report right outputs that upstream "
                                "miscompiles, but do not fail for them"};
  Option<bool> showRules{"show-rules", false,
                         "List in how many programs each rule fired"};
  Option<bool> requireAllRules{"require-all-rules", false,
                               "Fail if a rule of kerf-simplify never fires"};
};
} // namespace

static LogicalResult prepare(const Options &options) {
  if (options.proves && !hasSolver())
    return reportToolError("--check-proof needs a build with the validator");
  if (options.leaks && !options.compiled)
    return reportToolError("--check-leaks needs --check-compiled");
  const std::string &folder = options.folder;
  if (!folder.empty())
    if (std::error_code error = llvm::sys::fs::create_directories(folder))
      return reportToolError("cannot make '" + folder +
                             "': " + error.message());
  return success();
}

static Checks getChecks(const Options &options) {
  return {options.verifies,
          options.refines,
          options.losesNothing,
          options.fixedPoint,
          options.bytes,
          options.proves ? std::max(options.timeout / 2.0, 0.5) : 0,
          options.compiled,
          options.interpreter,
          options.leaks,
          options.invalidAccess};
}

static uint64_t getCount(const Options &options, const Programs &programs) {
  if (options.paths.empty())
    return options.count;
  uint64_t rest =
      programs.size() - std::min<uint64_t>(options.firstSeed, programs.size());
  return options.count.getNumOccurrences() == 0
             ? rest
             : std::min<uint64_t>(options.count, rest);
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
  std::unique_ptr<Programs> programs =
      options.paths.empty()
          ? generatePrograms(context, {options.profile, options.maxSteps,
                                       options.guards, options.frontEnd})
          : readPrograms(context, options.paths);
  if (!programs)
    return kBadUsage;
  Checks checks = getChecks(options);
  Checker checker(context, checks);
  for (const std::string &pipeline : options.pipelines)
    if (failed(checker.addPipeline(pipeline)))
      return kBadUsage;

  std::optional<Counts> counts = runCampaign(
      *programs, checker,
      {options.firstSeed, getCount(options, *programs), options.readOnly,
       options.pipelines, options.timeout, options.maxReports, options.folder});
  bool passed = false;
  if (!counts || failed(writeOutput("-", [&](raw_ostream &os) {
        passed =
            printRules(*counts, options.showRules, options.requireAllRules, os);
        printCounts(*counts, checks, os);
        return success();
      })))
    return kBadUsage;
  uint64_t allowed = counts->count(Fault::None);
  if (options.allowMiscompiled)
    allowed += counts->count(Fault::Miscompiled);
  return passed && allowed == counts->programs ? 0 : 1;
}
