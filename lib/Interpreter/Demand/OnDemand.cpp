//===- OnDemand.cpp - Compute single elements of large results ------------===//

#include "OnDemand.h"

#include "Caller.h"
#include "Demand/Demand.h"
#include "SizeChooser.h"
#include "kerf/Interpreter/Literal.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static RuntimeValue getArgument(Type type, ArrayRef<int64_t> shape,
                                std::function<Element(int64_t)> compute,
                                StringRef elements) {
  Deferred deferred{std::move(compute)};
  deferred.literal = formatShape(shape) + ":" + elements.str();
  return ValueAccess::create(
      type, std::make_shared<Storage>(type, shape, std::move(deferred)));
}

std::optional<RuntimeValue> interpreter::getDrawnTensor(Type type,
                                                        ArrayRef<int64_t> shape,
                                                        uint64_t seed,
                                                        unsigned argument) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.getElementType().isIntOrIndexOrFloat() ||
      !admitsShape(type, shape) || countPositions(shape) > maxWords ||
      llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return std::nullopt;
  constexpr int64_t bound = 64;
  Format format = Format::get(tensor.getElementType());
  std::vector<APInt> choices;
  for (int64_t odd = 1 - bound; odd < bound; odd += 2)
    choices.push_back(
        format.semantics
            ? format.round(APFloat(double(odd) / bound))
                  .value_or(APInt::getZero(format.width))
            : APInt(64, odd >> 1, /*isSigned=*/true).sextOrTrunc(format.width));
  uint64_t start =
      Random(seed + (uint64_t(argument) << 32)).between(0, maxWords);
  auto draw = [choices = std::move(choices), start](int64_t cell) {
    return Element{choices[Random(start + cell).between(0, bound - 1)]};
  };
  return getArgument(type, shape, draw, "_");
}

RuntimeValue interpreter::getUniformTensor(Type type, ArrayRef<int64_t> shape,
                                           APInt bits) {
  Element element{std::move(bits)};
  return getArgument(
      type, shape, [element](int64_t) { return element; },
      toLiteral(element, type));
}

std::optional<std::string>
interpreter::getShortLiteral(const RuntimeValue &value) {
  if (!isDeferred(value) || cellsOf(value).deferred->literal.empty())
    return std::nullopt;
  return cellsOf(value).deferred->literal;
}

struct RunOnDemand::State {
  State(FunctionOpInterface function, const RunOptions &options)
      : function(function), options(options) {}
  ~State() { run.outcome = {}; }

  FunctionOpInterface function;
  Program program;
  RunOptions options;
  Run run{program, options};
  Demand demand{run};
};

RunOnDemand::RunOnDemand(FunctionOpInterface function,
                         ArrayRef<RuntimeValue> arguments,
                         const RunOptions &options, bool skipsTrips)
    : state(std::make_unique<State>(function, options)) {
  Run &run = state->run;
  if (std::optional<Outcome> refusal = refuseArguments(function, arguments)) {
    run.outcome = std::move(*refusal);
    return;
  }
  Frame &frame = state->demand.getFrame(state->program.getRoutine(function));
  if (llvm::any_of(function.getArgumentTypes(),
                   llvm::IsaPred<BaseMemRefType>) ||
      llvm::any_of(function.getResultTypes(), llvm::IsaPred<BaseMemRefType>)) {
    frame.stop(Outcome::Kind::Unsupported, function,
               "it takes or gives a memref, and so cannot run on demand");
    return;
  }
  run.demand = &state->demand;
  run.demand->skipsTrips = skipsTrips;
  Values values;
  for (auto [argument, value] : llvm::zip(function.getArguments(), arguments)) {
    frame.set(argument, value);
    values.push_back(frame.get(argument));
  }
  callFunction(run, function, values);
  // A race on memory takes a second run.
  if (run.memory.getUse().race || !run.memory.races.found.empty()) {
    frame.resume();
    frame.stop(Outcome::Kind::Unsupported, function, "it has a race on memory");
  }
  if (!frame.stopped())
    run.outcome.results = std::move(values);
}

RunOnDemand::~RunOnDemand() = default;

const Outcome &RunOnDemand::getOutcome() const { return state->run.outcome; }

std::optional<Element> RunOnDemand::getElement(unsigned result,
                                               int64_t number) {
  const Outcome &outcome = getOutcome();
  const RuntimeValue &value = outcome.results[result];
  Element element = isScalar(value)
                        ? scalarOf(value)
                        : state->demand.read(state->function, value, number);
  if (outcome.kind != Outcome::Kind::Returned)
    return std::nullopt;
  return element;
}

bool RunOnDemand::hasDeferredLoops() const {
  return state->demand.hasDeferredLoops;
}

void RunOnDemand::watch(
    std::function<void(Operation *, const Element &)> note) {
  state->demand.noteComputed = std::move(note);
}
