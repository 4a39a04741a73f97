//===- Experiment.h - Judge the validator on mutants ------------*- C++ -*-===//
//
// The solver alone judges each mutant, and the interpreter looks for a
// difference. So does compiled code, which shares none of their assumptions.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_TOOLS_KERF_MUTATE_EXPERIMENT_H
#define KERF_TOOLS_KERF_MUTATE_EXPERIMENT_H

#include "CompiledJudge.h"
#include "kerf/Validate/Validator.h"

#include <map>
#include <random>

namespace mlir::kerf::mutate {

struct ExperimentOptions {
  bool (*mutate)(Operation *, std::mt19937_64 &) = nullptr;
  /// For each function, and for each mutant.
  unsigned mutants = 0, inputs = 0;
  uint64_t seed = 0;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
  /// Whether to count how many wrong mutants are refuted, and to test the
  /// checker's errors.
  bool scoresDetection = false;
};

class Experiment {
public:
  Experiment(const ExperimentOptions &options, raw_ostream &os);

  /// Judges mutants of `rewritten`, if that is proved to refine `original`.
  void run(func::FuncOp original, func::FuncOp rewritten);
  void printSummary(bool compiled) const;
  bool hasFoundFault() const { return falseProofs + falseErrors != 0; }

  /// For the context of the functions, if they are to be compiled.
  execute::Compiler *compiler = nullptr;

private:
  using Inputs = std::vector<SmallVector<RuntimeValue>>;

  /// What runs of two functions show.
  struct Evidence {
    std::string difference;
    bool refines = false;
    std::vector<DefinedRun> runs;
  };

  Inputs drawInputs(func::FuncOp function, unsigned count) const;
  Evidence interpret(func::FuncOp before, func::FuncOp after) const;
  /// What the runs show that `verdict` rules out, if anything.
  std::string findContradiction(func::FuncOp before, func::FuncOp after,
                                Verdict verdict);
  Verdict judge(func::FuncOp before, func::FuncOp after);
  void scoreDetection(func::FuncOp original, func::FuncOp mutant,
                      Verdict verdict);
  void show(const Twine &heading, func::FuncOp before, func::FuncOp after);

  ExperimentOptions options;
  raw_ostream &os;
  std::mt19937_64 random;
  Validator validator;
  ValidationOptions solverOnly;
  RunOptions limits;
  std::map<Verdict, unsigned> verdicts;
  unsigned rewrites = 0, mutants = 0, compared = 0, executed = 0;
  unsigned differing = 0, refuted = 0, errors = 0;
  unsigned falseProofs = 0, falseErrors = 0;
};

} // namespace mlir::kerf::mutate

#endif // KERF_TOOLS_KERF_MUTATE_EXPERIMENT_H
