//===- Counter.cpp - How often each allocation and copy runs --------------===//
//
// A loop's body is first evaluated once, with an unknown iteration. If no size
// depends on the iteration, that count is multiplied by the trips. Only other
// loops are followed trip by trip.
//
//===----------------------------------------------------------------------===//

#include "Counter.h"

#include "../Support/Compat.h"
#include "Sizes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

/// A sum over iterations that is longer says less than "trips times one".
static constexpr size_t kMaxSumLength = 400;

namespace {
/// One induction variable of a loop.
struct Axis {
  Value variable;
  Amount lower, step, trips;
};

class Counter {
public:
  Counter(SiteFinder findSites, const CostOptions &options, Unknowns &unknowns)
      : findSites(findSites), options(options), sizes(options, unknowns) {}

  Count count(Region &body);

private:
  void countRegion(Region &region, Tally &tally);
  void countBlock(Block &block, Tally &tally);
  void countOp(Operation *op, Tally &tally);
  void countBranches(Operation *op, std::optional<size_t> taken,
                     LoopMask varies, Tally &tally);
  void countLoop(LoopLikeOpInterface loop, ArrayRef<Axis> axes, Tally &tally);
  bool followLoop(LoopLikeOpInterface loop, ArrayRef<Axis> axes, int64_t trips,
                  Tally &tally);
  SmallVector<Axis> getAxes(Operation *op);
  Amount assumeTrips(Operation *loop);

  SiteFinder findSites;
  const CostOptions &options;
  Sizes sizes;
  /// The ops with a site somewhere inside.
  DenseSet<Operation *> costly;
  int64_t steps = 0;
  unsigned loopDepth = 0;
  bool estimated = false;
};
} // namespace

/// Whether a result of `op` may decide a size, so that it is worth running the
/// op's regions for it.
static bool hasSizeResult(Operation *op) {
  return llvm::any_of(op->getResultTypes(), [](Type type) {
    return Sizes::isTracked(type) && !type.isInteger();
  });
}

static void add(Traffic &sum, const Traffic &part, const Amount &times) {
  sum.bytes += part.bytes * times;
  sum.executions += part.executions * times;
  if (times != 0 && part.largest.guess() >= sum.largest.guess())
    sum.largest = part.largest;
}

static void addScaled(Tally &tally, const Tally &part, const Amount &times) {
  for (const auto &[key, traffic] : part)
    add(tally[key], traffic, times);
}

Count Counter::count(Region &body) {
  body.walk([&](Operation *op) {
    if (findSites(op).empty())
      return;
    for (op = op->getParentOp(); op && costly.insert(op).second;)
      op = op->getParentOp();
  });
  Tally tally;
  sizes.bindArguments(body.front());
  countRegion(body, tally);
  return {std::move(tally), estimated};
}

Amount Counter::assumeTrips(Operation *loop) {
  if (auto op = dyn_cast<linalg::LinalgOp>(loop); op && !op.hasDynamicShape()) {
    Amount trips = 1;
    for (int64_t range : op.getStaticLoopRanges())
      trips = trips * range;
    return trips;
  }
  return options.tripCount ? *options.tripCount
                           : sizes.nameAfter("trips", loop, 0);
}

void Counter::countRegion(Region &region, Tally &tally) {
  for (Block &block : region) {
    Tally once;
    countBlock(block, once);
    bool repeats = !once.empty() && block.isReachable(&block);
    addScaled(tally, once, repeats ? assumeTrips(&block.back()) : 1);
  }
}

void Counter::countBlock(Block &block, Tally &tally) {
  for (Operation &op : block) {
    ++steps;
    SmallVector<Site, 2> sites = findSites(&op);
    if (op.getNumRegions() == 0)
      sizes.evaluate(&op);
    else if (sites.empty() && !isa<FunctionOpInterface>(op) &&
             (costly.contains(&op) || hasSizeResult(&op)))
      countOp(&op, tally);
    for (auto [measure, buffer, isOneElement] : sites) {
      Amount bytes = isOneElement
                         ? Sizes::getElementBytes(getElementTypeOrSelf(buffer))
                         : sizes.getBytes(buffer);
      add(tally[{&op, measure}], {bytes, 1, bytes}, 1);
    }
  }
}

