//===- Runner.cpp - Compile modules, and run them on a case ---------------===//

#include "Runner.h"

#include "Isolate.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using namespace mlir::kerf::fuzz;

static Datum toDatum(const RuntimeValue &value) {
  Datum datum;
  datum.shape = llvm::to_vector(value.getShape());
  Type scalar = getScalarType(value.getType());
  for (int64_t number = 0; number < value.getNumElements(); ++number) {
    Element element = value.getElement(number);
    Bits &bits = datum.elements.emplace_back();
    if (element.specified && element.leeway == Leeway::None)
      bits = unifyNaNs(element.bits.getZExtValue(), scalar);
  }
  return datum;
}

static std::optional<Behavior> toBehavior(const Outcome &outcome) {
  if (!outcome.isDefined() || outcome.isOneOfSeveral ||
      llvm::any_of(outcome.results, std::mem_fn(&RuntimeValue::isPoison)))
    return std::nullopt;
  Behavior behavior;
  if (outcome.kind == Outcome::Kind::Aborted) {
    behavior.ending = Behavior::Ending::Exited;
    behavior.reason = "an exit";
  }
  for (const Effect &effect : outcome.effects) {
    // What a print calls is up to the lowering.
    if (isa<vector::PrintOp>(effect.op))
      return std::nullopt;
    auto call = dyn_cast<func::CallOp>(effect.op);
    if (!call)
      continue;
    Event &event = behavior.events.emplace_back();
    event.callee = call.getCallee();
    event.operands.shape = {call.getNumOperands()};
    for (const RuntimeValue &operand : effect.operands) {
      Bits bits =
          operand.isPoison() ? Bits() : toDatum(operand).elements.front();
      // Such an operand decides whether the call returns.
      if (!bits && operand.getType().isInteger(1))
        return std::nullopt;
      event.operands.elements.push_back(bits);
    }
  }
  for (const RuntimeValue &result : outcome.results)
    behavior.results.push_back(toDatum(result));
  return behavior;
}

llvm::Expected<Code> Runner::compile(ModuleOp module, Stage stage,
                                     Bufferizer bufferizer) {
  llvm::SaveAndRestore restore(finding.stage, stage);
  // Upstream's last words would pass for the tool's own.
  Silence silence;
  bool needsHelp = subject.workaround != Workaround::None;
  llvm::Expected<Code> code = compiler.compile(
      module, getFunction(module).getName(), bufferizer,
      needsHelp || stage == Stage::Excused ? Lowering::ExplicitRanks
                                           : Lowering::Upstream);
  if (code && subject.workaround == Workaround::ExplicitRanks)
    finding.note(Tally::Mislowered);
  return code;
}

const Code &Runner::getOriginal() {
  if (original || !finding.compileError.get().empty())
    return original;
  std::string error = "it crashes or hangs";
  if (subject.workaround != Workaround::SkipOriginal)
    error =
        llvm::toString(compile(subject.module.get(), Stage::CompilingOriginal,
                               Bufferizer::OneShot)
                           .moveInto(original));
  if (original) {
    finding.note(Tally::CompiledOriginal);
    return original;
  }
  // Without types and numbers, errors of one kind are counted together.
  StringRef kind =
      StringRef(error).take_front(error.find_first_of("<#0123456789\n")).trim();
  finding.compileError.set(kind.empty() ? "an error" : kind);
  return original;
}

llvm::Expected<Code> Runner::compileOutput(ModuleOp output,
                                           Bufferizer bufferizer) {
  return compile(output, Stage::CompilingOutput, bufferizer);
}

SmallVector<RuntimeValue> Runner::getArguments(size_t input) const {
  return makeArguments(subject.getFunction(), subject.inputs[input]);
}

Behavior Runner::run(const Code &code, size_t input) const {
  auto arguments = llvm::map_to_vector<0>(getArguments(input), toDatum);
  for (auto [number, argument] : llvm::enumerate(arguments))
    argument.isReadOnly = isReadOnly(subject.getFunction(), number);
  return code->run(arguments);
}

Behavior Runner::runOutput(const Code &code, size_t input) {
  finding.note(Tally::Judged);
  ++finding.tallies[Tally::OutputRuns];
  finding.tallies[Tally::GuardedOffRuns] +=
      input > 0 && input < subject.numValid;
  // In case the run never ends.
  llvm::SaveAndRestore restore(finding.input, input);
  return run(code, input);
}

std::optional<Behavior> Runner::runAgain(ModuleOp module, size_t input,
                                         Bufferizer bufferizer) {
  std::optional<Code> code =
      llvm::expectedToOptional(compile(module, Stage::Excused, bufferizer));
  return code ? std::optional(run(*code, input)) : std::nullopt;
}

Outcome Runner::interpret(ModuleOp module, size_t input) const {
  Interpreter interpreter(getFunction(module));
  return fuzz::interpret(interpreter, getArguments(input));
}

const std::optional<Behavior> &Runner::predict(size_t input) {
  auto [entry, isNew] = predictions.try_emplace(input);
  if (isNew)
    entry->second = toBehavior(interpret(subject.module.get(), input));
  return entry->second;
}

/// Adds an unused copy of each tensor that an op gives.
static OwningOpRef<ModuleOp> copyEachTensor(ModuleOp module) {
  module.getContext()->loadDialect<bufferization::BufferizationDialect>();
  OwningOpRef<ModuleOp> changed = module.clone();
  changed->walk([](Operation *op) {
    for (Value result : op->getResults())
      if (auto type = dyn_cast<RankedTensorType>(result.getType());
          type && !isa<vector::MaskOp>(op->getParentOp())) {
        OpBuilder builder(op->getNextNode());
        bufferization::AllocTensorOp::create(builder, op->getLoc(), type,
                                             ValueRange(), result);
      }
  });
  return changed;
}

bool Runner::makesInvalidView(ModuleOp module, size_t input) const {
  return interpret(*copyEachTensor(module), input).kind ==
         Outcome::Kind::UndefinedBehavior;
}

bool Runner::blameInvalidView(size_t input) {
  if (!makesInvalidView(subject.module.get(), input))
    return false;
  finding.note(Tally::CopiedInvalidView);
  return true;
}

void Runner::blameOutput(size_t input, const Behavior &actual,
                         StringRef difference) {
  Fault fault = Fault::Differs;
  if (strays(actual))
    fault = Fault::Stray;
  else if (actual.ending == Behavior::Ending::Trapped)
    fault = Fault::Trap;
  finding.input = input;
  blame(finding, fault, difference);
}

bool fuzz::strays(const Behavior &behavior) {
  return behavior.ending == Behavior::Ending::StrayAccess;
}

bool fuzz::refines(const std::optional<Behavior> &actual,
                   const Behavior &expected) {
  return actual && !findDifference(expected, *actual);
}
