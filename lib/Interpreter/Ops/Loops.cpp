//===- Loops.cpp - Sequential loops ---------------------------------------===//

#include "Loops.h"

#include "../../Support/Compat.h"
#include "AffineMaps.h"
#include "Demand/Demand.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

void IterationSpace::addLoop(Operation *loop, Frame &frame, const APInt &lower,
                             const APInt &upper, const APInt &step,
                             bool isUnsigned) {
  if (isUnsigned ? step.isZero() : !step.isStrictlyPositive())
    frame.setUndefined(loop, "a step below 1");
  lowers.push_back(lower);
  steps.push_back(step);
  if (frame.stopped() || (isUnsigned ? upper.ule(lower) : upper.sle(lower)))
    return trips.push_back(0);
  APInt count =
      llvm::APIntOps::RoundingUDiv(upper - lower, step, APInt::Rounding::UP);
  APInt last = lower + (count - 1) * step;
  bool overflows = false;
  (void)(isUnsigned ? last.uadd_ov(step, overflows)
                    : last.sadd_ov(step, overflows));
  wraps |= overflows;
  trips.push_back(static_cast<int64_t>(
      count.getLimitedValue(std::numeric_limits<int64_t>::max())));
}

IterationSpace::IterationSpace(LoopLikeOpInterface loop, Frame &frame,
                               bool isUnsigned) {
  using Bounds = SmallVector<OpFoldResult>;
  Bounds lower = loop.getLoopLowerBounds().value_or(Bounds());
  Bounds upper = loop.getLoopUpperBounds().value_or(Bounds());
  Bounds step = loop.getLoopSteps().value_or(Bounds());
  auto read = [&](OpFoldResult bound) {
    if (auto value = dyn_cast<Value>(bound))
      return frame.getControl(loop, value);
    return cast<IntegerAttr>(cast<Attribute>(bound)).getValue();
  };
  for (size_t dim : llvm::seq(lower.size())) {
    type = loop->getRegion(0).getArgument(dim).getType();
    addLoop(loop, frame, read(lower[dim]), read(upper[dim]), read(step[dim]),
            isUnsigned);
  }
  if (!frame.charge(loop, size()))
    trips = {0};
}

IterationSpace::IterationSpace(Operation *loop, Frame &frame, int64_t lower,
                               int64_t upper, int64_t step)
    : type(IndexType::get(loop->getContext())) {
  auto toBits = [](int64_t index) {
    return APInt(64, index, /*isSigned=*/true);
  };
  addLoop(loop, frame, toBits(lower), toBits(upper), toBits(step),
          /*isUnsigned=*/false);
  if (!frame.charge(loop, size()))
    trips = {0};
}

bool IterationSpace::forEach(
    function_ref<bool(Values &, int64_t)> visit) const {
  return forEachPosition(trips, [&](ArrayRef<int64_t> trip, int64_t number) {
    Values values(trip.size());
    for (size_t dim : llvm::seq(trip.size()))
      ValueAccess::setScalar(
          values[dim], type,
          {lowers[dim] + steps[dim] * static_cast<uint64_t>(trip[dim])});
    return visit(values, number);
  });
}

void IterationSpace::checkCounters(Operation *loop, Frame &frame) const {
  if (wraps)
    frame.stop(type.isIndex() ? Outcome::Kind::IndexOverflow
                              : Outcome::Kind::UndefinedBehavior,
               loop, "its counter wraps after the last trip");
}

Threads::Threads(Frame &frame, const IterationSpace &space)
    : outcome(frame.run.outcome) {
  if (space.size() > 1)
    scope.emplace(frame.run.memory.races);
}

void Threads::startIteration() {
  if (scope)
    scope->startIteration();
  if (starts.empty() || starts.back() != outcome.effects.size())
    starts.push_back(outcome.effects.size());
}

Threads::~Threads() {
  if (!scope)
    return;
  startIteration();
  starts.pop_back();
  // An iteration that did not get to run might have come first.
  bool isCut = outcome.kind != Outcome::Kind::Returned;
  outcome.isOneOfSeveral |= outcome.kind == Outcome::Kind::Aborted;
  if (starts.size() < (isCut ? 1U : 2U))
    return;
  for (Effect &effect : llvm::drop_begin(outcome.effects, starts.front()))
    effect.isConcurrent = true;
  for (size_t start : llvm::drop_begin(starts))
    outcome.effects[start].mayOvertake = true;
}

