//===- FunctionPair.cpp - Run a function beside its bufferized form -------===//

#include "FunctionPair.h"

#include "ArgumentLayout.h"
#include "Caller.h"
#include "Program.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

FunctionPair::FunctionPair(FunctionOpInterface original,
                           FunctionOpInterface rewritten, ResultMatcher results)
    : original(original), rewritten(rewritten), results(std::move(results)),
      program(std::make_unique<Program>()) {}
FunctionPair::FunctionPair(FunctionPair &&) noexcept = default;
FunctionPair &FunctionPair::operator=(FunctionPair &&) noexcept = default;
FunctionPair::~FunctionPair() = default;

llvm::Expected<FunctionPair>
FunctionPair::match(FunctionOpInterface original,
                    FunctionOpInterface rewritten) {
  if (rewritten.getNumArguments() < original.getNumArguments())
    return llvm::createStringError(
        llvm::formatv("it takes {0} arguments, but took {1}",
                      rewritten.getNumArguments(), original.getNumArguments()));
  for (auto [number, was] : llvm::enumerate(original.getArgumentTypes())) {
    Type type = rewritten.getArgumentTypes()[number];
    if (!areCounterparts(was, type) ||
        (isa<BaseMemRefType>(was) && !isa<BaseMemRefType>(type)))
      return llvm::createStringError(llvm::formatv(
          "argument {0} is a {1}, but was a {2}", number, type, was));
  }
  std::optional<ResultMatcher> results =
      ResultMatcher::get(original, rewritten);
  if (!results)
    return llvm::createStringError(
        llvm::formatv("the results of {0} have no places in {1}",
                      original.getFunctionType(), rewritten.getFunctionType()));
  return FunctionPair(original, rewritten, std::move(*results));
}

bool FunctionPair::mustKeep(unsigned argument) const {
  FunctionOpInterface function = original;
  auto writable = function.getArgAttrOfType<BoolAttr>(
      argument, bufferization::BufferizationDialect::kWritableAttrName);
  return isa<TensorType>(function.getArgumentTypes()[argument]) && writable &&
         !writable.getValue();
}

/// An out-parameter of `type`, with room for `result` if there is one.
static std::optional<RuntimeValue>
makeOutParameter(Type type, const RuntimeValue *result, int64_t maxElements) {
  auto contents = cast<TensorType>(getContentsType(type));
  Shape shape(contents.hasRank() ? contents.getShape() : ArrayRef<int64_t>());
  llvm::replace(shape, ShapedType::kDynamic, int64_t(0));
  if (result && !result->isPoison() &&
      admitsShape(contents, result->getShape()))
    shape = Shape(result->getShape());
  if (countWords(contents, shape) > std::min(maxElements, maxWords))
    return std::nullopt;
  return RuntimeValue::getUnspecified(contents, shape);
}

/// Whether a memref of `type` has a cell for each element of `value`.
static bool canHold(Type type, const RuntimeValue &value) {
  if (!isKnownMemRef(type) || !value.getType() || value.isPoison() ||
      !admitsShape(getContentsType(type), value.getShape()))
    return true;
  std::optional<Layout> layout =
      chooseLayout(cast<BaseMemRefType>(type), value.getShape(), 0, 0);
  return !layout || !mayRepeatCells(*layout, value.getShape());
}

Outcome FunctionPair::runRewritten(ArrayRef<RuntimeValue> arguments,
                                   const Outcome &before,
                                   const RunOptions &options,
                                   MemoryObserver *observer) {
  ArrayRef<Type> types = rewritten.getArgumentTypes();
  SmallVector<RuntimeValue> values(arguments);
  for (auto [number, place] : llvm::enumerate(getResultPlaces())) {
    if (place.kind != ResultPlace::Kind::OutParameter)
      continue;
    std::optional<RuntimeValue> value = makeOutParameter(
        types[place.number],
        before.results.empty() ? nullptr : &before.results[number],
        options.maxElements);
    if (!value)
      return {Outcome::Kind::LimitReached,
              {},
              {},
              rewritten,
              "an out-parameter is too large"};
    values.push_back(std::move(*value));
  }
  for (unsigned number : llvm::seq(std::min(types.size(), values.size())))
    if ((number >= original.getNumArguments() ||
         original.getArgumentTypes()[number] != types[number]) &&
        !canHold(types[number], values[number]))
      return {Outcome::Kind::InvalidArguments,
              {},
              {},
              rewritten,
              llvm::formatv("the elements of argument {0} overlap", number)};
  return runFunction(*program, rewritten, values, options, observer);
}

/// Whether the runs part at a function without a body whose signature changed.
static bool isAtChangedCallee(const Difference &difference,
                              const Outcome &before, const Outcome &after) {
  size_t number = difference.effect.value_or(SIZE_MAX);
  if (number >= std::min(before.effects.size(), after.effects.size()))
    return false;
  const Effect &was = before.effects[number], &effect = after.effects[number];
  return was.name == effect.name &&
         was.op->getNumResults() > effect.op->getNumResults();
}

Comparison FunctionPair::judge(ArrayRef<RuntimeValue> arguments,
                               const Outcome &before,
                               const Outcome &after) const {
  // Both runs, as if they had the original's signature.
  Outcome expected = before, actual = after;
  if (before.kind == Outcome::Kind::Returned &&
      after.kind == Outcome::Kind::Returned) {
    actual.results.clear();
    for (const ResultPlace &place : getResultPlaces()) {
      const RuntimeValue &value = place.getValue(after);
      actual.results.push_back(value.getType() ? value
                                               : arguments[place.number]);
    }
    for (auto [number, left] : llvm::enumerate(expected.arguments)) {
      const RuntimeValue &given = arguments[number];
      if (left.getType() || !after.arguments[number].getType())
        continue;
      left = mustKeep(number) ? given
                              : RuntimeValue::getUnspecified(given.getType(),
                                                             given.getShape());
    }
  }

  Comparison comparison = checkRefinement(expected, actual);
  if (comparison.kind == Comparison::Kind::Refines &&
      !hasSpecifiedBehavior(before))
    comparison.kind = Comparison::Kind::NothingSpecified;
  if (comparison.difference &&
      (results.leavesShapesOpen(before) ||
       isAtChangedCallee(*comparison.difference, before, after)))
    return {Comparison::Kind::Inconclusive, std::nullopt};
  return comparison;
}

PairedRuns FunctionPair::compare(ArrayRef<RuntimeValue> arguments,
                                 const RunOptions &options) {
  PairedRuns runs;
  runs.before = runFunction(*program, original, arguments, options);
  runs.after = runRewritten(arguments, runs.before, options);
  if (runs.before.kind == Outcome::Kind::Returned &&
      runs.after.kind == Outcome::Kind::Returned &&
      !results.leavesShapesOpen(runs.before))
    results.learn(arguments, runs.before, runs.after);
  runs.comparison = judge(arguments, runs.before, runs.after);
  return runs;
}
