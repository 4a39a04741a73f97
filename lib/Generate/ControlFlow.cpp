//===- ControlFlow.cpp - Branches and loops -------------------------------===//

#include "Generator.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Tensor *Generator::branch(Tensor &dest) {
  bool taken = random.percent(50);
  auto op = scf::IfOp::create(builder, loc, dest.value.getType(),
                              condition(taken), /*withElseRegion=*/true);
  for (Block *block : {op.thenBlock(), op.elseBlock()}) {
    Scope scope(*this, block);
    bool isThen = block == op.thenBlock();
    bool strays = isThen != taken && isProfile(GeneratorProfile::Any) &&
                  random.percent(50);
    Tensor *result = &dest;
    if (strays)
      result = &updateOutOfBounds(dest);
    else if (isThen || random.percent(50))
      result = &updateFew(dest);
    scf::YieldOp::create(builder, loc, result->value);
  }
  return &defineVersion(op.getResult(0), dest);
}

/// For code that does not run on the witness.
Tensor &Generator::updateOutOfBounds(Tensor &dest) {
  if (dest.rank() > 0 && random.percent(15)) {
    Shape low(dest.rank()), high(dest.rank());
    low.front() = drawSteadyInt(-1, -1);
    high.front() = Int(0) - low.front();
    return castTo(updateFew(pad(dest, low, high)), dest.type());
  }
  Box box = drawBox(dest, Access::Write);
  if (!box.empty()) {
    size_t dim = random.below(box.size());
    box[dim].offset =
        random.percent(25) ? Int(-1) : dest.shape[dim] + random.between(-1, 2);
  }
  return updateAt(dest, sliceOf(box));
}

Generator::Range Generator::drawRange() {
  Int lower = random.percent(80) ? 0 : drawSteadyInt(0, 2);
  int64_t step = random.oneOf({1, 1, 1, 2});
  int64_t length = random.oneOf({0, 1, 2, 2, 3, 3}) * step;
  return {lower,
          random.percent(35) ? newIndexArgument(lower.least() + length)
                             : lower + length,
          step};
}

/// A tiling by a loop inside `depth` others, which runs on the witness.
std::optional<Generator::TiledDim> Generator::drawTiling(const Tensor &dest,
                                                         int depth) {
  if (dest.rank() == 0 || depth == kMaxLoopDepth)
    return std::nullopt;
  size_t dim = random.below(dest.rank());
  const Int &extent = dest.shape[dim];
  if (extent.least() == 0)
    return std::nullopt;
  int64_t size = extent.most();
  int64_t least = (size + kMaxTrips - 1) / kMaxTrips;
  int64_t step = random.percent(20) ? size + random.between(0, 1)
                                    : random.between(least, size / 2 + 1);
  return TiledDim{dim, {0, extent, step}};
}

/// A loop that does not run gets the samples of its first iteration.
Int Generator::inductionVariable(Value value, const Range &range) {
  Samples samples;
  for (size_t i = 0; i < samples.size(); ++i) {
    int64_t lower = range.lower.samples[i];
    int64_t last = (range.upper.samples[i] - lower - 1) / range.step;
    auto trip =
        static_cast<int64_t>((loopDepth == 1 ? i : i / kMaxTrips) % kMaxTrips);
    samples[i] = static_cast<int32_t>(
        lower + std::min(trip, std::max<int64_t>(last, 0)) * range.step);
  }
  return atoms.emplace_back(value, samples);
}

Span Generator::tileAt(const Int &position, const Range &range) {
  bool divides =
      range.upper.isSteady() && range.upper.least() % range.step == 0;
  if (divides && range.upper.least() > 0 && random.percent(70))
    return {position, range.step};
  return {position, minimum(range.step, range.upper - position)};
}

