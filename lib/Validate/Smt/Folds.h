//===- Folds.h - A step that is repeated any number of times ----*- C++ -*-===//
//
// A fold starts from a value, and applies its step for each index from 0 up to
// its count. The solver sees it as uninterpreted, with lemmas that compare two
// steps at one index. So no proof takes longer for a greater count.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_SMT_FOLDS_H
#define KERF_LIB_VALIDATE_SMT_FOLDS_H

#include "Validate/Smt/Term.h"

namespace mlir::kerf::validate {

/// A term of kind `Fold`.
class Fold {
public:
  explicit Fold(Term term) : term(term) {}

  /// Binds the variables `index` and `partial` in `step`. Folds that differ
  /// only in those are the same term.
  static Term get(Term count, Term init, Term step, Term index, Term partial);

  Term getCount() const { return term->operands[0]; }
  Term getInit() const { return term->operands[1]; }
  /// Has the bound variables in it, so it only serves to tell folds apart.
  Term getStep() const { return term->operands[2]; }
  /// What holds the init and each partial result.
  const Interval &getRange() const { return term->operands[4]->range; }
  /// What the step makes of `partial` at `index`.
  Term stepAt(Term index, Term partial) const;
  /// The same, but `partial` itself past the count.
  Term guardedStepAt(Term index, Term partial) const;

  Term term;
};

/// A variable that is to be bound or replaced. It makes no term younger.
Term getVariable(Terms &terms, StringRef name, Sort sort, Interval range = {});

/// The folds in `roots`, but for those in the step of another.
SmallVector<Fold> findFolds(ArrayRef<Term> roots);

/// Truths about the folds in `formula`.
std::vector<Term> getFoldLemmas(Term formula);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_FOLDS_H
