//===- Jobs.h - The versions of each function to compare --------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_JOBS_H
#define KERF_TOOLS_TV_JOBS_H

#include "Pipeline.h"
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

struct Version {
  Operation *function;
  Source source;
  /// The pass that made it, if any.
  std::string pass;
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

  /// Calls `beginStep` before it looks at each version but the first.
  void run(Validator &validator, const ValidationOptions &options,
           function_ref<void()> beginStep);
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

  std::string only;
  std::vector<OwningOpRef<ModuleOp>> modules;
};

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_JOBS_H
