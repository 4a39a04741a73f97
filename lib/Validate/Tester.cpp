//===- Tester.cpp - Run two functions on the same inputs ------------------===//

#include "Validate/Tester.h"

#include "Validate/Numbers.h"
#include "Validate/Probe.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinTypes.h"

#include <set>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::validate;

namespace {
/// The bounds on sizes that the draws go through, again and again.
constexpr int64_t maxSizes[] = {2, 3, 4, 4, 6, 6, 6, 8, 8, 12, 20, 40};
/// Which of those draws is run once more, with extreme elements.
constexpr unsigned extremeDraw = 1;
constexpr unsigned maxLargeDraws = 48;
constexpr unsigned minSlowRuns = 3;
constexpr int64_t maxFailingSteps = 1'000'000;
/// What is left after the deadline to find who wrote the wrong element.
constexpr std::chrono::milliseconds gracePeriod(400);
constexpr int64_t maxShrinkingSteps = 50'000'000;
/// A loop that never ends would take all the steps that a large input may.
constexpr int64_t maxWhileTrips = 1 << 14;
} // namespace

Tester::Tester(FunctionOpInterface before, FunctionOpInterface after,
               const ValidationOptions &options, Clock::time_point deadline,
               interpreter::FunctionPair *buffers)
    : function(before), rewritten(after), before(before), after(after),
      buffers(buffers), generator(before), firstSeed(options.seed),
      floatOrder(options.floatOrder) {
  limits.invalidAccess = options.invalidAccess;
  limits.deadline = deadline;
  limits.maxWhileTrips = maxWhileTrips;
}

Comparison Tester::runBoth(Counterexample &input, RunOptions options) {
  if (buffers) {
    options.layoutSeed = input.layoutSeed;
    interpreter::PairedRuns runs = buffers->compare(input.arguments, options);
    input.before = std::move(runs.before);
    input.after = std::move(runs.after);
    return runs.comparison;
  }
  input.before = before.run(input.arguments, options);
  input.after = {};
  // Undefined behaviour excuses nothing before a call that may not return.
  if (input.before.isDefined() ||
      (input.before.isConclusive() &&
       llvm::any_of(input.before.effects, std::mem_fn(&Effect::mayNotReturn))))
    input.after = after.run(input.arguments, options);
  return checkRefinement(input.before, input.after);
}

Comparison::Kind Tester::run(Counterexample input, const RunOptions &options) {
  Comparison comparison = runBoth(input, options);
  steps += input.before.steps + input.after.steps + 1;
  for (const Outcome *outcome : {&input.before, &input.after}) {
    if (outcome->isConclusive())
      continue;
    obstacle = outcome->describe();
    bool isLimited = outcome->kind == Outcome::Kind::LimitReached;
    bool seemsEndless = isLimited && isa<scf::WhileOp>(outcome->op) &&
                        outcome->steps < options.maxSteps;
    cutShort = isLimited && !seemsEndless;
    failures += outcome->kind == Outcome::Kind::Unsupported || seemsEndless;
  }
  if (!buffers && comparison.difference &&
      comparison.difference->kind == Difference::Kind::Element &&
      input.before.results.size() == input.after.results.size()) {
    Comparison rest = checkRefinement(
        input.before, forgiveRounding(input.before, input.after));
    if (rest.kind == Comparison::Kind::Differs ||
        floatOrder == FloatOrder::Reassociate)
      comparison = rest;
    else
      comparison.difference->message +=
          " (rounding alone, which --float=reassociate accepts)";
  }
  if (comparison.kind == Comparison::Kind::Differs) {
    input.difference = *comparison.difference;
    found = std::move(input);
  }
  return comparison.kind;
}

bool Tester::isWorthGoingOn(const Budget &budget) const {
  if (definedRuns >= budget.definedRuns || draws >= budget.draws ||
      steps >= budget.steps || Clock::now() >= *limits.deadline)
    return false;
  if (definedRuns == 0)
    return failures < std::size(maxSizes) &&
           (failures == 0 || steps < maxFailingSteps);
  // Where the runs are too slow to reach their number, a few must do.
  return definedRuns < minSlowRuns ||
         steps / definedRuns * budget.definedRuns <= 2 * budget.steps;
}

