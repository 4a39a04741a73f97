//===- Attempt.h - Try one strategy on a pair of functions ------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_PROVE_ATTEMPT_H
#define KERF_LIB_VALIDATE_PROVE_ATTEMPT_H

#include "Validate/Prove/Proof.h"

#include <map>

namespace mlir::kerf::validate {

/// What a model says about one argument.
struct ArgumentSketch {
  SmallVector<int64_t> shape;
  /// The integer elements that matter, by position.
  std::map<SmallVector<int64_t>, int64_t> elements;

  bool operator==(const ArgumentSketch &other) const {
    return shape == other.shape && elements == other.elements;
  }
};
using InputSketch = SmallVector<ArgumentSketch, 0>;

/// What may break a proof.
struct Suspicion {
  InputSketch input;
  /// For each result, the element to look at.
  SmallVector<SmallVector<int64_t>, 1> positions;

  bool operator==(const Suspicion &other) const {
    return input == other.input && positions == other.positions;
  }
};

/// Both functions have one region, and the same arguments.
class Attempt {
public:
  Attempt(Solver &solver, Strategy strategy, const ProofOptions &options,
          Operation *before, Operation *after);

  /// Whether `after` refines `before`: up to a bound, if `getProof().bounded`.
  bool prove();
  /// Encodes only `before`, for when the two are the same.
  void encodeOriginal();

  /// Once `before` is encoded: whether some input gives it an effect or a
  /// specified result element.
  Answer findBehavior();

  /// After a failed proof: a small input that may break it.
  std::optional<Suspicion> findInput();

  /// After a failed proof: what stopped it.
  std::string explain() const;

  /// After a proof: what it rests on.
  std::vector<std::string> getAssumptions() const;

  /// After `prove`: the static sizes and encodings that were lost.
  std::vector<std::string> findTypeLosses();

  const Proof &getProof() const { return proof; }

private:
  Term isSmall(int64_t bound);
  Suspicion readInput(const Model &model);

  Proof proof;
  Region &before, &after;
  Encoder original, rewritten;
  SymbolicValues arguments;
  Term firstWorld;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_ATTEMPT_H
