//===- Case.cpp - A program and the inputs to run it on -------------------===//

#include "Case.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

static constexpr StringLiteral kWritable =
    bufferization::BufferizationDialect::kWritableAttrName;

bool fuzz::isSketchedByValue(Type type) {
  return type.isIndex() || type.isInteger(1);
}

func::FuncOp fuzz::getFunction(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  return functions.empty() ? nullptr : *functions.begin();
}

SmallVector<RuntimeValue> fuzz::makeArguments(func::FuncOp function,
                                              const InputSketch &input) {
  SmallVector<RuntimeValue> arguments;
  // Above the elements of the generator's constants.
  int64_t next = 100;
  for (auto [type, numbers] : llvm::zip(function.getArgumentTypes(), input)) {
    if (type.isIntOrIndex() && !numbers.empty()) {
      arguments.push_back(RuntimeValue::getScalar(
          type, APInt(64, numbers.front()).trunc(getScalarWidth(type))));
      continue;
    }
    auto vector = dyn_cast<VectorType>(type);
    arguments.push_back(
        getCountingValue(type, vector ? vector.getShape() : numbers, next));
    next += arguments.back().getNumElements() + 1;
  }
  return arguments;
}

bool fuzz::isReadOnly(func::FuncOp function, unsigned argument) {
  auto writable = function.getArgAttrOfType<BoolAttr>(argument, kWritable);
  return writable && !writable.getValue();
}

void fuzz::markReadOnly(func::FuncOp function, unsigned argument) {
  function.setArgAttr(argument, kWritable,
                      BoolAttr::get(function.getContext(), false));
}

static bool isExit(const Effect &effect) {
  return isa<func::CallOp>(effect.op) &&
         llvm::any_of(effect.operands, [](const RuntimeValue &operand) {
           return operand.getType().isInteger(1) && !operand.isPoison() &&
                  operand.getElement(0).bits.isZero();
         });
}

RunOptions fuzz::getRunOptions(InvalidAccess invalidAccess) {
  RunOptions options;
  // Far above what a generated program needs on a sensible input.
  options.maxElements = 1 << 20;
  options.maxSteps = 5'000'000;
  options.invalidAccess = invalidAccess;
  return options;
}

bool fuzz::stopAtExit(Outcome &outcome) {
  auto exit = llvm::find_if(outcome.effects, isExit);
  if (exit == outcome.effects.end())
    return false;
  Outcome stopped;
  stopped.kind = Outcome::Kind::Aborted;
  stopped.op = exit->op;
  stopped.reason = "the call does not return";
  stopped.effects.assign(outcome.effects.begin(), exit + 1);
  stopped.isOneOfSeveral = outcome.isOneOfSeveral;
  outcome = std::move(stopped);
  return true;
}

Outcome fuzz::interpret(Interpreter &interpreter,
                        ArrayRef<RuntimeValue> arguments) {
  Outcome outcome = interpreter.run(arguments, getRunOptions());
  stopAtExit(outcome);
  return outcome;
}

ArgumentSketch fuzz::sketch(const RuntimeValue &value) {
  if (isSketchedByValue(value.getType()))
    return {static_cast<int64_t>(value.getElement(0).bits.getZExtValue())};
  return isa<TensorType>(value.getType()) ? ArgumentSketch(value.getShape())
                                          : ArgumentSketch();
}
