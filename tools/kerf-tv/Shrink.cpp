//===- Shrink.cpp - Reduce a file that is refuted -------------------------===//

#include "Shrink.h"

#include "Report.h"
#include "Tool/Output.h"
#include "Tool/Reduce/Reducer.h"
#include "Tool/Workers.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
using reduce::Specimen;

/// A smaller file gets so many times as long as its original took, and no less
/// than `kLeastSeconds`. One that is not refuted by then is passed over.
static constexpr double kTimeFactor = 3, kLeastSeconds = 1;

namespace {
/// Runs the passes and the validator in another process, since a user's pass
/// may well crash or hang on IR that it has never seen.
class Oracle {
public:
  Oracle(const Flags &flags, const Job &job, ArrayRef<PipelineStep> steps)
      : options(flags.getValidationOptions()), culprit(job.culprit),
        steps(steps) {
    options.timeout =
        std::clamp(kTimeFactor * job.seconds,
                   std::min(kLeastSeconds, options.timeout), options.timeout);
  }

  bool isRefuted(const Specimen &specimen);

private:
  bool check(const Specimen &specimen, function_ref<void()> beginStep);

  Validator validator;
  ValidationOptions options;
  size_t culprit;
  ArrayRef<PipelineStep> steps;
};
} // namespace

bool Oracle::check(const Specimen &specimen, function_ref<void()> beginStep) {
  if (!std::freopen("/dev/null", "w", stdout) ||
      !std::freopen("/dev/null", "w", stderr))
    return false;
  std::string name;
  for (const auto &entry : validate::findFunctions(*specimen.module))
    if (entry.second == specimen.function)
      name = entry.first;
  JobList list(name);
  list.splitsScripts = false;
  list.addPipeline(specimen.module.get().clone(), {}, steps);
  auto job = llvm::find_if(list.jobs,
                           [&](const Job &job) { return job.name == name; });
  if (job == list.jobs.end() || job->versions.size() <= culprit)
    return false;
  // Only a candidate that the last pass refutes is worth the earlier ones.
  auto isWrong = [&](size_t number) {
    beginStep();
    return validator
               .validate(job->versions[number - 1].function,
                         job->versions[number].function, options)
               .verdict == Verdict::Refuted;
  };
  return isWrong(culprit) &&
         llvm::none_of(llvm::seq<size_t>(1, culprit), isWrong);
}

bool Oracle::isRefuted(const Specimen &specimen) {
  bool refuted = false;
  (void)runTasks(
      1, {/*processes=*/1, /*secondsPerStep=*/2 * options.timeout},
      [&](size_t, function_ref<void()> beginStep) {
        return std::vector<std::string>(check(specimen, beginStep));
      },
      [&](size_t, const TaskResult &task) { refuted = !task.output.empty(); });
  return refuted;
}

static size_t countOps(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

/// A caller of a wrong function is wrong too, so this counts callees.
static const Job *findSmallest(ArrayRef<Job> jobs) {
  const Job *smallest = nullptr;
  size_t least = SIZE_MAX;
  for (const Job &job : jobs) {
    if (job.result.verdict != Verdict::Refuted)
      continue;
    Operation *function = job.versions.front().function;
    interpreter::Excerpt excerpt(
        function, function->getParentWithTrait<OpTrait::SymbolTable>());
    if (size_t size = countOps(excerpt.getRoot()); size < least) {
      least = size;
      smallest = &job;
    }
  }
  return smallest;
}

LogicalResult tv::writeReduced(const Flags &flags, ArrayRef<Job> jobs) {
  const Job *job = findSmallest(jobs);
  if (!job) {
    llvm::errs() << "nothing is refuted, so there is nothing to reduce\n";
    return success();
  }
  auto function = cast<FunctionOpInterface>(job->versions.front().function);
  MLIRContext *context = function.getContext();
  Operation *top = function;
  while (top->getParentOp())
    top = top->getParentOp();
  IRMapping copies;
  auto describe = [](const Specimen &, Value) {
    // The validator finds an input by itself.
    return std::optional(reduce::Numbers());
  };
  Specimen specimen{
      cast<ModuleOp>(top->clone(copies)),
      cast<FunctionOpInterface>(copies.lookup(function.getOperation())),
      SmallVector<reduce::Numbers, 0>(function.getNumArguments()), describe};

  FailureOr<std::vector<PipelineStep>> steps =
      parsePipeline(flags.passes, *context);
  if (failed(steps))
    return failure();
  Oracle oracle(flags, *job, ArrayRef(*steps).take_front(job->culprit));
  {
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
    specimen =
        reduce::shrink(std::move(specimen), [&](const Specimen &smaller) {
          return oracle.isRefuted(smaller);
        });
  }
  llvm::errs() << llvm::formatv("reduced {0} from {1} ops to {2}\n",
                                formatName(job->name), countOps(top),
                                countOps(*specimen.module));
  return writeOutput(flags.output, [&](raw_ostream &os) {
    specimen.module->print(os);
    return success();
  });
}
