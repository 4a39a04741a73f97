//===- CompiledJudge.cpp - Compare two functions as machine code ----------===//

#include "CompiledJudge.h"

#include "Tool/Workers.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using namespace mlir::kerf::mutate;

static constexpr double maxSeconds = 20;

static Datum toArgument(const RuntimeValue &value) {
  Datum datum{llvm::to_vector<4>(value.getShape()), {}};
  for (int64_t number = 0; number < value.getNumElements(); ++number)
    datum.elements.emplace_back(value.getElement(number).bits.getZExtValue());
  return datum;
}

/// Forgets the bits that `outcome` leaves open. Fails if there is more to
/// forget than bits.
static bool keepSpecified(Behavior &behavior, const Outcome &outcome) {
  auto isOpen = [](const RuntimeValue &value, int64_t number) {
    return value.isPoison() || !value.getElement(number).specified ||
           value.getElement(number).leeway != Leeway::None;
  };
  for (const Effect &effect : outcome.effects)
    for (const RuntimeValue &operand : effect.operands)
      if (operand.isPoison() ||
          llvm::any_of(llvm::seq(operand.getNumElements()),
                       [&](int64_t number) { return isOpen(operand, number); }))
        return false;
  for (auto [datum, value] : llvm::zip(behavior.results, outcome.results)) {
    if (value.isPoison() || ArrayRef(datum.shape) != value.getShape())
      return false;
    for (auto [number, bits] : llvm::enumerate(datum.elements))
      if (isOpen(value, number))
        bits.reset();
  }
  return behavior.isClean() && !outcome.isOneOfSeveral;
}

static std::unique_ptr<Executable>
compile(Compiler &compiler, func::FuncOp function, Bufferizer bufferizer) {
  return llvm::expectedToOptional(
             compiler.compile(function->getParentOfType<ModuleOp>(),
                              function.getName(), bufferizer,
                              Lowering::ExplicitRanks))
      .value_or(nullptr);
}

static std::optional<std::string>
compare(Compiler &compiler, func::FuncOp before, func::FuncOp after,
        ArrayRef<DefinedRun> runs, Bufferizer bufferizer) {
  auto first = compile(compiler, before, bufferizer);
  auto second = first ? compile(compiler, after, bufferizer) : nullptr;
  if (!second)
    return std::nullopt;
  std::optional<std::string> found;
  for (const DefinedRun &run : runs) {
    auto arguments = llvm::map_to_vector<0>(run.arguments, toArgument);
    Behavior expected = first->run(arguments);
    if (!keepSpecified(expected, run.outcome))
      continue;
    found = findDifference(expected, second->run(arguments)).value_or("");
    if (!found->empty())
      break;
  }
  return found;
}

std::optional<std::string> mutate::compareCompiled(Compiler &compiler,
                                                   func::FuncOp before,
                                                   func::FuncOp after,
                                                   ArrayRef<DefinedRun> runs) {
  auto task = [&](size_t, function_ref<void()>) -> std::vector<std::string> {
    std::optional<std::string> found =
        compare(compiler, before, after, runs, Bufferizer::OneShot);
    // Upstream's analysis has faults of its own.
    if (found && !found->empty())
      found =
          compare(compiler, before, after, runs, Bufferizer::CopyBeforeWrite);
    return found ? std::vector{*found} : std::vector<std::string>();
  };
  // Upstream's passes crash on some inputs.
  std::optional<std::string> found;
  (void)runTasks(1, {1, maxSeconds}, task, [&](size_t, TaskResult result) {
    if (result.ending == TaskResult::Ending::Finished && !result.output.empty())
      found = result.output.front();
  });
  return found;
}
