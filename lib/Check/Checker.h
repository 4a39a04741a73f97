//===- Checker.h - What the checks share ------------------------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_CHECKER_H
#define KERF_LIB_CHECK_CHECKER_H

#include "Witness.h"
#include "kerf/Check/Check.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::check {

class Checker {
public:
  Checker(Operation *root, const CheckOptions &options)
      : options(options), scopes(root, indices) {}

  /// Whether `fault` holds at `op`: never, or at some iteration of each run
  /// that reaches `op` with `premise` true. In the second case calls `report`.
  /// Unless the checker is strict, Unproved may stand for Safe.
  Verdict judge(Operation *op, const Condition &fault,
                function_ref<void(Witness &)> report,
                const Condition &premise = Condition());

  /// Looks only for a witness, of a `goal` that `visit` has already translated.
  Verdict judgeVisit(Visit &visit, const Condition &given,
                     ArrayRef<const Atom *> choices, const Condition &goal,
                     function_ref<void(Witness &)> report);

  /// Only warns if a call might end the run before the iteration of `witness`.
  Diagnostic &emitError(Witness &witness, Operation *op, const Twine &problem,
                        const Twine &details);
  Diagnostic &emitWarning(Witness &witness, Operation *op, const Twine &problem,
                          const Twine &details);

  /// Notes what one check found out about `op`. If that is Unproved, `doubt`
  /// says in strict mode what was not proved.
  void record(Operation *op, Verdict verdict, const Twine &doubt);

  /// The verdict on a slice or access after all checks, in strict mode. Lists
  /// it if it is not proved safe.
  Verdict conclude(Operation *op);

  const CheckOptions &options;
  IndexAnalysis indices{IndexAnalysis::Extras{true, true}};
  Scopes scopes;
  /// In strict mode, the ops about which a question stayed open.
  DenseSet<Operation *> undecided;
  CheckSummary summary;
  /// Held back until the end, in the order in which they were found.
  std::deque<Diagnostic> diagnostics;

private:
  struct Finding {
    Verdict verdict;
    std::string doubt;
  };
  /// The worst finding for each op that is not proved safe.
  DenseMap<Operation *, Finding> findings;
  /// The ops whose errors became warnings.
  DenseSet<Operation *> suspects;
};

/// Bounds, sizes, strides and encoding of a slice op.
void checkSlice(Checker &checker, SliceOp slice);
void checkSubView(Checker &checker, memref::SubViewOp subView);
/// Whether `op` is an element access or a vector transfer.
bool isAccess(Operation *op);
/// The bounds of such an op.
void checkAccess(Checker &checker, Operation *op);
/// Whether `op` is a cast, pad, concat or copy, or makes a tensor or buffer.
bool hasShapeCheck(Operation *op);
/// The sizes of such an op. Ignores others.
void checkShape(Checker &checker, Operation *op);
/// Whether the dynamic operands of `op` agree on the sizes of its loops.
void checkTiles(Checker &checker, linalg::LinalgOp op);
/// Races on the shared outputs of `forall`.
void checkRaces(Checker &checker, scf::ForallOp forall);
/// Elements of a `tensor.empty` that `loop` leaves unwritten.
void checkCoverage(Checker &checker, LoopLikeOpInterface loop);

/// Ends strict mode: counts the ops in `root`, and names those not proved safe.
void reportTotals(Checker &checker, Operation *root);

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_CHECKER_H
