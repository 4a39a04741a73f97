//===- kerf-tv.cpp - Prove a rewrite right, or refute it ------------------===//

#include "Report.h"
#include "Tool/ModuleLoader.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "Tool/Workers.h"
#include "llvm/Support/Threading.h"

#include <cstring>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
namespace cl = llvm::cl;

namespace {
enum ExitStatus { AllProved, SomeRefuted, BadInput, SomeNotProved };

/// How long after the time limit a validation that is still going is stopped.
constexpr double graceSeconds = 0.8;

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
  cl::opt<bool> noNormalize{"no-normalize", category,
                            cl::desc("Leave all simplifying of terms to Z3")};
  cl::opt<InvalidAccess> invalidAccess{
      "invalid-access", category, cl::init(InvalidAccess::Undefined),
      cl::desc("What an invalid access of elements does"),
      cl::values(
          clEnumValN(InvalidAccess::Undefined, "undefined",
                     "It has undefined behaviour"),
          clEnumValN(InvalidAccess::Poison, "poison", "It gives poison"))};
  cl::opt<FloatOrder> floatOrder{
      "float", category, cl::init(FloatOrder::Exact),
      cl::desc("What may happen to a reduction of floats"),
      cl::values(
          clEnumValN(FloatOrder::Exact, "exact", "It must keep its order"),
          clEnumValN(FloatOrder::Reassociate, "reassociate",
                     "It may be reordered and padded"))};
  cl::opt<Verdict> accept{
      "accept", category, cl::init(Verdict::Proved),
      cl::desc("The weakest verdict that gives exit status 0"),
      cl::values(
          clEnumValN(Verdict::Proved, "proved", "Only a proof"),
          clEnumValN(Verdict::Bounded, "bounded", "Also bounded and vacuous"))};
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
  loader.unifyResources();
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

static ValidationOptions getValidationOptions(const Flags &flags) {
  ValidationOptions options;
  options.solverOnly = flags.solverOnly;
  options.timeout = flags.timeout;
  options.resourceLimit = flags.resourceLimit;
  options.unrolledTrips = flags.unroll;
  options.seed = flags.seed;
  options.invalidAccess = flags.invalidAccess;
  options.normalize = !flags.noNormalize;
  options.floatOrder = flags.floatOrder;
  return options;
}

static std::string getReport(const Flags &flags, const Job &job) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (flags.json ? printJson : printText)(
      os, job, {flags.allowUnregistered, flags.invalidAccess});
  return text;
}

/// Why a job that did not finish has no verdict.
static std::string explainEnding(const TaskResult &task) {
  if (task.ending == TaskResult::Ending::TimedOut)
    return "the time limit was reached";
  if (task.ending == TaskResult::Ending::Exhausted)
    return "the validator ran out of memory or threads";
  return llvm::formatv("the validator failed ({0})", strsignal(task.signal));
}

/// Runs the jobs in other processes, and prints their verdicts in order.
static LogicalResult runJobs(const Flags &flags, JobList &list, raw_ostream &os,
                             raw_ostream *dump) {
  enum { VerdictPart, ReportPart, QueriesPart };
  MutableArrayRef<Job> jobs = list.jobs;
  Validator validator;
  auto run = [&](size_t number, function_ref<void()> beginStep) {
    Job &job = jobs[number];
    std::string queries;
    llvm::raw_string_ostream stream(queries);
    ValidationOptions options = getValidationOptions(flags);
    options.smtDump = dump ? &stream : nullptr;
    job.run(validator, options, beginStep);
    return std::vector<std::string>{
        {char(job.result.verdict)}, getReport(flags, job), queries};
  };

  auto showProgress = [&](size_t number) {
    if (llvm::errs().is_displayed() && number < jobs.size())
      llvm::errs() << llvm::formatv("[{0}/{1}] {2:60}", number + 1, jobs.size(),
                                    StringRef(formatName(jobs[number].name)));
  };
  auto print = [&](size_t number, const TaskResult &task) {
    Job &job = jobs[number];
    if (llvm::errs().is_displayed())
      llvm::errs() << "\r\033[K";
    if (task.ending == TaskResult::Ending::Finished) {
      job.result.verdict = Verdict(task.output[VerdictPart][0]);
      os << task.output[ReportPart];
      if (dump)
        *dump << "; " << formatName(job.name) << "\n"
              << task.output[QueriesPart];
    } else {
      list.hadError |= task.ending == TaskResult::Ending::Exhausted;
      job.giveUp(job.getVersionOf(task.steps), explainEnding(task));
      job.seconds = task.seconds;
      os << getReport(flags, job);
    }
    os.flush();
    showProgress(number + 1);
  };

  showProgress(0);
  WorkerOptions workers{
      llvm::hardware_concurrency(flags.threads).compute_thread_count(),
      flags.timeout + graceSeconds};
  if (failed(runTasks(jobs.size(), workers, run, print)))
    return failure();
  printSummary(flags.json ? llvm::errs() : os, jobs);
  return success();
}

static ExitStatus getExitStatus(const JobList &list, Verdict accepted) {
  Verdict worst = Verdict::Proved;
  for (const Job &job : list.jobs)
    worst = std::max(worst, job.result.verdict);
  if (worst == Verdict::Refuted)
    return SomeRefuted;
  if (list.hadError)
    return BadInput;
  return worst <= accepted ? AllProved : SomeNotProved;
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
  loader.getContext().disableMultithreading();
  LogicalResult written = writeOutput(flags.output, [&](raw_ostream &os) {
    if (flags.smtDump.empty())
      return runJobs(flags, list, os, nullptr);
    return writeOutput(flags.smtDump, [&](raw_ostream &dump) {
      return runJobs(flags, list, os, &dump);
    });
  });
  return failed(written) ? BadInput : getExitStatus(list, flags.accept);
}
