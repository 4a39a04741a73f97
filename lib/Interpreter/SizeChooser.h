//===- SizeChooser.h - Random sizes that often suit a function --*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_SIZECHOOSER_H
#define KERF_LIB_INTERPRETER_SIZECHOOSER_H

#include "SizeHints.h"
#include "Storage.h"

namespace mlir::kerf::interpreter {

/// SplitMix64. The standard distributions differ between C++ libraries, and the
/// standard engines cost more to seed than a small run takes.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  /// A number in `[low, high]`.
  int64_t between(int64_t low, int64_t high) {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return low + static_cast<int64_t>(bits % (uint64_t(high - low) + 1));
  }

  bool oneIn(int64_t count) { return between(1, count) == 1; }

private:
  uint64_t state;
};

/// Chooses the sizes and `index` values of one input. Some inputs ignore the
/// hints, since a function may be defined where they say it is not.
class SizeChooser {
public:
  SizeChooser(ArrayRef<BlockArgument> arguments, const SizeHints &hints,
              Random &random, int64_t maxSize);

  Shape chooseShape(BlockArgument argument);
  int64_t chooseIndex(BlockArgument argument);
  /// A small position that nothing is known about.
  int64_t chooseFreeIndex();

private:
  void redraw(ArrayRef<BlockArgument> arguments);
  std::optional<int64_t> getValue(SizeHints::Term term) const;
  void solve(const SizeHints::Sum &sum);
  bool isInBounds(const SizeHints::Fit &fit) const;
  int64_t choosePositiveSize();
  std::optional<int64_t> pickConstant();
  int64_t chooseFreeSize();
  int64_t chooseSize(unsigned number);
  Shape chooseUnranked(BlockArgument argument);

  const SizeHints &hints;
  Random &random;
  int64_t maxSize;
  bool followsHints, sharesSizes, hasEdgeCases;
  /// The size of most dimensions, if `sharesSizes`.
  int64_t common = 0;
  /// By group.
  SmallVector<std::optional<int64_t>> chosen;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_SIZECHOOSER_H