/// Runs a loop whose body takes the induction variable and the carried values.
static void runCarrying(LoopLikeOpInterface loop, const IterationSpace &space,
                        Frame &frame) {
  Values carried = frame.take(loop.getInitsMutable());
  space.forEach([&](Values &variable, int64_t) {
    carried.insert(carried.begin(), std::move(variable.front()));
    return frame.runRegion(loop->getRegion(0), carried);
  });
  space.checkCounters(loop, frame);
  if (!frame.stopped())
    frame.set(loop->getResults(), std::move(carried));
}

void interpreter::runTrips(Operation *loop, Frame &frame) {
  auto op = cast<scf::ForOp>(loop);
  runCarrying(op, IterationSpace(op, frame, compat::isUnsigned(op)), frame);
}

static void runFor(scf::ForOp op, Frame &frame) {
  if (!deferFor(op, frame))
    runTrips(op, frame);
}

/// The results of a map that decides control flow.
static Shape evaluateControl(Operation *op, AffineMap map, ValueRange operands,
                             Frame &frame) {
  Shape indices;
  for (Value operand : operands)
    indices.push_back(frame.getControl(op, operand).getSExtValue());
  Fault fault;
  Shape results = evaluate(map, indices, fault);
  frame.report(op, fault);
  return results;
}

static void runAffineFor(affine::AffineForOp op, Frame &frame) {
  Shape lowers = evaluateControl(op, op.getLowerBoundMap(),
                                 op.getLowerBoundOperands(), frame);
  Shape uppers = evaluateControl(op, op.getUpperBoundMap(),
                                 op.getUpperBoundOperands(), frame);
  runCarrying(op,
              IterationSpace(op, frame, *llvm::max_element(lowers),
                             *llvm::min_element(uppers), op.getStepAsInt()),
              frame);
}

static void runAffineIf(affine::AffineIfOp op, Frame &frame) {
  IntegerSet set = op.getIntegerSet();
  auto map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                            set.getConstraints(), op.getContext());
  bool holds = true;
  for (auto [value, isEquality] : llvm::zip(
           evaluateControl(op, map, op.getOperands(), frame), set.getEqFlags()))
    holds &= isEquality ? value == 0 : value >= 0;
  frame.yieldFrom(holds ? op.getThenRegion() : op.getElseRegion());
}

static void runWhile(scf::WhileOp op, Frame &frame) {
  Values values = frame.take(op.getInitsMutable());
  for (int64_t trips = 0;
       frame.charge(op, 1) && frame.runRegion(op.getBefore(), values);
       ++trips) {
    values.erase(values.begin());
    bool goesOn =
        frame.getControl(op, op.getConditionOp().getCondition()).isOne();
    if (!goesOn)
      return frame.set(op.getResults(), std::move(values));
    if (trips == frame.run.options.maxWhileTrips)
      frame.stop(Outcome::Kind::LimitReached, op,
                 "more than " + Twine(trips) + " trips");
    if (frame.stopped() || !frame.runRegion(op.getAfter(), values))
      return;
  }
}

/// Floats that were combined in no order may have any value.
static void addLeeway(RuntimeValue &total) {
  if (total.isPoison() ||
      !isa<FloatType, ComplexType>(getScalarType(total.getType())))
    return;
  for (int64_t number : llvm::seq(total.getNumElements())) {
    if (Element element = total.getElement(number); element.specified) {
      element.leeway = Leeway::Value;
      total.setElement(number, element);
    }
  }
}

static void runParallel(scf::ParallelOp op, Frame &frame) {
  IterationSpace space(op, frame);
  Values totals = frame.take(op.getInitValsMutable());
  Operation *reduce = op.getBody()->getTerminator();
  Threads threads(frame, space);
  space.forEach([&](Values &values, int64_t) {
    threads.startIteration();
    if (!frame.runRegion(op.getRegion(), values))
      return false;
    for (auto [total, value, region] :
         llvm::zip_equal(totals, values, reduce->getRegions())) {
      Values operands = {total, value};
      if (!frame.runRegion(region, operands))
        return false;
      total = std::move(operands.front());
    }
    return true;
  });
  if (space.size() > 1)
    llvm::for_each(totals, addLeeway);
  frame.set(op.getResults(), std::move(totals));
}

void interpreter::addLoopOps(OpTable &table) {
  table.add<runFor>(OnPoison::Run);
  table.add<runWhile>(OnPoison::Run);
  table.add<runParallel>(OnPoison::Run);
  table.add<runAffineFor>(OnPoison::Run);
  table.add<runAffineIf>(OnPoison::Run);
}
