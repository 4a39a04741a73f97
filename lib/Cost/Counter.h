//===- Counter.h - How often each allocation and copy runs ------*- C++ -*-===//

#ifndef KERF_LIB_COST_COUNTER_H
#define KERF_LIB_COST_COUNTER_H

#include "Amount.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::kerf::cost {

struct Traffic {
  CostItem::Kind kind = CostItem::Kind::Allocation;
  Amount bytes;
  Amount executions;
};

/// The traffic of each allocation and copy, in the order that they first run.
using Tally = llvm::SmallMapVector<Operation *, Traffic, 4>;

struct Count {
  Tally tally;
  bool estimated = false;
};

/// Counts one run of the bufferized `body`, leaving out functions within it.
Count countTraffic(Region &body, const CostOptions &options,
                   Unknowns &unknowns);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_COUNTER_H
