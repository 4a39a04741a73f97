//===- Jobs.h - The versions of each function to compare --------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_JOBS_H
#define KERF_TOOLS_TV_JOBS_H

#include "Scripts.h"
#include "kerf/Validate/Validator.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::kerf::tv {

/// How to get one version of the input again from a shell.
struct Source {
  std::string path;
  /// Which part of a split file, from 0.
  std::optional<unsigned> part;
  /// The passes that have run on it.
  std::vector<std::string> passes;
};

/// A function after one step of a transform script.
struct Step {
  Operation *function;
  std::string name;
  /// Against the step before.
  Validation result = {};
};

struct Version {
  Operation *function;
  Source source;
  /// The pass that made it, if any.
  std::string pass;
  /// How that pass came to it, if it ran a script.
  std::vector<Step> steps = {};
};

/// One function, whose every version must refine the one before.
struct Job {
  std::string name;
  std::vector<Version> versions;
  /// Why there is no version after the last one, and the pass to blame.
  std::string failure, failingPass;
  /// Whether a pass removed the function, which only its module could call.
  bool wasDiscarded = false;

  Validation result;
  /// The version that the verdict is about, if that is not proved.
  size_t culprit = 0;
  double seconds = 0;

  /// Calls `beginCheck` for each step of a script, and then for its version.
  void run(Validator &validator, const ValidationOptions &options,
           function_ref<void()> beginCheck);
  /// The version that check number `check` is for. Both count from 1.
  size_t getVersionOf(size_t check) const;
  /// Makes the verdict unknown, and blames version number `version`.
  void giveUp(size_t version, StringRef reason);
};

/// Collects the jobs. Prints an error for input that gives none.
class JobList {
public:
  /// Takes only the function `only`, unless that is empty.
  explicit JobList(StringRef only) : only(only) {}

  void addPair(OwningOpRef<ModuleOp> before, const Source &beforeSource,
               OwningOpRef<ModuleOp> after, const Source &afterSource);
  void addPipeline(OwningOpRef<ModuleOp> input, Source source,
                   ArrayRef<PipelineStep> steps);

  std::vector<Job> jobs;
  bool hadError = false;

private:
  using Functions =
      llvm::MapVector<std::string, Operation *, llvm::StringMap<unsigned>>;

  Functions findFunctions(ModuleOp module) const;
  bool mayDiscard(Operation *function) const;
  /// Gives the steps to the last version of each of `changed`.
  void addSteps(std::vector<ScriptStep> steps, ArrayRef<Job *> changed);

  std::string only;
  std::vector<OwningOpRef<ModuleOp>> modules;
};

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_JOBS_H