bool Tester::draw(int64_t maxSize, int64_t maxSteps) {
  Counterexample input;
  input.seed = firstSeed + draws;
  input.maxSize = maxSize;
  input.layoutSeed = buffers && draws % 2 == 1 ? input.seed : 0;
  RunOptions options = limits;
  options.maxSteps = maxSteps;
  auto arguments = generator.generate(
      input.seed, {maxSize, std::min(maxSteps, options.maxElements)});
  bool triesExtremes = draws++ % std::size(maxSizes) == extremeDraw;
  if (!arguments) {
    obstacle = llvm::toString(arguments.takeError());
    ++failures;
    return false;
  }
  input.arguments = std::move(*arguments);
  input.drawn.assign(input.arguments.size(), true);
  for (const RuntimeValue &argument : input.arguments)
    steps += argument.getNumElements();
  Comparison::Kind kind = run(input, options);
  if (kind != Comparison::Kind::Refines)
    return kind == Comparison::Kind::Differs;
  ++definedRuns;
  noteSizes(input.arguments);

  bool isFirst = true;
  for (auto [argument, drawn] : llvm::zip_equal(input.arguments, input.drawn))
    drawn = !(triesExtremes && (makeVeryNegative(argument) ||
                                makeCancelling(argument, isFirst)));
  return llvm::is_contained(input.drawn, false) &&
         run(std::move(input), options) == Comparison::Kind::Differs;
}

bool Tester::test(const Budget &budget) {
  failures = 0;
  while (isWorthGoingOn(budget))
    if (draw(maxSizes[draws % std::size(maxSizes)], budget.steps - steps))
      return true;
  return false;
}

bool Tester::testAbove(int64_t size, int64_t maxSteps) {
  maxSteps += steps;
  auto isSmall = [&](int64_t greatest) { return greatest <= size; };
  for (unsigned count = 0;
       count < maxLargeDraws && llvm::any_of(greatestSizes, isSmall) &&
       steps < maxSteps && Clock::now() < *limits.deadline;
       ++count)
    if (draw(2 * size + 2, maxSteps - steps))
      return true;
  return false;
}

std::optional<int64_t> Tester::getGreatestSize() const {
  if (greatestSizes.empty())
    return std::nullopt;
  return *llvm::max_element(greatestSizes);
}

static std::optional<int64_t> countElements(ArrayRef<int64_t> shape,
                                            Type type) {
  SmallVector<int64_t> sizes(shape);
  if (auto shaped = dyn_cast<ShapedType>(type))
    if (auto lanes = dyn_cast<VectorType>(shaped.getElementType()))
      llvm::append_range(sizes, lanes.getShape());
  int64_t count = 1;
  for (int64_t size : sizes)
    if (llvm::MulOverflow(count, size, count) ||
        count > RunOptions().maxElements)
      return std::nullopt;
  return count;
}

void mlir::kerf::validate::setElements(RuntimeValue &value,
                                       const ArgumentSketch &sketch) {
  unsigned width = getScalarWidth(value.getType());
  for (const auto &[position, element] : sketch.elements) {
    int64_t number = 0;
    for (auto [index, size] : llvm::zip(position, sketch.shape))
      number =
          number < 0 || index < 0 || index >= size ? -1 : number * size + index;
    if (number >= 0 && number < value.getNumElements())
      value.setElement(number, {APInt(64, element, true).sextOrTrunc(width)});
  }
}

/// Elements count up, so that they are easy to follow, unless `input` sets
/// them.
bool Tester::replay(const InputSketch &input, int64_t maxSteps) {
  cutShort = false;
  if (Clock::now() >= *limits.deadline)
    return false;
  // An element takes several steps to make, and at least one more to use.
  constexpr int64_t stepsPerElement = 4;
  int64_t room = maxSteps / stepsPerElement;
  for (auto [type, sketch] :
       llvm::zip_equal(function.getArgumentTypes(), input)) {
    room -= countElements(sketch.shape, type).value_or(maxSteps);
    cutShort = room <= 0;
    if (cutShort)
      return false;
  }
  Counterexample built;
  built.maxSize = InputOptions().maxSize;
  std::optional<SmallVector<RuntimeValue>> drawn;
  int64_t next = 1;
  for (auto [type, sketch] :
       llvm::zip_equal(function.getArgumentTypes(), input)) {
    int64_t count = countElements(sketch.shape, type).value_or(0);
    size_t number = built.arguments.size();
    if (count > maxSpelledElements && !drawn)
      drawn = llvm::expectedToOptional(generator.generate(built.seed));
    built.drawn.push_back(count > maxSpelledElements && drawn &&
                          (*drawn)[number].getShape() ==
                              ArrayRef(sketch.shape));
    if (built.drawn.back()) {
      built.arguments.push_back((*drawn)[number]);
      continue;
    }
    built.arguments.push_back(
        getCountingValue(getContentsType(type), sketch.shape, next));
    setElements(built.arguments.back(), sketch);
    next += type.isIndex() ? 0 : count;
  }
  RunOptions options = limits;
  options.maxSteps = maxSteps;
  if (run(built, options) == Comparison::Kind::Differs)
    return true;
  built.layoutSeed = found.layoutSeed;
  return built.layoutSeed != 0 &&
         run(std::move(built), options) == Comparison::Kind::Differs;
}

