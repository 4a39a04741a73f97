//===- Failures.cpp - Ops that may fail at one position -------------------===//

#include "Validate/Prove/Failures.h"

namespace mlir::kerf::validate {

static constexpr size_t maxVisitedPositions = 16;

Term Failure::at(ArrayRef<Term> position) const {
  Term inside = anywhere->terms->boolean(true);
  for (auto [index, extent] : llvm::zip_equal(position, extents))
    inside &= isBelow(index, extent);
  return inside.isFalse() ? inside : inside & fails(position);
}

void Failure::visit(ArrayRef<Term> position) {
  if (visited.size() < maxVisitedPositions &&
      !llvm::is_contained(visited, position))
    visited.emplace_back(position);
}

Failure &Failures::get(ArrayRef<Term> extents, Key key,
                       std::function<Term(ArrayRef<Term>)> fails) {
  key.add(extents);
  Failure *&found = byKey[values.terms.intern(key)];
  if (found && values.terms.normalizes)
    return *found;
  found = &failures.emplace_back();
  found->extents = TermList(extents);
  found->fails = std::move(fails);
  found->anywhere = values.terms.fresh("fails", Sort::Bool);
  found->visit(values.getPoint(extents));
  return *found;
}

Term Failures::getInstances() {
  Term all = values.terms.boolean(true);
  // An instance reads earlier ops, and so adds to their positions.
  for (Failure *failure : llvm::reverse(assumed))
    for (const TermList &position : llvm::to_vector<0>(failure->visited))
      all &= implies(failure->at(position), failure->anywhere);
  return all;
}

} // namespace mlir::kerf::validate
