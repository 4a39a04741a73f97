//===- Peak.h - The buffers of a function, and their peak -------*- C++ -*-===//

#ifndef KERF_LIB_COST_PEAK_H
#define KERF_LIB_COST_PEAK_H

#include "../Buffers/Lifetimes.h"
#include "Bufferized.h"
#include "Counter.h"

namespace mlir::kerf::cost {

/// Sets the buffers of `function` and the place of their peak, and returns the
/// peak. `tally` has the allocations of `body`.
Amount findBuffers(Region &body, const Tally &tally,
                   const Bufferized &bufferized, Callees &callees,
                   FunctionCost &function);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_PEAK_H
