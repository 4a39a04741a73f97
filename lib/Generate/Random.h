//===- Random.h - Random choices that no platform changes -------*- C++ -*-===//

#ifndef KERF_LIB_GENERATE_RANDOM_H
#define KERF_LIB_GENERATE_RANDOM_H

#include "mlir/Support/LLVM.h"

#include <cstdint>
#include <random>

namespace mlir::kerf::generate {

/// The standard fixes the output of its engines, but not of its distributions.
/// Compilers also differ on the order of operands and arguments, so no
/// expression may draw twice.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  /// A number in `[low, high]`, or `low` if there is none.
  int64_t between(int64_t low, int64_t high) {
    if (high <= low)
      return low;
    return low + static_cast<int64_t>(engine() % (high - low + 1));
  }

  /// A position in a list of `size` elements.
  size_t below(size_t size) { return engine() % size; }

  bool percent(int64_t chance) { return between(0, 99) < chance; }

  template <typename List>
  auto &among(List &list) {
    return list[below(std::size(list))];
  }

  int64_t oneOf(std::initializer_list<int64_t> values) {
    return values.begin()[below(values.size())];
  }

  /// One of `choices`, each as likely as its `weight` member says.
  template <typename Choice, size_t Size>
  const Choice &weighted(const Choice (&choices)[Size]) {
    int64_t total = 0;
    for (const Choice &choice : choices)
      total += choice.weight;
    int64_t rest = between(0, total - 1);
    const Choice *chosen = choices;
    for (; rest >= chosen->weight; ++chosen)
      rest -= chosen->weight;
    return *chosen;
  }

private:
  std::mt19937_64 engine;
};

} // namespace mlir::kerf::generate

#endif // KERF_LIB_GENERATE_RANDOM_H
