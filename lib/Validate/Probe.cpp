//===- Probe.cpp - Compare two functions on a few elements ----------------===//

#include "Validate/Probe.h"

#include "Interpreter/Layout.h"
#include "Interpreter/OnDemand.h"
#include "Validate/Numbers.h"
#include "Validate/Tester.h"
#include "kerf/Interpreter/Literal.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

namespace mlir::kerf::validate {

using interpreter::RunOnDemand;

/// A maximum with zero hides a wrong element half of the time, so its
/// neighbours are tried too.
static constexpr int64_t numNeighbours = 3, numRandomElements = 6;
static constexpr unsigned numDraws = 3;
static constexpr int64_t maxDemandSteps = 20'000'000;

static RunOptions getDemandLimits(RunOptions limits) {
  limits.maxSteps = maxDemandSteps;
  limits.trackWriters = true;
  return limits;
}

/// None if an argument is too large, and cannot be drawn on demand.
static std::optional<SmallVector<RuntimeValue>>
drawArguments(FunctionOpInterface function, const InputSketch &input,
              uint64_t seed, bool isVeryNegative) {
  SmallVector<RuntimeValue> arguments;
  for (auto [number, type, sketch] :
       llvm::enumerate(function.getArgumentTypes(), input)) {
    std::optional<RuntimeValue> value =
        interpreter::getDrawnTensor(type, sketch.shape, seed, number);
    if (!value &&
        interpreter::countWords(type, sketch.shape) > maxSpelledElements)
      return std::nullopt;
    if (!value)
      value = getCountingValue(type, sketch.shape);
    if (interpreter::countWords(type, sketch.shape) <= maxSpelledElements) {
      value = interpreter::getInFull(*value);
      setElements(*value, sketch);
    }
    if (isVeryNegative)
      makeVeryNegative(*value);
    arguments.push_back(std::move(*value));
  }
  return arguments;
}

/// The numbers of the elements to compare, the likeliest first.
static SetVector<int64_t> chooseElements(ArrayRef<int64_t> shape,
                                         ArrayRef<int64_t> suspect,
                                         uint64_t seed) {
  int64_t count = interpreter::countPositions(shape);
  SetVector<int64_t> numbers;
  if (count == 0)
    return numbers;
  auto layout = interpreter::Layout::get(shape);
  if (suspect.size() == shape.size() && interpreter::contains(shape, suspect)) {
    int64_t first = layout.getCell(suspect);
    numbers.insert(first);
    for (int64_t stride : layout.strides)
      for (int64_t step : llvm::seq_inclusive<int64_t>(1, numNeighbours))
        numbers.insert((first + step * stride) % count);
  }
  numbers.insert(0);
  numbers.insert(count - 1);
  std::mt19937_64 random(seed);
  for (int64_t draw = 0; draw < numRandomElements; ++draw)
    numbers.insert(int64_t(random() % count));
  return numbers;
}

static SmallVector<int64_t> getPosition(ArrayRef<int64_t> shape,
                                        int64_t number) {
  SmallVector<int64_t> position(shape);
  for (int64_t &index : llvm::reverse(position))
    index = std::exchange(number, number / index) % index;
  return position;
}

/// As if `run` had returned only those elements of one result.
static std::optional<Outcome> gather(RunOnDemand &run, unsigned result,
                                     ArrayRef<int64_t> numbers) {
  Outcome outcome;
  int64_t count = static_cast<int64_t>(numbers.size());
  RuntimeValue &list =
      outcome.results.emplace_back(RuntimeValue::getUnspecified(
          RankedTensorType::get(
              count, getScalarType(run.getOutcome().results[result].getType())),
          count));
  for (auto [place, number] : llvm::enumerate(numbers)) {
    std::optional<Element> element = run.getElement(result, number);
    if (!element)
      return std::nullopt;
    list.setElement(int64_t(place), *element);
  }
  return outcome;
}

static std::string spellElement(const RuntimeValue &list, int64_t number) {
  Element element = list.getElement(number);
  return element.specified || element.poison
             ? toLiteral(element, list.getType())
             : "unspecified";
}

static std::optional<Difference> compareElements(RunOnDemand &before,
                                                 RunOnDemand &after,
                                                 unsigned result,
                                                 ArrayRef<int64_t> numbers) {
  std::optional<Outcome> first = gather(before, result, numbers);
  std::optional<Outcome> second = gather(after, result, numbers);
  if (!first || !second)
    return std::nullopt;
  return checkRefinement(*first,
                         forgiveRounding(*first, *second, /*mayCancel=*/true))
      .difference;
}

static std::optional<Difference>
compareResult(RunOnDemand &before, RunOnDemand &after, unsigned result,
              ArrayRef<int64_t> suspect, uint64_t seed) {
  const RuntimeValue &expected = before.getOutcome().results[result];
  const RuntimeValue &actual = after.getOutcome().results[result];
  if (expected.isPoison() || actual.isPoison() ||
      expected.getShape() != actual.getShape())
    return std::nullopt;
  SmallVector<int64_t> shape = expected.getFullShape();
  SetVector<int64_t> numbers = chooseElements(shape, suspect, seed);
  // It takes several elements to tell a wrong number from rounding, but one
  // that is not specified is wrong by itself.
  ArrayRef<int64_t> chosen = numbers.getArrayRef();
  std::optional<Element> likeliest =
      chosen.empty() ? std::nullopt : after.getElement(result, chosen[0]);
  std::optional<Difference> difference;
  if (likeliest && !likeliest->specified)
    difference = compareElements(before, after, result, chosen.take_front());
  if (!difference)
    difference = compareElements(before, after, result, chosen);
  if (!difference)
    return std::nullopt;
  difference->number = result;
  difference->position = getPosition(shape, numbers[difference->element]);
  difference->message = llvm::formatv(
      "result {0}{1} is {2}, but was {3}", result,
      shape.empty()
          ? ""
          : " at " + interpreter::formatPosition(difference->position),
      spellElement(difference->after, difference->element),
      spellElement(difference->before, difference->element));
  return difference;
}

/// How `run` ended, without the results, which live only as long as it does.
static Outcome getEnding(const RunOnDemand &run) {
  Outcome ending = run.getOutcome();
  ending.results.clear();
  return ending;
}

/// Runs the rewritten function on the input of `found`, on which `first` has
/// returned. Returns whether they differ.
static bool differs(RunOnDemand &first, FunctionOpInterface after,
                    const Suspicion &suspicion, const RunOptions &limits,
                    Counterexample &found) {
  RunOnDemand second(after, found.arguments, getDemandLimits(limits),
                     found.skipsTrips);
  found.after = getEnding(second);
  std::optional<Difference> difference =
      checkRefinement(found.before, found.after).difference;
  // Any element will do to repeat a run that does not return.
  if (difference && !first.getOutcome().results.empty())
    difference->position.resize(
        first.getOutcome().results[0].getFullShape().size());
  for (auto [result, suspect] : llvm::enumerate(suspicion.positions))
    if (!difference && second.getOutcome().kind == Outcome::Kind::Returned &&
        first.getOutcome().kind == Outcome::Kind::Returned)
      difference = compareResult(first, second, result, suspect, found.seed);
  if (difference)
    found.difference = std::move(*difference);
  else
    found.after = getEnding(second);
  found.skipsTrips &= second.hasDeferredLoops();
  return difference.has_value();
}

std::optional<Counterexample> probe(FunctionOpInterface before,
                                    FunctionOpInterface after,
                                    const Suspicion &suspicion, uint64_t seed,
                                    const RunOptions &limits) {
  for (unsigned draw = 0; draw < numDraws; ++draw) {
    Counterexample found;
    found.seed = seed + draw;
    found.isOneElement = found.skipsTrips = true;
    auto arguments = drawArguments(before, suspicion.input, found.seed,
                                   /*isVeryNegative=*/draw == 1);
    if (!arguments)
      return std::nullopt;
    found.arguments = std::move(*arguments);
    found.drawn.assign(found.arguments.size(), false);
    // The original must be defined, so it skips nothing.
    RunOnDemand first(before, found.arguments, getDemandLimits(limits));
    found.before = getEnding(first);
    if (found.before.kind != Outcome::Kind::Returned ||
        found.before.isOneOfSeveral || !found.before.effects.empty())
      return std::nullopt;
    if (differs(first, after, suspicion, limits, found))
      return found;
    // A trip that was left out may be undefined.
    if (draw == 0 && std::exchange(found.skipsTrips, false) &&
        first.getOutcome().isDefined()) {
      if (differs(first, after, suspicion, limits, found))
        return found;
      if (found.after.kind == Outcome::Kind::LimitReached)
        continue;
    }
    if (!first.getOutcome().isDefined() || !found.after.isDefined())
      break;
  }
  return std::nullopt;
}

namespace {
/// What the original computes on its way to one element.
class ComputedValues {
public:
  void add(Operation *op, const Element &element) {
    all.insert(element.bits);
    byKind[getKind(op)].insert(element.bits);
  }
  bool isEmpty() const { return all.empty(); }

