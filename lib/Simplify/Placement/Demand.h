//===- Demand.h - What of a producer's result is looked at ------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_PLACEMENT_DEMAND_H
#define KERF_LIB_SIMPLIFY_PLACEMENT_DEMAND_H

#include "../Window.h"

namespace mlir::kerf {

/// The box of a producer's result that its users, all slices, look at.
struct Demand {
  /// None unless the box is smaller than the result, and can be built.
  static std::optional<Demand> get(Operation *producer, RuleContext &ctx);

  /// Builds before the place where the narrower producer will be.
  IndexBuilder getBuilder(RuleContext &ctx) const;

  /// Moves the producer to that place, calls `narrow` for a tensor of `rank`
  /// that holds just the box, and points the slices at that. It adds
  /// `numSlices` ops.
  LogicalResult rewrite(RuleContext &ctx, int64_t numSlices, size_t rank,
                        function_ref<Value(IndexBuilder &)> narrow);

  Operation *producer;
  SmallVector<Access, 2> reads;
  Box box;
  SmallVector<int64_t, 4> staticSizes;
  Facts facts;
  Operation *anchor;
  /// Whether the box is that of the only read, and not a valid one around all.
  bool isExact;
};

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_PLACEMENT_DEMAND_H
