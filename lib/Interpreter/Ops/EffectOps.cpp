//===- EffectOps.cpp - Calls, prints and assertions -----------------------===//

#include "MemRefs.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Adds to the trace, which counts against the limit on elements since it
/// never shrinks.
static void record(Operation *op, std::string name, ValueRange operands,
                   Frame &frame) {
  auto words = static_cast<int64_t>(
      (sizeof(Effect) + name.size() + operands.size() * sizeof(RuntimeValue)) /
      sizeof(uint64_t));
  if (!frame.hasRoom(op, words))
    return;
  *frame.run.meter += words;
  Effect effect{op, std::move(name), {}};
  effect.mayNotReturn = isa<func::CallOp>(op);
  for (Value operand : operands) {
    std::optional<RuntimeValue> seen = observe(op, frame.get(operand), frame);
    if (!seen)
      return;
    effect.operands.push_back(std::move(*seen));
  }
  frame.run.outcome.effects.push_back(std::move(effect));
}

/// Any results would do, as long as two runs with the same trace get the same.
static void inventResults(func::CallOp op, Frame &frame) {
  constexpr int64_t dynamicSize = 4;
  uint64_t seed =
      llvm::xxh3_64bits(op.getCallee()) + frame.run.outcome.effects.size();
  for (Value result : op.getResults()) {
    Type type = getContentsType(result.getType());
    Shape shape;
    if (hasElements(type) && cast<ShapedType>(type).hasRank())
      shape = Shape(cast<ShapedType>(type).getShape());
    llvm::replace(shape, ShapedType::kDynamic, dynamicSize);
    auto first = static_cast<int64_t>(++seed % (type.isIndex() ? 3 : 97));
    if (!frame.hasRoom(op, countWords(type, shape)))
      return;
    RuntimeValue value = getCountingValue(type, shape, first);
    if (type != result.getType()) {
      if (std::optional<RuntimeValue> memref = placeInMemory(
              op, Buffer::Kind::Foreign, result.getType(), value, frame))
        frame.set(result, std::move(*memref));
      continue;
    }
    // The copy is on the run's meter.
    if (RuntimeValue shared = value;
        !isScalar(value) && !frame.makeWritable(op, value))
      return;
    frame.set(result, std::move(value));
  }
}

static void runCall(func::CallOp op, Frame &frame) {
  Run &run = frame.run;
  auto callee = run.program.symbols.lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
  if (!callee || callee.isExternal()) {
    record(op, llvm::formatv("call {0}", op.getCalleeAttr()), op.getOperands(),
           frame);
    return inventResults(op, frame);
  }
  if (run.callDepth > run.options.maxCallDepth)
    return frame.stop(Outcome::Kind::LimitReached, op,
                      "more than " + Twine(run.options.maxCallDepth) +
                          " nested calls");
  Values values = frame.take(op->getOpOperands());
  callFunction(run, callee, values);
  if (!frame.stopped())
    frame.set(op.getResults(), std::move(values));
}

static void runPrint(vector::PrintOp op, Frame &frame) {
  std::string name = "print";
  if (StringAttr text = op.getStringLiteralAttr())
    name += llvm::formatv(" {0}", Attribute(text));
  if (op.getPunctuation() != vector::PrintPunctuation::NewLine)
    name += llvm::formatv(" <{0}>", stringifyEnum(op.getPunctuation()));
  record(op, std::move(name), op->getOperands(), frame);
}

static void runAssert(cf::AssertOp op, Frame &frame) {
  if (frame.getControl(op, op.getArg()).isOne() || frame.stopped())
    return;
  record(op, llvm::formatv("abort {0}", Attribute(op.getMsgAttr())), {}, frame);
  frame.stop(Outcome::Kind::Aborted, op, op.getMsg());
}

void interpreter::addEffectOps(OpTable &table) {
  table.add<runCall>(OnPoison::Run);
  table.add<runPrint>(OnPoison::Run);
  table.add<runAssert>();
}
