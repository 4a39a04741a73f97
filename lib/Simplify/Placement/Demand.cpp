//===- Demand.cpp - What of a producer's result is looked at --------------===//

#include "Demand.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

/// Cuts each static dimension of `hull` to the dynamic size of `read`, clamped
/// so that it stays in bounds. The result is dynamic, and so is not cut again.
static void cutToDynamicSizes(Box &hull, BoxRef read) {
  for (auto [span, wanted] : llvm::zip_equal(hull, read))
    if (span.size.isConstant() && !wanted.size.isConstant() &&
        wanted.offset == span.offset && wanted.stride == 1)
      span.size = maxOf({0, minOf({wanted.size, span.size})});
}

/// Whether each entry of the slice `read` is a constant or available at `op`.
static bool isKnownAt(Operation *read, Operation *op, RuleContext &ctx) {
  return llvm::all_of(read->getOperands().drop_front(), [&](Value entry) {
    return ctx.order.isAvailable(entry, op) ||
           ctx.indices.getValue(entry).isConstant();
  });
}

static std::optional<Demand> getDemand(Operation *producer, bool isExact,
                                       RuleContext &ctx) {
  Value result = producer->getResult(0);
  Demand demand{producer, {}, {}, {}, {}, producer, isExact};
  for (Operation *user : result.getUsers())
    demand.reads.push_back(*Access::get(user, ctx.indices));
  Shape shape = ctx.indices.getShape(result);
  const Access &read = demand.reads.front();
  if (isExact) {
    demand.box = read.box;
    demand.staticSizes =
        llvm::to_vector(SliceOp::get(read.op).getStaticSizes());
    read.assumeValid(ctx.indices, demand.facts);
  } else {
    // A read that is out of bounds must not make the others invalid.
    demand.box = getBoundedHull(
        llvm::map_to_vector(
            demand.reads, [](const Access &each) { return BoxRef(each.box); }),
        shape);
    if (demand.reads.size() == 1)
      cutToDynamicSizes(demand.box, read.box);
    demand.staticSizes = toStaticShape(getSizes(demand.box));
  }
  if (!hasDistinctPositions(demand.box, demand.facts) ||
      // Where invalid accesses are poison, its operands may become so.
      (mayTrap(producer) && isInBounds(demand.box, shape) != Truth::Yes) ||
      // A static size of 0 may not bufferize.
      isEmpty(demand.box) == Truth::Yes ||
      llvm::all_of_zip(demand.box, shape, [&](Span span, SymInt extent) {
        return demand.facts.provesAtMost(extent, span.size);
      }))
    return std::nullopt;
  // A size that is computed again might not be seen to be the same.
  if ((!isExact || (isKnownAt(read.op, producer, ctx) &&
                    ctx.speculator.isSafeAt(read.op, producer))) &&
      demand.getBuilder(ctx).canBuild(demand.box))
    return demand;

  // The producer can wait until the position is computed, or its guard passed.
  demand.anchor = read.op;
  if (!isExact || isRepeatedSince(result, read.op) ||
      failed(ctx.checkSafeAt(read.op, read.op)) ||
      !demand.getBuilder(ctx).canBuild(demand.box))
    return std::nullopt;
  return demand;
}

std::optional<Demand> Demand::get(Operation *producer, RuleContext &ctx) {
  Value result = producer->getResult(0);
  if (producer->getNumResults() != 1 || result.use_empty() ||
      !llvm::all_of(result.getUsers(), llvm::IsaPred<tensor::ExtractSliceOp>) ||
      !isPure(producer) || hasStructuralEncoding(result) ||
      llvm::any_of(producer->getOperands(), hasStructuralEncoding))
    return std::nullopt;
  if (!result.hasOneUse())
    return getDemand(producer, /*isExact=*/false, ctx);
  if (std::optional<Demand> demand = getDemand(producer, /*isExact=*/true, ctx))
    return demand;
  // A slice that may be invalid still bounds what a structured op must compute.
  Operation *read = *result.user_begin();
  auto isDefined = [&](Value entry) {
    return ctx.indices.getValue(entry).isConstant() ||
           ctx.speculator.isDefinedAt(entry, producer);
  };
  if (!isa<linalg::LinalgOp>(producer) || ctx.speculator.isSafeAt(read, read) ||
      !isKnownAt(read, producer, ctx) ||
      !llvm::all_of(read->getOperands().drop_front(), isDefined))
    return std::nullopt;
  return getDemand(producer, /*isExact=*/false, ctx);
}

IndexBuilder Demand::getBuilder(RuleContext &ctx) const {
  if (isExact)
    return {ctx, anchor, {reads.front().op, producer}};
  return {ctx, anchor, producer};
}

LogicalResult Demand::rewrite(RuleContext &ctx, int64_t numSlices, size_t rank,
                              function_ref<Value(IndexBuilder &)> narrow) {
  bool dropsRead = isExact && reads.front().getDataShape().size() == rank;
  SmallVector<Edit> edits{edit::Narrow{producer},
                          edit::AddOps{numSlices - dropsRead}};
  if (anchor != producer)
    for (Value operand : producer->getOperands())
      edits.push_back(edit::ReadLater{operand, producer, anchor});
  return ctx.rewrite(edits, [&] {
    if (anchor != producer)
      ctx.moveOpBefore(producer, std::exchange(anchor, producer));
    IndexBuilder early = getBuilder(ctx);
    Value result = narrow(early);
    if (isExact && reads.front().getData().getType() == result.getType())
      return ctx.replaceOp(reads.front().op, result);
    for (const Access &read : reads) {
      IndexBuilder builder(ctx, read.op, read.op);
      Box inner = isExact ? getWholeBox(getSizes(box)) : read.box;
      if (!isExact)
        for (auto [span, hull] : llvm::zip_equal(inner, box))
          span.offset = span.offset - hull.offset;
      redirectRead(
          ctx, read,
          Window::getBox(result, inner, SliceOp::get(read.op).getStaticSizes()),
          builder);
    }
  });
}
