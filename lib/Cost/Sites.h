//===- Sites.h - The ops that cost bytes ------------------------*- C++ -*-===//

#ifndef KERF_LIB_COST_SITES_H
#define KERF_LIB_COST_SITES_H

#include "kerf/Cost/Cost.h"

namespace mlir::kerf::cost {

/// The kinds of `CostItem`, in their order, and then all reads and writes.
enum class Measure : uint8_t {
  Allocation,
  Copy,
  Fill,
  Transpose,
  Broadcast,
  Traffic
};

/// One execution of an op costs the bytes of `buffer`, or of one element.
struct Site {
  Measure measure;
  Value buffer;
  bool isOneElement = false;
};

using SiteFinder = SmallVector<Site, 2> (*)(Operation *);

SmallVector<Site, 2> findAllocationsAndCopies(Operation *op);
/// Fills, transposes, broadcasts and traffic.
SmallVector<Site, 2> findOtherWork(Operation *op);

/// The part of its buffer that `view` is, if that is ranked.
std::optional<CostBox> findBox(Value view);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_SITES_H
