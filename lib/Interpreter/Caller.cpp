//===- Caller.cpp - The outside of a run ----------------------------------===//

// The caller puts memref arguments into memory, and afterwards reads all that
// it can reach: results, arguments and globals.

#include "Caller.h"

#include "ArgumentLayout.h"
#include "MemRefs.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Whether `value` can stand for a `type`. Encodings and static sizes that it
/// was made with do not matter.
static bool fits(const RuntimeValue &value, Type type) {
  Type own = value.getType();
  if (own && hasElements(own))
    type = getContentsType(type);
  return own && hasElements(own) == hasElements(type) &&
         getScalarType(own) == getScalarType(type) &&
         getLaneShape(own) == getLaneShape(type) &&
         (value.isPoison() || admitsShape(type, value.getShape()));
}

std::optional<Outcome>
interpreter::refuseArguments(FunctionOpInterface function,
                             ArrayRef<RuntimeValue> arguments) {
  auto refusal = [&](Outcome::Kind kind, std::string reason) {
    return Outcome{kind, {}, {}, function, std::move(reason)};
  };
  if (function.isExternal())
    return refusal(Outcome::Kind::Unsupported, "it has no body");
  if (!function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return refusal(Outcome::Kind::Unsupported, "it may use outside values");
  auto types = function.getFunctionBody().getArgumentTypes();
  if (types.size() != arguments.size())
    return refusal(Outcome::Kind::InvalidArguments,
                   llvm::formatv("expected {0} arguments, but got {1}",
                                 types.size(), arguments.size()));
  for (auto [number, type] : llvm::enumerate(types))
    if (!fits(arguments[number], type))
      return refusal(Outcome::Kind::InvalidArguments,
                     llvm::formatv("argument {0} is no {1}", number, type));
  return std::nullopt;
}

namespace {

class Caller {
public:
  Caller(Run &run, FunctionOpInterface function)
      : run(run), function(function),
        frame(run, run.program.getRoutine(function)) {}

  void call(ArrayRef<RuntimeValue> arguments);

private:
  RuntimeValue pass(BlockArgument argument, const RuntimeValue &value);
  void readResults(ArrayRef<RuntimeValue> results);
  void readArguments();
  void readGlobals();

  Run &run;
  FunctionOpInterface function;
  Frame frame;
  /// The arguments that are in memory. The others are null.
  Values memrefs;
};

} // namespace

/// Marks the cells of its buffer that `view` lacks.
static void markGaps(const View &view) {
  Buffer &buffer = *view.buffer;
  int64_t numCells = buffer.cells->getNumCells();
  if (numCells == countPositions(view.shape) &&
      !mayRepeatCells(view.layout, view.shape))
    return;
  buffer.isGap.assign(numCells, true);
  forEachPosition(view.shape, [&](ArrayRef<int64_t> position, int64_t) {
    buffer.isGap[view.layout.getCell(position) - buffer.firstCell] = false;
    return true;
  });
}

RuntimeValue Caller::pass(BlockArgument argument, const RuntimeValue &value) {
  auto type = dyn_cast<BaseMemRefType>(argument.getType());
  if (!type || value.isPoison() || isScalar(value)) {
    frame.set(argument, value);
    return frame.get(argument);
  }
  unsigned number = argument.getArgNumber();
  std::optional<RuntimeValue> memref = placeInMemory(
      function, Buffer::Kind::Foreign, type, value, frame,
      chooseLayout(type, value.getShape(), run.options.layoutSeed, number));
  if (!memref)
    return {};
  markGaps(*viewOf(*memref));
  return memrefs[number] = *memref;
}

void Caller::readResults(ArrayRef<RuntimeValue> results) {
  for (const RuntimeValue &result : results) {
    if (const View *view = viewOf(result))
      run.memory.handOver(*view->buffer);
    if (std::optional<RuntimeValue> seen = observe(run.exit, result, frame))
      run.outcome.results.push_back(std::move(*seen));
  }
}

void Caller::readArguments() {
  for (const RuntimeValue &memref : memrefs) {
    RuntimeValue &left = run.outcome.arguments.emplace_back();
    if (!viewOf(memref))
      continue;
    if (Operation *free = viewOf(memref)->buffer->freedBy)
      left = RuntimeValue::getPoison(getContentsType(memref.getType()), free,
                                     "it was freed");
    else
      left = observe(run.exit, memref, frame).value_or(RuntimeValue());
  }
}

void Caller::readGlobals() {
  for (Operation *op : run.program.getMutableGlobals(function)) {
    bool isReached = run.memory.globals.contains(op);
    std::optional<RuntimeValue> value = getGlobal(run.exit, op, frame);
    if (value)
      value = observe(run.exit, *value, frame);
    if (value)
      run.outcome.globals.push_back(
          {cast<memref::GlobalOp>(op).getSymName().str(), *value, isReached});
    else if (isReached)
      return;
    else
      frame.resume();
  }
}

void Caller::call(ArrayRef<RuntimeValue> arguments) {
  memrefs.resize(arguments.size());
  Values values;
  {
    // The arguments have a limit of their own.
    llvm::SaveAndRestore meter(run.meter,
                               std::make_shared<std::atomic<int64_t>>(0));
    for (auto [argument, value] : llvm::zip(function.getArguments(), arguments))
      if (!isDeferred(value) ||
          frame.hasRoom(function,
                        countWords(value.getType(), value.getShape())))
        values.push_back(pass(argument, getInFull(value)));
  }
  if (!frame.stopped())
    callFunction(run, function, values);
  if (!frame.stopped())
    readResults(values);
  if (!frame.stopped())
    readArguments();
  if (!frame.stopped())
    readGlobals();

  Outcome &outcome = run.outcome;
  outcome.memory = run.memory.getUse();
  if (frame.stopped()) {
    outcome.results.clear();
    outcome.arguments.clear();
    outcome.globals.clear();
    outcome.memory.leaks.clear();
  }
}

Outcome interpreter::runFunction(Program &program, FunctionOpInterface function,
                                 ArrayRef<RuntimeValue> arguments,
                                 const RunOptions &options,
                                 MemoryObserver *observer) {
  if (std::optional<Outcome> refusal = refuseArguments(function, arguments))
    return std::move(*refusal);
  // What is unspecified steers nothing, so a second run finds no new race.
  for (EarlyReads earlyReads;;) {
    bool isFirst = earlyReads.empty();
    Run run{program, options};
    run.memory.races.known = std::move(earlyReads);
    run.memory.observer = observer;
    if (observer)
      observer->start();
    Caller(run, function).call(arguments);
    earlyReads = std::move(run.memory.races.found);
    if (!isFirst || earlyReads.empty())
      return std::move(run.outcome);
  }
}
