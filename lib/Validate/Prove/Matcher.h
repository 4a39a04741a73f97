//===- Matcher.h - Pair the uninterpreted ops of two functions --*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_PROVE_MATCHER_H
#define KERF_LIB_VALIDATE_PROVE_MATCHER_H

#include "Validate/Encode/Encoder.h"

namespace mlir::kerf::validate {

/// An uninterpreted op with its operands.
struct Application {
  explicit Application(Operation *op) : op(op) {}

  Operation *op;
  /// Only applications with the same signature can match.
  const void *signature = nullptr;
  /// The first is the world, if the op has effects.
  SymbolicValues operands;
  /// When this holds, the results are poison whatever the operands are.
  Term poison;
  /// The signature of the regions, if they count, and what they capture.
  const void *regions = nullptr;
  SmallVector<std::pair<Value, SymbolicValue>, 0> captured;

  /// A token for the op's outcome. Its results are functions of this.
  Term handle;
  /// Whether the rewritten function is expected to have no more of it.
  bool taken = false;
  /// Whether the handle also stands for an op on better defined operands, which
  /// it can do for one such op only.
  bool lent = false;
};

/// Ops are paired by what they compute, so they may be moved, merged or erased.
class Matcher {
public:
  explicit Matcher(Proof &proof) : proof(proof) {}

  /// The handle of an earlier application of the original that `application`
  /// provably equals or refines, or else a fresh one.
  Term findHandle(Encoder &encoder, Application application);

  /// Whether the results of `handle` were first said to be dense, since results
  /// that refine those of the original go on as those.
  bool shareDensity(Term handle, bool dense) {
    return densities.try_emplace(handle.get(), dense).first->second;
  }

  /// Whether two applications of the original might be equal though they are
  /// written differently, which only a thorough attempt looks into.
  bool hasLookalikes() const { return lookalikes; }

  /// The names of the original's uninterpreted ops, sorted.
  std::vector<std::string> getOpNames() const;

  size_t getCheckpoint() const { return undoLog.size(); }
  void rollBack(size_t checkpoint);

private:
  enum class Agreement { None, Refines, Exact };

  const void *getKey(const Application &application, Term context) const;
  void remember(const void *key, Term handle, Application *original);
  void change(bool &flag);
  Agreement compare(Encoder &encoder, const Application &earlier,
                    const Application &later, Term context);
  Term search(Encoder &encoder, const Application &application, Term context);
  Term record(Encoder &encoder, Application application, const void *key);

  Proof &proof;
  std::deque<Application> originals;
  DenseMap<const void *, SmallVector<Application *>> bySignature;
  DenseMap<const void *, std::pair<Term, Application *>> byKey;
  DenseMap<const TermNode *, bool> densities;
  std::vector<std::function<void()>> undoLog;
  unsigned misses = 0;
  bool lookalikes = false;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_MATCHER_H
