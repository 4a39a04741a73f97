//===- kerf-tv.cpp - Prove a rewrite right, or refute it ------------------===//

#include "Report.h"
#include "Tool/ModuleLoader.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "llvm/Support/ThreadPool.h"

#include <atomic>
#include <future>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
namespace cl = llvm::cl;

namespace {
enum ExitStatus { AllProved, SomeRefuted, BadInput, SomeNotProved };

struct Flags {
  cl::cat category{getToolCategory()};
  cl::list<std::string> paths{
      cl::Positional, category,
      cl::desc("<before> <after> | <file> --passes=...")};
  cl::opt<std::string> passes{
      "passes", cl::value_desc("pipeline"), category,
      cl::desc("Run these passes on the file, and check after each")};
  cl::opt<std::string> function{"function", cl::value_desc("name"), category,
                                cl::desc("Check only this function")};
  cl::opt<bool> json{"json", category,
                     cl::desc("Print one JSON object for each function")};
  cl::opt<bool> solverOnly{"solver-only", category,
                           cl::desc("Skip random testing")};
  cl::opt<bool> split{"split-input-file", category,
                      cl::desc("Check each part between '// -----' lines")};
  cl::opt<bool> allowUnregistered{"allow-unregistered-dialect", category,
                                  cl::desc("Allow ops of unknown dialects")};
  cl::opt<double> timeout{"timeout", cl::value_desc("seconds"), category,
                          cl::init(ValidationOptions().timeout),
                          cl::desc("The time limit for a function and a pass")};
  cl::opt<unsigned> resourceLimit{
      "resource-limit", cl::init(ValidationOptions().resourceLimit), category,
      cl::desc("The limit on Z3's steps for one query, or 0 for none")};
  cl::opt<unsigned> unroll{
      "unroll", cl::init(ValidationOptions().unrolledTrips), category,
      cl::desc("The trips to unroll where induction finds no proof")};
  cl::opt<uint64_t> seed{"seed", category,
                         cl::desc("The first seed for random inputs")};
  cl::opt<unsigned> threads{
      "j", cl::Prefix, cl::init(1), category,
      cl::desc("The functions to check at once, or 0 for one on each core")};
  cl::opt<std::string> smtDump{"dump-smt", cl::value_desc("file"), category,
                               cl::desc("Write every solver query to a file")};
  cl::opt<std::string> output{"o", cl::value_desc("file"), cl::init("-"),
                              category,
                              cl::desc("Where to write the verdicts")};
};
} // namespace

static Source getSource(const Flags &flags, unsigned file, unsigned part) {
  return {
      flags.paths[file], flags.split ? std::optional(part) : std::nullopt, {}};
}

static LogicalResult addPipelineJobs(const Flags &flags, ModuleLoader &loader,
                                     JobList &list) {
  auto steps = parsePipeline(flags.passes, loader.getContext());
  if (failed(steps))
    return failure();
  auto parts = loader.loadParts(flags.paths[0], flags.split);
  for (auto [number, part] : llvm::enumerate(parts)) {
    list.hadError |= !part;
    if (part)
      list.addPipeline(std::move(part), getSource(flags, 0, number), *steps);
  }
  return success();
}

static LogicalResult addPairJobs(const Flags &flags, ModuleLoader &loader,
                                 JobList &list) {
  auto before = loader.loadParts(flags.paths[0], flags.split);
  auto after = loader.loadParts(flags.paths[1], flags.split);
  if (before.size() != after.size())
    return reportToolError(llvm::formatv("{0} has {1} parts, but {2} has {3}",
                                         flags.paths[0], before.size(),
                                         flags.paths[1], after.size()));
  for (auto [number, first, second] : llvm::enumerate(before, after)) {
    list.hadError |= !first || !second;
    if (first && second)
      list.addPair(std::move(first), getSource(flags, 0, number),
                   std::move(second), getSource(flags, 1, number));
  }
  return success();
}

static LogicalResult addJobs(const Flags &flags, ModuleLoader &loader,
                             JobList &list) {
  bool hasPasses = flags.passes.getNumOccurrences() != 0;
  if (flags.paths.size() != (hasPasses ? 1 : 2))
    return reportToolError("expected two files, or one file and --passes");
  if (!(flags.timeout > 0))
    return reportToolError("--timeout must be above 0");
  if (failed(hasPasses ? addPipelineJobs(flags, loader, list)
                       : addPairJobs(flags, loader, list)))
    return failure();
  if (list.jobs.empty() && !list.hadError && !flags.function.empty())
    return reportToolError("there is no function " +
                           formatName(flags.function));
  return failure(list.jobs.empty() && list.hadError);
}

/// Runs the jobs on several threads, and prints their verdicts in order.
static void runJobs(const Flags &flags, MutableArrayRef<Job> jobs,
                    raw_ostream &os, raw_ostream *dump) {
  std::vector<std::promise<std::string>> queries(jobs.size());
  std::atomic<size_t> next = 0;
  auto work = [&] {
    Validator validator;
    for (size_t number = next++; number < jobs.size(); number = next++) {
      std::string text;
      llvm::raw_string_ostream stream(text);
      jobs[number].run(validator,
                       {flags.solverOnly, flags.timeout, flags.resourceLimit,
                        flags.unroll, flags.seed, dump ? &stream : nullptr});
      queries[number].set_value(std::move(text));
    }
  };
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(flags.threads));
  for (size_t i = 0;
       i < std::min<size_t>(pool.getMaxConcurrency(), jobs.size()); ++i)
    pool.async(work);

  bool showsProgress = llvm::errs().is_displayed();
  for (auto [number, job] : llvm::enumerate(jobs)) {
    if (showsProgress)
      llvm::errs() << llvm::formatv("[{0}/{1}] {2:60}", number + 1, jobs.size(),
                                    StringRef(formatName(job.name)));
    std::string text = queries[number].get_future().get();
    if (showsProgress)
      llvm::errs() << "\r\033[K";
    if (dump)
      *dump << "; " << formatName(job.name) << "\n" << text;
    (flags.json ? printJson : printText)(os, job, flags.allowUnregistered);
    os.flush();
  }
  printSummary(flags.json ? llvm::errs() : os, jobs);
}

static ExitStatus getExitStatus(const JobList &list) {
  Verdict worst = Verdict::Proved;
  for (const Job &job : list.jobs)
    worst = std::max(worst, job.result.verdict);
  if (worst == Verdict::Refuted)
    return SomeRefuted;
  if (list.hadError)
    return BadInput;
  return worst == Verdict::Proved ? AllProved : SomeNotProved;
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv, BadInput);
  registerAllToolPasses();
  Flags flags;
  tool.parseCommandLine(
      "kerf-tv: proves a rewrite right, or shows an input that breaks it");

  ModuleLoader loader(flags.allowUnregistered);
  StringRef only = flags.function;
  only.consume_front("@");
  JobList list(only);
  if (failed(addJobs(flags, loader, list)))
    return BadInput;
  LogicalResult written = writeOutput(flags.output, [&](raw_ostream &os) {
    auto run = [&](raw_ostream *dump) {
      runJobs(flags, list.jobs, os, dump);
      return success();
    };
    if (flags.smtDump.empty())
      return run(nullptr);
    return writeOutput(flags.smtDump,
                       [&](raw_ostream &dump) { return run(&dump); });
  });
  return failed(written) ? BadInput : getExitStatus(list);
}
