//===- Lifetimes.h - When each memref is in use -----------------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERS_LIFETIMES_H
#define KERF_LIB_BUFFERS_LIFETIMES_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::kerf {

/// Places in a walk of a function, inclusive at both ends.
struct Interval {
  unsigned first = ~0U, last = 0;

  bool empty() const { return first > last; }
  bool contains(Interval other) const {
    return first <= other.first && other.last <= last;
  }
  void join(Interval other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
};

/// What becomes of a buffer, under all of its names.
struct Lifetime {
  /// From its first use to its last. A use in a loop that the buffer is older
  /// than lasts for the whole loop.
  Interval interval;
  /// The loop in whose next iteration it is still in use, if any.
  Operation *carrier = nullptr;
  /// The ops that free it and nothing else.
  SmallVector<Operation *, 1> frees;
  /// The operands by which the function may return it.
  SmallVector<OpOperand *, 0> returns;
  /// Why it may be in use at other times, apart from those: a phrase that is to
  /// be followed by the name of `culprit`.
  StringRef escape;
  Operation *culprit = nullptr;
};

/// What the functions in an op do with the memrefs that they are given.
class Callees {
public:
  /// Nothing outside `root` is read, since another thread may be changing it.
  explicit Callees(Operation *root) : root(root) {}

  /// The results of `call` that may be views of `operand`. Nothing if the
  /// callee may keep or free it.
  std::optional<SmallVector<Value>> getAliases(CallOpInterface call,
                                               OpOperand &operand);
  /// Null if it is not known, or not in the root.
  Operation *resolve(CallOpInterface call);
  /// Must be called when the arguments of `function` change.
  void forget(Operation *function) { summaries.erase(function); }

private:
  using Summary = std::optional<SmallVector<unsigned, 1>>;
  void summarize(Operation *function);

  Operation *root;
  SymbolTableCollection symbols;
  DenseMap<Operation *, SmallVector<Summary>> summaries;
  unsigned depth = 0;
};

/// Valid until the control flow of the body changes. Ops may be erased.
class Lifetimes {
public:
  struct Precision {
    /// A use in one region of a branch does not last for the others.
    bool splitsBranches = false;
    /// A loop that only swaps its iter_args a known number of times is known to
    /// give each initial value as one result.
    bool countsSwaps = false;
    /// What an `scf.for` passes on counts as the buffer of its own iteration
    /// alone. This is too short a life to plan with.
    bool ignoresNextIteration = false;
  };

  Lifetimes(Region &body, Callees &callees);

  /// `buffer` is an argument of the body, or a result that names new memory.
  Lifetime get(Value buffer, Precision precision);
  Interval getInterval(Operation *op) const { return intervals.at(op); }
  unsigned getNumPlaces() const { return numPlaces; }

private:
  class Tracer;

  Region &body;
  Callees &callees;
  DenseMap<Operation *, Interval> intervals;
  unsigned numPlaces = 0;
  /// Uses that may still be visited of values that stand for several buffers.
  int64_t sharedUsesLeft;
};

/// Whether `op` runs at most one of its regions, once, and then goes on.
bool isBranch(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_LIFETIMES_H
