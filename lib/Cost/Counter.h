//===- Counter.h - How often each allocation and copy runs ------*- C++ -*-===//

#ifndef KERF_LIB_COST_COUNTER_H
#define KERF_LIB_COST_COUNTER_H

#include "Amount.h"
#include "Sites.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::kerf::cost {

struct Traffic {
  Amount bytes;
  Amount executions;
  /// The bytes of the execution that has most.
  Amount largest;
};

/// The traffic of each op in each measure, in the order that they first run.
using Tally = llvm::SmallMapVector<std::pair<Operation *, Measure>, Traffic, 4>;

struct Count {
  Tally tally;
  bool estimated = false;
};

/// Counts one run of the bufferized `body`, leaving out functions within it.
Count countTraffic(Region &body, SiteFinder findSites,
                   const CostOptions &options, Unknowns &unknowns);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_COUNTER_H