/// `body` replaces each carried tensor by its next version. Returns the first
/// result.
Tensor &Generator::loop(const Range &range, SmallVector<Tensor *> inits,
                        LoopBody body) {
  Value lower = spell(range.lower);
  Value upper = spell(range.upper);
  auto op = scf::ForOp::create(
      builder, loc, lower, upper, constantIndex(range.step),
      llvm::map_to_vector(inits, [](Tensor *init) { return init->value; }));
  {
    Scope scope(*this, op.getBody());
    llvm::SaveAndRestore depth(loopDepth, loopDepth + 1);
    SmallVector<Tensor *> carried;
    for (auto [argument, init] : llvm::zip(op.getRegionIterArgs(), inits))
      carried.push_back(&defineVersion(argument, *init));
    body(inductionVariable(op.getInductionVar(), range), carried);
    scf::YieldOp::create(
        builder, loc,
        llvm::map_to_vector(carried, [](Tensor *next) { return next->value; }));
  }
  for (size_t i = inits.size(); i-- > 0;)
    defineVersion(op.getResult(i), *inits[i]);
  return *visible.back();
}

Tensor *Generator::repeat(Tensor &dest) {
  if (loopDepth == kMaxLoopDepth)
    return nullptr;
  SmallVector<Tensor *> inits = {&dest};
  if (random.percent(25))
    inits.push_back(&tensorOf(dest.shape));
  return &loop(drawRange(), inits,
               [&](const Int &, MutableArrayRef<Tensor *> carried) {
                 for (Tensor *&tensor : llvm::reverse(carried))
                   tensor = &updateFew(*tensor);
                 if (isProfile(GeneratorProfile::Any) &&
                     carried.front()->type() == carried.back()->type() &&
                     random.percent(20))
                   std::swap(carried.front(), carried.back());
               });
}

/// A loop over slices whose positions are chosen outside it.
Tensor *Generator::repeatOnSlices(Tensor &dest) {
  if (loopDepth == kMaxLoopDepth || dest.rank() == 0)
    return nullptr;
  std::vector<Box> boxes = {drawBox(dest, Access::Write)};
  if (random.percent(45))
    boxes = split(boxes.front(), random.below(dest.rank()));
  if (random.percent(20))
    boxes.push_back(drawBox(dest, Access::Write));
  Range range = drawRange();
  bool strays = isProfile(GeneratorProfile::Any) &&
                range.upper.most() <= range.lower.least() && random.percent(60);
  Tensor &result =
      loop(range, {&dest}, [&](const Int &, MutableArrayRef<Tensor *> carried) {
        if (random.percent(25)) {
          carried[0] = &updateTogether(*carried[0], boxes);
        } else {
          for (const Box &box : boxes)
            carried[0] = &updateAt(*carried[0], sliceOf(box));
        }
        // Any other use may stand in the way of hoisting.
        if (random.percent(20))
          carried[0] = &update(*carried[0]);
        if (strays)
          carried[0] = &updateOutOfBounds(*carried[0]);
      });
  llvm::append_range(result.boxes, boxes);
  return &result;
}

Tensor *Generator::repeatThroughPad(Tensor &dest) {
  if (loopDepth == kMaxLoopDepth || dest.rank() == 0)
    return nullptr;
  return &loop(drawRange(), {&dest},
               [&](const Int &, MutableArrayRef<Tensor *> carried) {
                 carried[0] = updateThroughPad(*carried[0]);
               });
}

Tensor *Generator::tileInOrder(Tensor &dest) {
  std::optional<TiledDim> tiled = drawTiling(dest, loopDepth);
  if (!tiled)
    return nullptr;
  return &loop(tiled->range, {&dest},
               [&](const Int &position, MutableArrayRef<Tensor *> carried) {
                 Box box = wholeBox(dest.shape);
                 box[tiled->dim] = tileAt(position, tiled->range);
                 if (random.percent(15)) {
                   // Tiling an op that reads its init leaves a slice of that.
                   Slice slice = sliceOf(box);
                   carried[0] = &insert(update(extract(dest, slice)),
                                        *carried[0], slice);
                   return;
                 }
                 carried[0] = random.percent(75)
                                  ? &updateAt(*carried[0], sliceOf(box))
                                  : &writeAt(*carried[0], box);
               });
}

