//===- LifeStates.h - Which buffers are alive, in any run -------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_LIFESTATES_H
#define KERF_LIB_VALIDATE_BUFFERS_LIFESTATES_H

#include "mlir/IR/ValueRange.h"

#include <map>
#include <set>

namespace mlir::kerf::validate {

inline bool isFlag(Value value) { return value.getType().isInteger(1); }

/// What matters to deallocation at one point of a run.
struct LifeState {
  /// A foreign buffer is an argument, a global or that of a tensor.
  enum class Life { OnHeap, OnStack, Foreign, Freed };

  /// For a memref or an address, the number of its buffer. For a flag, 0 or 1.
  /// None if that is not known.
  std::optional<int> get(Value value) const;
  void set(Value value, std::optional<int> held);
  int addBuffer(Life life);
  /// Drops the buffers that no value is in, and numbers the rest in order.
  void normalize();

  bool operator<(const LifeState &other) const {
    return std::tie(values, lives) < std::tie(other.values, other.lives);
  }

  std::map<const void *, int> values;
  std::vector<Life> lives;
};

/// The states that runs may have at one point.
class LifeStates {
public:
  size_t size() const { return states.size(); }
  bool empty() const { return states.empty(); }

  void add(LifeState state);
  /// Returns those that are new.
  LifeStates add(const LifeStates &more);
  void change(function_ref<void(LifeState &)> update);

  /// The states in which `flag` may be `value`, now knowing that it is.
  LifeStates assume(Value flag, bool value) const;
  /// Splits the states that do not know `flag`.
  void decide(Value flag);
  /// Sets each of `to` to its counterpart in `from`, all at once.
  void pass(ValueRange from, ValueRange to);
  void forget(ValueRange values);

private:
  std::set<LifeState> states;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_LIFESTATES_H
