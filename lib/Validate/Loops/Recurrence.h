//===- Recurrence.h - What a loop does to one element -----------*- C++ -*-===//
//
// Each closed form is guessed from the look of a term, and then proved for any
// trip.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_LOOPS_RECURRENCE_H
#define KERF_LIB_VALIDATE_LOOPS_RECURRENCE_H

#include "Validate/Loops/Loops.h"

namespace mlir::kerf::validate {

/// Counts the trips along one axis of a loop, from 0.
struct Counter {
  Counter(Terms &terms, const Iterations::Axis &axis);

  Term getVariable() const { return axis.lower + axis.step * trip; }
  /// Whether the loop makes trip `number`, if its step is positive.
  Term makes(Term number) const;
  Term getCount() const { return ceilDiv(axis.upper - axis.lower, axis.step); }

  Iterations::Axis axis;
  /// A variable for any trip.
  Term trip;
};

/// An element of a carried value, in any trip of a loop.
struct ElementInLoop {
  /// A term without any of the counters that `counter` equals whenever
  /// `changes` holds, or null. Its form is taken from `changes`.
  Term findOwner(const Counter &counter, Term changes) const;

  /// What is left of `partial` if each trip of the one counter makes `next` of
  /// it.
  struct Solution {
    Term last;
    /// Before the counter's trip. Null if that is not known.
    Term soFar;
  };
  Solution solve(Term next, Term partial) const;

  Proof &proof;
  ArrayRef<Counter> counters;
  /// Variables for where the element is.
  TermList position;
  /// That the trip is made, and the position is inside the value.
  Term context;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_LOOPS_RECURRENCE_H
