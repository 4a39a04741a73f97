//===- Jobs.h - The versions of each function to compare --------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_JOBS_H
#define KERF_TOOLS_TV_JOBS_H

#include "Interpreter/Excerpt.h"
#include "Scripts.h"
#include "Validate/Functions.h"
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
  /// If `path` holds dumps: how many of them lead up to this version.
  std::optional<unsigned> numDumps;
};

/// A function after one step of a transform script.
struct Step {
  Operation *function;
  std::string name;
  /// Against the step before.
  Validation result = {};
};

/// The dump of a pass.
struct DumpPlace {
  /// The file and line. Empty if there is no dump.
  std::string text;
  /// Orders the passes, whichever function they came to first.
  std::pair<unsigned, unsigned> turn;
};

struct Version {
  Operation *function;
  Source source;
  /// The pass that made it, if any.
  std::string pass;
  /// How that pass came to it, if it ran a script.
  std::vector<Step> steps = {};
  DumpPlace dump = {};
  /// With a dump: the version before, beside the callees that it had when the
  /// pass began.
  Operation *original = nullptr;
};

/// One function, whose every version must refine the one before.
struct Job {
  std::string name;
  std::vector<Version> versions;
  /// Why there is no version after the last one, and the pass to blame.
  std::string failure, failingPass;
  DumpPlace failingDump;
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
  /// Adds to what a proof rests on.
  void assume(const Twine &assumption);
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

  /// Whether the function `name` was asked for.
  bool takes(StringRef name) const;
  /// Whether a pass may remove `function` without a verdict.
  bool mayDiscard(Operation *function) const;
  /// Removes the jobs that such a pass has left nothing to compare.
  void dropDiscarded();
  /// Returns its function, which then lives as long as the list.
  Operation *keep(interpreter::Excerpt excerpt);

  std::vector<Job> jobs;
  bool hadError = false;
  /// Whether the steps of a transform script get verdicts of their own.
  bool splitsScripts = true;

private:
  validate::Functions findFunctions(ModuleOp module) const;
  /// Gives the steps to the last version of each of `changed`.
  void addSteps(std::vector<ScriptStep> steps, ArrayRef<Job *> changed);

  std::string only;
  std::vector<OwningOpRef<ModuleOp>> modules;
  std::vector<interpreter::Excerpt> excerpts;
};

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_JOBS_H
