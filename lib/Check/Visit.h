//===- Visit.h - One time that an op runs -----------------------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_VISIT_H
#define KERF_LIB_CHECK_VISIT_H

#include "Scope.h"

namespace mlir::kerf::check {

/// The forms of IndexAnalysis describe some arbitrary time that an op runs. A
/// Visit translates them to another time in the same run of the function, at
/// iterations that are ours to choose. Values that it cannot read may differ
/// between the two if they are defined in one of those loops.
class Visit {
public:
  /// Starts at the same time as `outer`, or else at the arbitrary one.
  explicit Visit(IndexAnalysis &indices, Visit *outer = nullptr);
  Visit(const Visit &) = delete;

  /// Enters each scope in turn, at any iteration.
  void enter(ArrayRef<const Scope *> path);
  /// Enters the loop that `earlier` entered first, at a later trip of its
  /// variable number `position` and at any trip of the others.
  void enterAfter(const Scope &scope, const Visit &earlier, unsigned position);

  template <typename T>
  auto operator()(const T &form) {
    return substitution(form);
  }

  /// What the choices must meet, for the visit to happen.
  const Condition &getReach() const { return reach; }
  /// Whether it does happen if they meet that.
  bool isExact() const { return exact; }
  /// Whether that also takes the calls in the chosen loops to return.
  bool passesCalls() const { return hasCalls; }
  ArrayRef<const Atom *> getChoices() const { return choices; }

private:
  void enter(const Scope &scope, function_ref<SymInt(unsigned)> getFirstTrip);
  SymInt translate(const Atom *symbol);

  IndexAnalysis &indices;
  Visit *outer;
  Operation *outermostLoop = nullptr;
  Substitution substitution;
  Condition reach;
  bool exact = true;
  bool hasCalls = false;
  SmallVector<const Atom *, 4> choices;
  /// The trip, from 0, of each variable entered.
  Shape trips;
};

/// Ordered from best to worst.
enum class Verdict : uint8_t { Safe, Unproved, Wrong };

/// Calls `attempt` on the arbitrary visit of `scope`. While that leaves the
/// question open, calls it on visits that choose the iterations of the loops
/// around `scope`: first of all of them, then of fewer, and of loops with calls
/// last.
Verdict searchVisits(const Scope &scope, IndexAnalysis &indices,
                     function_ref<Verdict(Visit &)> attempt);

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_VISIT_H