void Counter::countOp(Operation *op, Tally &tally) {
  SmallVector<Axis> axes = getAxes(op);
  if (!axes.empty())
    return countLoop(cast<LoopLikeOpInterface>(op), axes, tally);

  if (isa<scf::IfOp, scf::IndexSwitchOp>(op)) {
    Amount selector = sizes.getInteger(op->getOperand(0));
    std::optional<size_t> taken;
    if (std::optional<int64_t> number = selector.getNumber()) {
      taken = *number == 0 ? 1 : 0;
      // The default region of a switch comes before its cases.
      if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
        ArrayRef<int64_t> cases = choice.getCases();
        taken = (llvm::find(cases, *number) - cases.begin() + 1) %
                op->getNumRegions();
      }
    }
    return countBranches(op, taken, selector.getVariation(), tally);
  }
  if (isa<scf::ExecuteRegionOp, affine::AffineIfOp>(op))
    return countBranches(op, std::nullopt, 0, tally);

  Tally once;
  for (Region &region : op->getRegions())
    countRegion(region, once);
  bool repeats = isa<LoopLikeOpInterface, linalg::LinalgOp>(op);
  addScaled(tally, once, repeats ? assumeTrips(op) : 1);
}

/// Where it is not known which region is taken, all count.
void Counter::countBranches(Operation *op, std::optional<size_t> taken,
                            LoopMask varies, Tally &tally) {
  SmallVector<Operation *> yields;
  for (auto [position, region] : llvm::enumerate(op->getRegions())) {
    if (taken && position != *taken)
      continue;
    Tally once;
    countRegion(region, once);
    addScaled(tally, once, varies ? sizes.nameAfter("taken", op, varies) : 1);
    for (Block &block : region)
      if (block.getNumSuccessors() == 0)
        yields.push_back(&block.back());
  }
  for (OpResult result : op->getResults()) {
    SmallVector<Extents> choices;
    LoopMask choiceVaries = varies;
    for (Operation *yield : yields)
      if (Sizes::isTracked(result.getType()) &&
          yield->getNumOperands() == op->getNumResults())
        for (const Amount &extent : choices.emplace_back(
                 sizes.get(yield->getOperand(result.getResultNumber()))))
          choiceVaries |= extent.getVariation();
    if (!choices.empty() && llvm::all_equal(choices))
      sizes.bind(result, choices.front());
    else
      sizes.forget(result, choiceVaries);
  }
}

/// Empty unless `op` is a loop with bounds.
SmallVector<Axis> Counter::getAxes(Operation *op) {
  SmallVector<Axis> axes;
  auto add = [&](Value variable, const Amount &lower, const Amount &upper,
                 const Amount &step) {
    Amount trips = sizes.ceilDivide(upper - lower, step);
    if (std::optional<int64_t> number = trips.getNumber())
      trips = std::max<int64_t>(*number, 0);
    else if (options.tripCount && trips.getVariation() == 0)
      trips = *options.tripCount;
    axes.push_back({variable, lower, step, sizes.enclose(trips)});
  };
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    add(loop.getInductionVar(),
        sizes.getBound(loop.getLowerBoundMap(), loop.getLowerBoundOperands(),
                       /*least=*/false),
        sizes.getBound(loop.getUpperBoundMap(), loop.getUpperBoundOperands(),
                       /*least=*/true),
        loop.getStepAsInt());
  } else if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp>(op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    auto getBound = [&](OpFoldResult bound) {
      Amount amount = sizes.getInteger(bound);
      auto counted = dyn_cast<scf::ForOp>(op);
      if (!counted || !compat::isUnsigned(counted) ||
          amount.getNumber().value_or(0) >= 0)
        return amount;
      auto type = dyn_cast<IntegerType>(counted.getStep().getType());
      Amount modulus = 1;
      for (unsigned bit = type ? type.getWidth() : 64; bit > 0; --bit)
        modulus = modulus * 2;
      return amount + modulus;
    };
    using Bounds = SmallVector<OpFoldResult>;
    for (auto [variable, lower, upper, step] :
         llvm::zip(loop.getLoopInductionVars().value_or(SmallVector<Value>()),
                   loop.getLoopLowerBounds().value_or(Bounds()),
                   loop.getLoopUpperBounds().value_or(Bounds()),
                   loop.getLoopSteps().value_or(Bounds())))
      add(variable, getBound(lower), getBound(upper), getBound(step));
  }
  return axes;
}

