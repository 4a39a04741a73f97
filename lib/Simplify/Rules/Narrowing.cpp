//===- Narrowing.cpp - Rules that compute only what is sliced -------------===//

#include "../Guards.h"
#include "../Padding.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// The box of a producer's result that its users, all slices, look at.
class Demand {
public:
  /// None unless the box is smaller than the result, and can be built.
  static std::optional<Demand> get(Operation *producer, RuleContext &ctx);

  bool isSingle() const { return reads.size() == 1; }
  /// Builds before the place where the narrower producer will be.
  IndexBuilder getBuilder(RuleContext &ctx) const;
  /// Moves the producer to that place, and returns a builder for its operands.
  IndexBuilder placeProducer(RuleContext &ctx);
  /// Gives the producer `type`, which is that of the box or of a lone slice,
  /// and points the slices at it.
  void finish(RuleContext &ctx, RankedTensorType type) const;

  Operation *producer;
  SmallVector<Access, 2> reads;
  Box box;
  SmallVector<int64_t, 4> staticSizes;
  Facts facts;
  Operation *anchor;
};
} // namespace

/// The hull of several reads. One that is out of bounds must not poison the
/// others, so where the hull is not provably in bounds it is the whole extent.
static Box getBoundedHull(ArrayRef<Access> reads, ArrayRef<SymInt> shape) {
  Box hull = getWholeBox(shape);
  for (auto [dim, extent] : llvm::enumerate(shape)) {
    std::optional<Span> span = reads.front().box[dim];
    for (const Access &read : reads)
      span = span ? getHull(*span, read.box[dim]) : span;
    if (span && span->offset.isConstant() && span->size.isConstant() &&
        isInBounds(*span, extent) == Truth::Yes)
      hull[dim] = *span;
  }
  return hull;
}

std::optional<Demand> Demand::get(Operation *producer, RuleContext &ctx) {
  Value result = producer->getResult(0);
  if (producer->getNumResults() != 1 || result.use_empty() ||
      !llvm::all_of(result.getUsers(), llvm::IsaPred<tensor::ExtractSliceOp>) ||
      !isPure(producer) || hasStructuralEncoding(result) ||
      llvm::any_of(producer->getOperands(), hasStructuralEncoding))
    return std::nullopt;

  Demand demand{producer, {}, {}, {}, {}, producer};
  for (Operation *user : result.getUsers())
    demand.reads.push_back(*Access::get(user, ctx.indices));
  Shape shape = ctx.indices.getShape(result);
  if (demand.isSingle()) {
    const Access &read = demand.reads.front();
    demand.box = read.box;
    demand.staticSizes =
        llvm::to_vector(SliceOp::get(read.op).getStaticSizes());
    read.assumeValid(ctx.indices, demand.facts);
  } else {
    demand.box = getBoundedHull(demand.reads, shape);
    demand.staticSizes = toStaticShape(getSizes(demand.box));
  }
  if (!hasDistinctPositions(demand.box, demand.facts) ||
      // Where invalid accesses are poison, its operands may become so.
      (mayTrap(producer) && isInBounds(demand.box, shape) != Truth::Yes) ||
      // A static size of 0 may not bufferize.
      (ctx.savesBytes() && isEmpty(demand.box) == Truth::Yes) ||
      llvm::all_of_zip(demand.box, shape, [&](Span span, SymInt extent) {
        return demand.facts.provesAtMost(extent, span.size);
      }))
    return std::nullopt;
  // A size that is computed again might not be seen to be the same.
  bool isEarly =
      !demand.isSingle() ||
      llvm::all_of(demand.reads.front().op->getOperands().drop_front(),
                   [&](Value operand) {
                     return ctx.order.isAvailable(operand, producer) ||
                            ctx.indices.getValue(operand).isConstant();
                   });
  Operation *read = demand.reads.front().op;
  if (isEarly && demand.getBuilder(ctx).canBuild(demand.box) &&
      (!demand.isSingle() || ctx.speculator.isSafeAt(read, producer)))
    return demand;

  // The producer can wait until the position is computed, or its guard passed.
  demand.anchor = read;
  if (!demand.isSingle() || isRepeatedSince(result, demand.anchor) ||
      failed(ctx.checkSafeAt(read, read)) ||
      !demand.getBuilder(ctx).canBuild(demand.box) ||
      !llvm::all_of(producer->getOperands(), [&](Value operand) {
        return succeeded(checkReadLater(ctx, operand, producer, demand.anchor));
      }))
    return std::nullopt;
  return demand;
}

IndexBuilder Demand::getBuilder(RuleContext &ctx) const {
  if (isSingle())
    return {ctx, anchor, {reads.front().op, producer}};
  return {ctx, anchor, producer};
}

IndexBuilder Demand::placeProducer(RuleContext &ctx) {
  if (anchor != producer)
    ctx.moveOpBefore(producer, std::exchange(anchor, producer));
  return getBuilder(ctx);
}

