//===- Proof.h - The state of one attempt at a proof ------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_PROVE_PROOF_H
#define KERF_LIB_VALIDATE_PROVE_PROOF_H

#include "Validate/Buffers/CutPoints.h"
#include "Validate/Prove/Failures.h"
#include "Validate/Prove/Matcher.h"
#include "Validate/Smt/Sample.h"
#include "Validate/Smt/Solver.h"
#include "kerf/Interpreter/Interpreter.h"

namespace mlir::kerf::validate {

enum class Strategy {
  /// Loops are related by induction.
  Induction,
  /// The same, having first found which ops of the original are equal.
  Thorough,
  /// Loops are put in closed form, and reductions are folds.
  Summaries,
  /// Loops are unrolled, in full or up to a bound.
  Unrolling,
};

struct ProofOptions {
  SolverOptions solver;
  Clock::time_point deadline;
  /// For a loop whose trips are not constant.
  unsigned unrolledTrips = 0;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
  bool normalize = true;
  bool reassociatesFloats = false;
  /// See `CutPoints`.
  bool cutsAtOps = false;
};

class Proof {
public:
  Proof(Solver &solver, Strategy strategy, const ProofOptions &options);

  /// Whether `goal` follows from the facts. False also if that is not known.
  bool prove(Term goal);
  /// Like `prove`, for a guess that mostly fails and is worth little effort.
  bool proveCheaply(Term goal);
  /// Like `prove`, for a goal whose failure is that of the whole proof.
  bool conclude(Term goal);
  Answer check(Term formula, Model *model = nullptr);

  /// Proves that `after` refines `before`, so that it may go on as `before`: no
  /// op does worse on a better operand.
  bool proveReplacement(Term context, const SymbolicValue &before,
                        const SymbolicValue &after);
  /// Whether `after` specifies only elements that `before` does.
  bool specifiesNoMore(Term context, const SymbolicValue &before,
                       const SymbolicValue &after);

  /// Adds something that the rewritten function must satisfy at `op`. Unless
  /// that is a fact, what `spellOut` gives is proved in its place.
  void require(Term obligation, Operation *op,
               std::function<Term()> spellOut = {});
  /// Adds that `op` must hand over no invalid view. No run shows a breach of
  /// that, so it is looked at last.
  void requireValidHandOver(Term obligation, Operation *op);
  size_t getNumObligations() const { return obligations.size(); }
  /// Concludes and removes the obligations from number `first` on.
  bool discharge(size_t first);

  /// Gives a symbol that is already in use its meaning, or takes that away.
  void define(Symbol &symbol, std::function<Term(ArrayRef<Term>)> definition);

  /// Notes why the proof may fail, unless an earlier cause is known.
  void noteObstacle(Operation *op, const Twine &message);
  /// Bounds the size of unrolled and inlined code.
  void countOp();

  /// What a failed guess must undo.
  struct Checkpoint {
    Term facts;
    size_t obligations, matches;
    std::string obstacle;
  };
  Checkpoint getCheckpoint() const;
  void rollBack(const Checkpoint &checkpoint);

  const Strategy strategy;
  ProofOptions options;
  Terms terms;
  Values values;
  Signatures signatures;
  Matcher matcher;
  Failures failures;
  CutPoints cuts;

  /// That the original is defined, as far as may be assumed here.
  Term facts;
  /// The unspecified elements by which the original takes decisions, and when.
  DenseMap<const void *, Term> decisions;
  /// Whether fast-math flags count. If the rewritten function has none, the
  /// original may give the exact results.
  bool keepsLeeway = true;
  /// Whether `unrolledTrips` cut a loop short, and whether there is any loop.
  bool bounded = false, hasLoops = false;
  /// How often a loop of the original has been encoded for induction.
  size_t numLoops = 0;
  /// Whether a loop of the original is taken to end.
  bool assumesEnd = false;
  /// Whether the current op is in a loop that is put in closed form.
  bool isInSummary = false;
  bool solverGaveUp = false;

  std::string obstacle;
  /// Satisfied by what breaks the last goal that could not be concluded.
  Term counterexamples;

private:
  struct Obligation {
    Term goal;
    Operation *op = nullptr;
    std::function<Term()> spellOut;
    bool isHandOver = false;
  };

  Solver &solver;
  SmallVector<Sample> samples;
  DenseMap<const TermNode *, bool> verdicts;
  std::vector<Obligation> obligations;
  int64_t numOps = 0;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_PROOF_H
