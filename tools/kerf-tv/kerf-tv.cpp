//===- kerf-tv.cpp - Prove a rewrite right, or refute it ------------------===//

#include "Inputs.h"
#include "Report.h"
#include "Shrink.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "Tool/Workers.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

#include <cstring>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

namespace {
enum ExitStatus { AllProved, SomeRefuted, BadInput, SomeNotProved };

/// How long after the time limit a validation that is still going is stopped.
constexpr double graceSeconds = 0.8;
} // namespace

static std::string getReport(const Flags &flags, const Job &job) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (flags.json ? printJson : printText)(os, job, flags);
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
  enum { VerdictPart, CulpritPart, ReportPart, QueriesPart };
  MutableArrayRef<Job> jobs = list.jobs;
  Validator validator;
  auto run = [&](size_t number, function_ref<void()> beginStep) {
    Job &job = jobs[number];
    std::string queries;
    llvm::raw_string_ostream stream(queries);
    ValidationOptions options = flags.getValidationOptions();
    options.smtDump = dump ? &stream : nullptr;
    job.run(validator, options, beginStep);
    return std::vector<std::string>{{char(job.result.verdict)},
                                    std::to_string(job.culprit),
                                    getReport(flags, job),
                                    queries};
  };

  auto showProgress = [&](size_t number) {
    if (llvm::errs().is_displayed() && number < jobs.size())
      llvm::errs() << llvm::formatv("[{0}/{1}] {2:60}", number + 1, jobs.size(),
                                    StringRef(formatName(jobs[number].name)));
  };
  auto print = [&](size_t number, const TaskResult &task) {
    Job &job = jobs[number];
    job.seconds = task.seconds;
    if (llvm::errs().is_displayed())
      llvm::errs() << "\r\033[K";
    if (task.ending == TaskResult::Ending::Finished) {
      job.result.verdict = Verdict(task.output[VerdictPart][0]);
      (void)StringRef(task.output[CulpritPart]).getAsInteger(10, job.culprit);
      os << task.output[ReportPart];
      if (dump)
        *dump << "; " << formatName(job.name) << "\n"
              << task.output[QueriesPart];
    } else {
      list.hadError |= task.ending == TaskResult::Ending::Exhausted;
      job.giveUp(job.getVersionOf(task.steps), explainEnding(task));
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

static LogicalResult printVerdicts(const Flags &flags, JobList &list,
                                   raw_ostream &os) {
  if (flags.smtDump.empty())
    return runJobs(flags, list, os, nullptr);
  return writeOutput(flags.smtDump, [&](raw_ostream &dump) {
    return runJobs(flags, list, os, &dump);
  });
}

static LogicalResult checkAndWrite(const Flags &flags, JobList &list) {
  if (!flags.reduce)
    return writeOutput(flags.output, [&](raw_ostream &os) {
      return printVerdicts(flags, list, os);
    });
  if (failed(printVerdicts(flags, list, llvm::errs())))
    return failure();
  return writeReduced(flags, list.jobs);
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
  if (failed(prepare(flags, loader)))
    return BadInput;
  if (flags.extract.getNumOccurrences() != 0)
    return failed(extractDump(flags, loader)) ? BadInput : AllProved;
  StringRef only = flags.function;
  only.consume_front("@");
  JobList list(only);
  if (failed(addJobs(flags, loader, list)))
    return BadInput;
  loader.getContext().disableMultithreading();
  return failed(checkAndWrite(flags, list)) ? BadInput
                                            : getExitStatus(list, flags.accept);
}