void Demand::finish(RuleContext &ctx, RankedTensorType type) const {
  Value result = producer->getResult(0);
  ctx.indices.forget(result);
  ctx.modifyOpInPlace(producer, [&] { result.setType(type); });
  if (isSingle() && reads.front().getData().getType() == type)
    return ctx.replaceOp(reads.front().op, result);
  for (const Access &read : reads) {
    SliceOp slice = SliceOp::get(read.op);
    IndexBuilder builder(ctx, read.op, read.op);
    Box inner = isSingle() ? getWholeBox(getSizes(box)) : read.box;
    if (!isSingle())
      for (auto [span, hull] : llvm::zip_equal(inner, box))
        span.offset = span.offset - hull.offset;
    redirectRead(ctx, read,
                 Window::getBox(result, inner, slice.getStaticSizes()),
                 builder);
  }
}

/// Whether `box` is all of `tensor`, so that it needs no slice.
static bool isAllOf(Value tensor, BoxRef box, RuleContext &ctx) {
  return Window{tensor, Box(box), {}}.isWhole({}, ctx.indices);
}

/// The static sizes of a slice of `tensor` at `box`.
static SmallVector<int64_t, 4> getPartShape(Value tensor, BoxRef box,
                                            RuleContext &ctx) {
  if (isAllOf(tensor, box, ctx))
    return SmallVector<int64_t, 4>(getTensorType(tensor).getShape());
  return toStaticShape(getSizes(box));
}

/// The positions of `span` that lie in `piece`: as indices into `span`, and as
/// positions within the piece, where they are provably in bounds.
static std::optional<std::pair<Span, Span>> intersect(Span span, Span piece,
                                                      const Facts &facts) {
  std::optional<Span> inside =
      clip(span, piece.offset, piece.offset + piece.size, facts);
  if (!inside)
    return std::nullopt;
  Span part = compose(span, *inside);
  part.offset = part.offset - piece.offset;
  if (inside->size == 0)
    part = {0, 0, 1};
  if (isInBounds(part, piece.size, facts) != Truth::Yes)
    return std::nullopt;
  return std::pair(*inside, part);
}

LogicalResult rules::narrowPad(Operation *op, RuleContext &ctx) {
  std::optional<Demand> demand = Demand::get(op, ctx);
  std::optional<Padding> padding =
      demand ? Padding::getFoldable(op->getResult(0), ctx.indices)
             : std::nullopt;
  if (!padding || !getPaddingElement(op))
    return failure();
  padding->assumeValid(demand->facts);

  Box part;
  Shape low, high;
  for (auto [dim, span] : llvm::enumerate(demand->box)) {
    std::optional<std::pair<Span, Span>> cut =
        padding->low[dim] == 0 && padding->high[dim] == 0
            ? std::pair(Span{0, span.size, 1}, span)
            : intersect(span, padding->interior[dim], demand->facts);
    if (!cut)
      return ctx.decline("cannot tell which padding the slice reaches");
    part.push_back(cut->second);
    low.push_back(cut->first.offset);
    high.push_back(span.size - cut->first.offset - cut->first.size);
  }

  // A lone slice that drops unpadded dimensions drops them from the source.
  Value source = padding->op.getSource();
  SmallVector<int64_t, 4> sourceSizes = getPartShape(source, part, ctx);
  SmallVector<unsigned, 4> kept = getAllDims(part.size());
  SliceOp read = SliceOp::get(demand->reads.front().op);
  RankedTensorType old = padding->op.getResultType();
  if (demand->isSingle() &&
      read.getPartType().getEncoding() == old.getEncoding() &&
      llvm::all_of(kept, [&](unsigned dim) {
        return llvm::is_contained(read.getKeptDims(), dim) ||
               sourceSizes[dim] == 1;
      }))
    kept = read.getKeptDims();
  auto keep = [&](auto list) {
    return llvm::map_to_vector<4>(kept,
                                  [&](unsigned dim) { return list[dim]; });
  };

  RankedTensorType sourceType =
      *getWithShape(getTensorType(source), keep(sourceSizes));
  RankedTensorType type = *getWithShape(old, keep(demand->staticSizes));
  FailureOr<RankedTensorType> inferred = inferPadResultType(
      sourceType, keep(llvm::map_to_vector(low, toStatic)),
      keep(llvm::map_to_vector(high, toStatic)), type.getShape());
  bool slicesSource =
      !isAllOf(source, part, ctx) || sourceType != source.getType();
  bool keepsRead = !demand->isSingle() || type != read.getPartType();
  IndexBuilder probe = demand->getBuilder(ctx);
  if (failed(inferred) || inferred->getShape() != type.getShape() ||
      (!ctx.savesBytes() && slicesSource && keepsRead) ||
      !probe.canBuild(part) || !probe.canBuild(low) || !probe.canBuild(high))
    return failure();

  IndexBuilder builder = demand->placeProducer(ctx);
  if (slicesSource)
    source = createExtract(ctx, Window::getBox(source, part, sourceSizes),
                           sourceType, builder);
  auto build = [&](SymInt amount) { return builder.build(amount); };
  auto lows = llvm::map_to_vector(keep(low), build);
  auto highs = llvm::map_to_vector(keep(high), build);
  setPadding(ctx, padding->op, source, lows, highs);
  Block &body = padding->op.getRegion().front();
  for (Value position : body.getArguments())
    ctx.indices.forget(position);
  body.eraseArguments(kept.size(), part.size() - kept.size());
  demand->finish(ctx, type);
  return success();
}