/// Runs the first `trips` iterations, or returns false at a limit.
bool Counter::followLoop(LoopLikeOpInterface loop, ArrayRef<Axis> axes,
                         int64_t trips, Tally &tally) {
  auto getAll = [&](ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) {
      return Sizes::isTracked(value.getType()) ? sizes.get(value) : Extents();
    });
  };
  bool carries = isa<scf::ForOp, affine::AffineForOp>(loop);
  Block &body = loop->getRegion(0).front();
  SmallVector<Extents> carried =
      getAll(carries ? loop.getInits() : ValueRange());
  for (int64_t trip = 0; trip < trips; ++trip) {
    if (trip > 0 && steps > options.maxSteps)
      return false;
    int64_t rest = trip;
    for (const Axis &axis : axes) {
      int64_t length = axis.trips.getNumber().value_or(1);
      sizes.bind(axis.variable, {axis.lower + axis.step * (rest % length)});
      rest /= length;
    }
    for (auto [argument, extents] :
         llvm::zip(body.getArguments().drop_front(), carried))
      sizes.bind(argument, extents);
    countBlock(body, tally);
    if (carries)
      carried = getAll(body.getTerminator()->getOperands());
    if (trip > 0 && llvm::any_of(tally, [](const auto &entry) {
          return entry.second.bytes.getLength() > kMaxSumLength;
        }))
      return false;
  }
  for (auto [result, extents] : llvm::zip(loop->getResults(), carried))
    sizes.bind(result, extents);
  return true;
}

void Counter::countLoop(LoopLikeOpInterface loop, ArrayRef<Axis> axes,
                        Tally &tally) {
  Amount trips = 1;
  for (const Axis &axis : axes)
    trips = trips * axis.trips;
  std::optional<int64_t> number = trips.getNumber();
  for (Value result : loop->getResults())
    sizes.forget(result, trips.getVariation());

  // Past the limit, nested loops must not each evaluate their body twice.
  Tally once;
  if (!number || (*number > 1 && steps <= options.maxSteps)) {
    LoopMask self = LoopMask(1) << std::min(loopDepth, 63U);
    llvm::SaveAndRestore depth(loopDepth, loopDepth + 1);
    Block &body = loop->getRegion(0).front();
    for (Value argument : body.getArguments())
      sizes.forget(argument, self);
    countBlock(body, once);
    bool differs = hasSizeResult(loop) || llvm::any_of(once, [&](auto &entry) {
                     return entry.second.bytes.getVariation() & self;
                   });
    if (!number || !differs)
      return addScaled(tally, once, trips);
  }

  Tally all;
  if ((*number <= 1 || steps <= options.maxSteps) &&
      followLoop(loop, axes, *number, all))
    return addScaled(tally, all, 1);
  if (steps > options.maxSteps) {
    estimated = true;
    once.clear();
    followLoop(loop, axes, 1, once);
  }
  addScaled(tally, once, trips);
}

Count cost::countTraffic(Region &body, SiteFinder findSites,
                         const CostOptions &options, Unknowns &unknowns) {
  return Counter(findSites, options, unknowns).count(body);
}