/// Writes one tile of a shared output, which no other iteration touches.
void Generator::writeTile(scf::ForallOp op, Value output, const Tensor &init,
                          const Box &box) {
  Tensor shared{output, init.shape, {}};
  Slice slice = sliceOf(box);
  Tensor *tile = nullptr;
  if (random.percent(30)) {
    tile = &tensorOf(slice.reducedShape());
  } else {
    tile = &extract(shared, slice);
    if (random.percent(90))
      tile = &updateFew(*tile);
  }
  if (Tensor *cast = random.percent(15) ? recast(*tile) : nullptr)
    tile = cast;
  SliceOperands at = spellSlice(slice, init.type(), tile->type());
  OpBuilder combining = OpBuilder::atBlockEnd(op.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(combining, loc, tile->value, output,
                                        at.offsets, at.sizes, at.strides);
}

/// The order of the writes need not be that of the outputs.
void Generator::writeTiles(scf::ForallOp op, ArrayRef<Tensor *> inits,
                           const Box &box) {
  size_t first = random.below(inits.size());
  for (size_t n = 0; n < inits.size(); ++n) {
    size_t i = (first + n) % inits.size();
    if (i != 0 && random.percent(10))
      continue;
    std::vector<Box> parts = {box};
    if (random.percent(12))
      parts = split(box, random.below(box.size()));
    for (const Box &part : parts)
      writeTile(op, op.getRegionOutArgs()[i], *inits[i], part);
  }
}

Tensor *Generator::tileInParallel(Tensor &dest) {
  std::optional<TiledDim> first = drawTiling(dest, loopDepth);
  if (!first)
    return nullptr;
  SmallVector<Tensor *> inits = {&dest};
  for (int64_t n = random.oneOf({0, 0, 0, 1, 1, 2}); n > 0; --n)
    inits.push_back(&tensorOf(dest.shape));
  Box box =
      random.percent(25) ? drawBox(dest, Access::Write) : wholeBox(dest.shape);
  SmallVector<TiledDim, 2> axes = {*first};
  std::optional<TiledDim> second = drawTiling(dest, loopDepth + 1);
  if (second && second->dim != first->dim && random.percent(45))
    axes.push_back(*second);
  SmallVector<OpFoldResult> lowers, uppers, steps;
  for (const auto &[dim, axis] : axes) {
    lowers.push_back(spellMixed(axis.lower));
    uppers.push_back(spellMixed(axis.upper));
    steps.push_back(spellMixed(axis.step));
  }
  auto op = scf::ForallOp::create(
      builder, loc, lowers, uppers, steps,
      llvm::map_to_vector(inits, [](Tensor *init) { return init->value; }),
      /*mapping=*/std::nullopt);
  {
    Scope scope(*this, op.getBody());
    llvm::SaveAndRestore depth(loopDepth);
    for (auto [variable, axis] : llvm::zip(op.getInductionVars(), axes)) {
      const auto &[tiled, tiling] = axis;
      ++loopDepth;
      Int position = inductionVariable(variable, tiling);
      if (tiling.step < tiling.upper.most() || random.percent(60))
        box[tiled] = tileAt(position, tiling);
    }
    writeTiles(op, inits, box);
  }
  for (size_t i = inits.size(); i-- > 0;)
    defineVersion(op.getResult(i), *inits[i]);
  return visible.back();
}

/// A loop whose carried tensor changes size, so that its type must stay
/// dynamic whatever is known of the first one.
Tensor *Generator::shrinkInLoop(Tensor &source) {
  if (!isProfile(GeneratorProfile::Any) || source.rank() == 0 || loopDepth != 0)
    return nullptr;
  Range range = drawRange();
  int64_t trips = (range.upper - range.lower).least() / range.step;
  if (source.shape[0].least() <= trips)
    return nullptr;
  SmallVector<int64_t> typed(source.type().getShape());
  typed[0] = ShapedType::kDynamic;
  RankedTensorType type = source.type().clone(typed);
  auto firstSize = [&](Value tensor) -> Value {
    return tensor::DimOp::create(builder, loc, tensor, constantIndex(0));
  };
  Tensor &result = loop(
      range, {&castTo(source, type)},
      [&](const Int &, MutableArrayRef<Tensor *> carried) {
        Tensor &current = *carried[0];
        current.shape[0] = {firstSize(current.value), current.shape[0].samples};
        Box box = wholeBox(current.shape);
        box[0] = {1, current.shape[0] - 1};
        carried[0] = &castTo(
            extract(current, {box, SmallVector<bool>(box.size())}), type);
      });
  result.shape[0] = {firstSize(result.value),
                     (source.shape[0] - trips).samples};
  result.boxes.clear();
  return &result;
}