LogicalResult rules::narrowConcat(Operation *op, RuleContext &ctx) {
  std::optional<Demand> demand = Demand::get(op, ctx);
  if (!demand)
    return failure();
  auto concat = cast<tensor::ConcatOp>(op);
  unsigned along = concat.getDim();
  IndexBuilder probe = demand->getBuilder(ctx);
  SmallVector<std::pair<Value, Box>> parts;
  SmallVector<Type> types;
  Span place{0, 0, 1};
  unsigned numSlices = 0;
  for (Value input : concat.getInputs()) {
    place = {place.offset + place.size, ctx.indices.getDim(input, along), 1};
    demand->facts.assumeNonNegative(place.size);
    std::optional<std::pair<Span, Span>> cut =
        intersect(demand->box[along], place, demand->facts);
    if (!cut)
      return ctx.decline("cannot tell which operands the slice reaches");
    if (cut->first.size == 0)
      continue;
    Box part = demand->box;
    part[along] = cut->second;
    if (!probe.canBuild(part))
      return failure();
    numSlices += !isAllOf(input, part, ctx);
    types.push_back(getTensorType(input).clone(getPartShape(input, part, ctx)));
    parts.emplace_back(input, part);
  }
  if (parts.empty() || (!ctx.savesBytes() && numSlices > demand->isSingle()) ||
      failed(inferConcatShape(along, types, demand->staticSizes)))
    return failure();

  if (toStatic(demand->box[along].stride) < 0)
    std::reverse(parts.begin(), parts.end());
  IndexBuilder builder = demand->placeProducer(ctx);
  auto inputs = llvm::map_to_vector(parts, [&](const auto &each) {
    auto &[input, part] = each;
    return createExtract(ctx, input, part, getPartShape(input, part, ctx),
                         builder);
  });
  ctx.modifyOpInPlace(op, [&] { op->setOperands(inputs); });
  demand->finish(ctx, *getWithShape(concat.getType(), demand->staticSizes));
  return success();
}

LogicalResult rules::narrowProducer(Operation *op, RuleContext &ctx) {
  std::optional<Demand> demand = Demand::get(op, ctx);
  auto producer = cast<linalg::LinalgOp>(op);
  if (!demand || !producer.isAllParallelLoops() ||
      producer.hasIndexSemantics() || !producer.hasPureTensorSemantics())
    return failure();
  SmallVector<AffineMap> maps = producer.getIndexingMapsArray();
  if (!maps.back().isPermutation() || !llvm::all_of(maps, [](AffineMap map) {
        return map.isProjectedPermutation(/*allowZeroInResults=*/true);
      }))
    return failure();
  if (!ctx.savesBytes() &&
      (!demand->isSingle() ||
       llvm::count_if(op->getOperands(),
                      [](Value operand) {
                        return isa<TensorType>(operand.getType()) &&
                               !operand.getDefiningOp<tensor::EmptyOp>();
                      }) >
           (demand->reads.front().getDataShape().size() == demand->box.size())))
    return ctx.decline("would add ops");

  // An op that updates its input in place must get one slice for both.
  IndexBuilder builder = demand->placeProducer(ctx);
  SmallVector<Value> operands(op->getOperands());
  for (auto [number, map] : llvm::enumerate(maps)) {
    Value operand = op->getOperand(number);
    auto twins = llvm::seq(number);
    auto twin = llvm::find_if(twins, [&, map = map](size_t other) {
      return op->getOperand(other) == operand && maps[other] == map;
    });
    if (twin != twins.end())
      operands[number] = operands[*twin];
    if (twin != twins.end() || !isa<RankedTensorType>(operand.getType()))
      continue;
    Box part(map.getNumResults());
    SmallVector<int64_t, 4> shape(part.size(), 1);
    for (auto [dim, expr] : llvm::enumerate(map.getResults())) {
      if (std::optional<unsigned> at = maps.back().getResultPosition(expr)) {
        part[dim] = demand->box[*at];
        shape[dim] = demand->staticSizes[*at];
      }
    }
    operands[number] = createExtract(ctx, operand, part, shape, builder);
  }
  ctx.modifyOpInPlace(op, [&] { op->setOperands(operands); });
  demand->finish(ctx, getTensorType(operands.back()));
  return success();
}