bool Tester::probe(const Suspicion &suspicion) {
  std::optional<Counterexample> probed =
      buffers
          ? std::nullopt
          : validate::probe(function, rewritten, suspicion, firstSeed, limits);
  if (probed)
    found = std::move(*probed);
  return probed.has_value();
}

/// The sizes and the integer scalars of `arguments`.
static InputSketch getSketch(ArrayRef<RuntimeValue> arguments) {
  InputSketch input;
  for (const RuntimeValue &argument : arguments) {
    ArgumentSketch &sketch = input.emplace_back();
    llvm::append_range(sketch.shape, argument.getShape());
    if (argument.getType().isIntOrIndex() &&
        getScalarWidth(argument.getType()) - 1 < 64)
      sketch.elements[{}] = argument.getElement(0).bits.getSExtValue();
  }
  return input;
}

/// The dynamic sizes and `index` values of `input`.
static SmallVector<int64_t *> getFreeNumbers(InputSketch &input,
                                             ArrayRef<Type> types) {
  SmallVector<int64_t *> numbers;
  for (auto [sketch, type] : llvm::zip_equal(input, types)) {
    if (type.isIndex())
      numbers.push_back(&sketch.elements[{}]);
    if (auto tensor = dyn_cast<ShapedType>(type))
      for (auto [axis, size] : llvm::enumerate(sketch.shape))
        if (!tensor.hasRank() || tensor.isDynamicDim(axis))
          numbers.push_back(&size);
  }
  return numbers;
}

void Tester::noteSizes(ArrayRef<RuntimeValue> arguments) {
  InputSketch input = getSketch(arguments);
  SmallVector<int64_t *> numbers =
      getFreeNumbers(input, function.getArgumentTypes());
  greatestSizes.resize(std::max(greatestSizes.size(), numbers.size()));
  for (auto [greatest, number] : llvm::zip(greatestSizes, numbers))
    greatest = std::max(greatest, *number);
}

/// Lowers one number, or all of one value, since sizes are often tied together.
bool Tester::shrinkOnce() {
  InputSketch input = getSketch(found.arguments);
  SmallVector<int64_t *> numbers =
      getFreeNumbers(input, function.getArgumentTypes());
  auto tryLowering = [&](ArrayRef<int64_t *> group) {
    int64_t old = *group[0];
    std::set<int64_t> lower = {0, old / 2, old - (old > 0) + (old < 0)};
    lower.erase(old);
    for (int64_t value : lower) {
      for (int64_t *number : group)
        *number = value;
      if (steps < maxShrinkingSteps && replay(input))
        return true;
    }
    for (int64_t *number : group)
      *number = old;
    return false;
  };
  for (int64_t *number : numbers) {
    auto equals = llvm::filter_to_vector(
        numbers, [&](int64_t *other) { return *other == *number; });
    if ((equals.size() > 1 && equals[0] == number && tryLowering(equals)) ||
        tryLowering(number))
      return true;
  }
  return false;
}

Counterexample Tester::getCounterexample() {
  steps = 0;
  if (!found.isOneElement && replay(getSketch(found.arguments)))
    while (shrinkOnce())
      continue;
  RunOptions options = limits;
  *options.deadline += gracePeriod;
  options.trackWriters = true;
  if (!found.isOneElement)
    run(found, options);
  if (!buffers)
    blameFirstOp(function, rewritten, found, options);
  options.layoutSeed = found.layoutSeed;
  if (std::optional<interpreter::Clobber> clobber =
          buffers ? buffers->explain(found.arguments, options) : std::nullopt) {
    found.starvedRead = clobber->read;
    found.destroyingWrite = clobber->write;
  }
  return found;
}