  /// Ops of its own kind must have the element, if the original has any.
  bool lacks(Operation *op, const Element &element) {
    if (!element.specified && !element.poison)
      return false;
    auto alike = byKind.find(getKind(op));
    return (!isa<linalg::LinalgOp>(op) || computesElements(op)) &&
           (element.poison || !(alike == byKind.end() ? all : alike->second)
                                   .contains(element.bits));
  }

private:
  /// The same for ops whose bodies list the same names.
  uint64_t getKind(Operation *op) {
    auto [kind, isNew] = kinds.try_emplace(op);
    if (isNew)
      for (Region &body : op->getRegions())
        for (Operation &inner : body.getOps())
          kind->second = llvm::hash_combine(kind->second, inner.getName());
    return kind->second;
  }

  DenseSet<APInt> all;
  std::map<uint64_t, DenseSet<APInt>> byKind;
  DenseMap<Operation *, uint64_t> kinds;
};
} // namespace

void blameFirstOp(FunctionOpInterface before, FunctionOpInterface after,
                  Counterexample &found, const RunOptions &limits) {
  const Difference &difference = found.difference;
  if (difference.kind != Difference::Kind::Element || difference.effect)
    return;
  // No op computes an element that is left unspecified.
  if (Element wrong = difference.after.getElement(difference.element);
      !wrong.specified && !wrong.poison)
    return;
  ComputedValues computed;
  auto follow = [&](FunctionOpInterface function, auto note) {
    RunOnDemand run(function, found.arguments, getDemandLimits(limits),
                    /*skipsTrips=*/true);
    const Outcome &outcome = run.getOutcome();
    if (outcome.kind != Outcome::Kind::Returned)
      return false;
    run.watch(note);
    auto layout = interpreter::Layout::get(
        outcome.results[difference.number].getFullShape());
    return run
        .getElement(difference.number, layout.getCell(difference.position))
        .has_value();
  };
  auto add = [&](Operation *op, const Element &element) {
    computed.add(op, element);
  };
  if (!follow(before, add) || computed.isEmpty())
    return;
  follow(after, [&](Operation *op, const Element &element) {
    if (!found.firstWrongOp && computed.lacks(op, element))
      found.firstWrongOp = op;
  });
}

} // namespace mlir::kerf::validate
