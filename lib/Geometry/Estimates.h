//===- Estimates.h - Constant ranges and samples of SymInts -----*- C++ -*-===//
//
// Each atom gets its estimates once, from those of older atoms, so they cost
// the same at any depth. A range proves an inequality without a search, and a
// sample at which it fails shows that no search could.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_GEOMETRY_ESTIMATES_H
#define KERF_LIB_GEOMETRY_ESTIMATES_H

#include "kerf/Geometry/SymInt.h"

#include <array>
#include <cstdint>
#include <optional>

namespace mlir::kerf {

/// Inclusive bounds. The ends of int64_t stand for no bound.
struct ConstantRange {
  int64_t min = INT64_MIN, max = INT64_MAX;
};

/// One value for each symbol, within its bounds.
enum class Sample : uint8_t {
  /// Each is at its lower bound, or 0.
  Least,
  /// Those without an upper bound are large, and the others least.
  Large,
  /// The same, but those without any bound are 0.
  Roomy,
  /// Each is at its upper bound if it has one. No two need be equal.
  Last,
  /// Each is a little above its lower bound, or near 0.
  Small,
};
constexpr std::array kSamples{Sample::Least, Sample::Large, Sample::Roomy,
                              Sample::Last, Sample::Small};

/// What every atom is allocated as.
struct EstimatedAtom : Atom {
  explicit EstimatedAtom(const Atom &atom);

  ConstantRange range;
  std::array<std::optional<int64_t>, kSamples.size()> samples;
};

ConstantRange getRange(ArrayRef<Term> terms, int64_t addend);
ConstantRange getRange(SymInt value);

/// Fails on overflow, and if the sample leaves a symbol no value.
std::optional<int64_t> getSample(ArrayRef<Term> terms, int64_t addend,
                                 Sample sample);
std::optional<int64_t> getSample(SymInt value, Sample sample);

} // namespace mlir::kerf

#endif // KERF_LIB_GEOMETRY_ESTIMATES_H
