//===- Frame.cpp - One call in progress -----------------------------------===//

#include "Frame.h"

#include "Demand/Demand.h"
#include "kerf/Interpreter/Literal.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Blocks run by recursion, so nesting times call depth must fit the stack.
static constexpr unsigned maxBlockDepth = 1200;

std::string interpreter::describeShape(ArrayRef<int64_t> shape) {
  return shape.empty() ? "rank 0" : formatShape(shape);
}

static std::string describeContradiction(Type type, ArrayRef<int64_t> shape) {
  return llvm::formatv("shape {0} contradicts the type {1}",
                       describeShape(shape), type);
}

RuntimeValue Frame::take(OpOperand &use) {
  RuntimeValue &value = slots[routine.getSlot(use.get())];
  if (isScalar(value) || !routine.isLastUse(use))
    return value;
  return std::exchange(value, {});
}

Values Frame::take(MutableArrayRef<OpOperand> uses) {
  Values values;
  for (OpOperand &use : uses)
    values.push_back(take(use));
  return values;
}

APInt Frame::decide(Operation *op, const Element &element) {
  if (element.poison)
    setUndefined(op, "poison decides what it does");
  else if (!element.specified)
    stop(Outcome::Kind::Indeterminate, op,
         "an unspecified element decides what it does");
  else if (element.leeway != Leeway::None)
    run.outcome.isOneOfSeveral = true;
  return element.bits;
}

APInt Frame::getControl(Operation *op, Value value) {
  if (!get(value).isPoison())
    return decide(op, scalarOf(get(value)));
  setUndefined(op, "poison decides control flow");
  return APInt::getZero(getScalarWidth(value.getType()));
}

int64_t Frame::getIndex(Operation *op, OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return decide(op, scalarOf(get(value))).getSExtValue();
  return cast<IntegerAttr>(cast<Attribute>(index)).getInt();
}

Shape Frame::getIndices(Operation *op, ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector<6>(
      indices, [&](OpFoldResult index) { return getIndex(op, index); });
}

Shape Frame::getIndices(Operation *op, ValueRange indices) {
  return llvm::map_to_vector<6>(
      indices, [&](Value index) { return getIndex(op, index); });
}

Shape Frame::getIndices(Operation *op, ArrayRef<int64_t> statics,
                        ValueRange dynamics) {
  Shape indices(statics);
  size_t next = 0;
  for (int64_t &index : indices)
    if (ShapedType::isDynamic(index))
      index = getIndex(op, dynamics[next++]);
  return indices;
}

bool Frame::hasRoom(Operation *op, int64_t words) {
  int64_t limit = std::min(run.options.maxElements, maxWords);
  if (words > limit - *run.meter)
    stop(Outcome::Kind::LimitReached, op,
         "more than " + Twine(limit) + " elements at once");
  return charge(op, words);
}

std::optional<RuntimeValue> Frame::allocate(Operation *op, Type type,
                                            ArrayRef<int64_t> shape) {
  if (!hasRoom(op, countWords(type, shape)))
    return std::nullopt;
  return ValueAccess::create(type,
                             std::make_shared<Storage>(type, shape, run.meter));
}

bool Frame::admitsResult(Value result, ArrayRef<int64_t> shape) {
  Operation *op = result.getDefiningOp();
  Type type = result.getType();
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    setInvalid(op, "negative size in " + formatPosition(shape));
  else if (!admitsShape(type, shape))
    setInvalid(op, describeContradiction(type, shape));
  else
    return true;
  return false;
}

std::optional<RuntimeValue> Frame::allocateResult(Operation *op,
                                                  ArrayRef<int64_t> shape) {
  if (!admitsResult(op->getResult(0), shape))
    return std::nullopt;
  return allocate(op, op->getResult(0).getType(), shape);
}

Storage *Frame::makeWritable(Operation *op, RuntimeValue &value) {
  if (ValueAccess::storage(value).use_count() > 1) {
    if (!hasRoom(op, cellsOf(value).getNumWords()))
      return nullptr;
    value = ValueAccess::create(
        value.getType(), std::make_shared<Storage>(cellsOf(value), run.meter));
  }
  return &mutableCellsOf(value);
}

RuntimeValue Frame::load(const Storage &cells, int64_t cell, Type type) {
  RuntimeValue value;
  if (!hasElements(type)) {
    ValueAccess::setScalar(value, type, cells.get(cell));
    return value;
  }
  auto lanes = std::make_shared<Storage>(
      type, cast<VectorType>(type).getShape(), run.meter);
  for (int64_t lane = 0; lane < cells.lanes; ++lane)
    lanes->copyElement(lane, cells, cell * cells.lanes + lane, nullptr);
  return ValueAccess::create(type, std::move(lanes));
}

void Frame::set(Value result, RuntimeValue value) {
  Type type = result.getType();
  if (value.isPoison() && isa<VectorType>(type) && hasElements(type))
    return setPoisonElements(result, value.getPoisonOrigin());
  if (value.isPoison())
    value = ValueAccess::retypePoison(std::move(value), type);
  else if (viewOf(value) || admitsShape(type, value.getShape()))
    ValueAccess::setType(value, type);
  else
    return setInvalid(result.getDefiningOp(),
                      describeContradiction(type, value.getShape()));
  slots[routine.getSlot(result)] = std::move(value);
}

void Frame::set(ValueRange results, Values values) {
  for (auto [result, value] : llvm::zip_equal(results, values))
    set(result, std::move(value));
}

void Frame::setIndex(Value result, int64_t index) {
  ValueAccess::setScalar(slots[routine.getSlot(result)], result.getType(),
                         {APInt(64, index, /*isSigned=*/true), true,
                          asWriter(result.getDefiningOp())});
}

void Frame::report(Operation *op, const Fault &fault) {
  switch (fault.kind) {
  case Fault::Kind::None:
    return;
  case Fault::Kind::Poison:
    return setPoison(op, fault.reason);
  case Fault::Kind::Undefined:
    return setUndefined(op, fault.reason);
  case Fault::Kind::IndexOverflow:
    return stop(Outcome::Kind::IndexOverflow, op, fault.reason);
  case Fault::Kind::Unsupported:
    return stop(Outcome::Kind::Unsupported, op, fault.reason);
  }
}

void Frame::stop(Outcome::Kind kind, Operation *op, const Twine &reason,
                 Operation *cause) {
  if (stopped())
    return;
  run.outcome.cause = cause;
  run.outcome.kind = kind;
  run.outcome.op = op;
  run.outcome.reason = reason.str();
}

void Frame::resume() {
  run.outcome.kind = Outcome::Kind::Returned;
  run.outcome.op = run.outcome.cause = nullptr;
  run.outcome.reason.clear();
}

void Frame::stopAtStepLimit(Operation *op) {
  stop(Outcome::Kind::LimitReached, op,
       "more than " + Twine(run.options.maxSteps) + " steps");
}

void Frame::checkDeadline(Operation *op) {
  // About a millisecond of the slowest steps.
  run.workBeforeClock = 4096;
  const auto &deadline = run.options.deadline;
  if (deadline && std::chrono::steady_clock::now() >= *deadline)
    stop(Outcome::Kind::LimitReached, op, "out of time");
}

void Frame::execute(const Instruction &instruction) {
  if (LLVM_UNLIKELY(run.demand) &&
      !run.demand->forceOperands(instruction, *this))
    return;
  if (instruction.onPoison == OnPoison::Spread)
    for (unsigned slot : instruction.operands)
      if (slots[slot].isPoison())
        return spread(instruction.op, slots[slot]);
  if (instruction.onPoison != OnPoison::Access ||
      admitsOperands(instruction.op))
    instruction.handler(instruction, *this);
}

bool Frame::runBody(const PreparedBlock &block) {
  llvm::SaveAndRestore depth(run.blockDepth, run.blockDepth + 1);
  if (run.blockDepth > maxBlockDepth)
    stop(Outcome::Kind::LimitReached, block.terminator.op->getParentOp(),
         "more than " + Twine(maxBlockDepth) + " nested regions and calls");
  for (const Instruction &instruction : block.body) {
    if (!charge(instruction.op, 1))
      return false;
    execute(instruction);
    release(instruction);
  }
  return keepsTime(block.terminator.op);
}

bool Frame::runRegion(Region &region, Values &values) {
  size_t stackHeight = run.memory.getStackHeight();
  for (Block *block = &region.front(); block;) {
    const PreparedBlock &prepared = getBlock(*block);
    for (auto [slot, value] : llvm::zip_equal(prepared.arguments, values))
      slots[slot] = std::move(value);
    values.clear();
    if (!runBody(prepared))
      return false;

    Operation *terminator = prepared.terminator.op;
    bool leaves = terminator->hasTrait<OpTrait::ReturnLike>() ||
                  isa<scf::ReduceReturnOp>(terminator) ||
                  isa<RegionBranchTerminatorOpInterface>(terminator);
    if (leaves)
      values = take(terminator->getOpOperands());
    block = leaves ? nullptr : takeBranch(terminator, *this, values);
    leave(prepared);
    run.exit = terminator;
  }
  run.memory.leaveScope(region.getParentOp(), stackHeight);
  return !stopped();
}

void Frame::yieldFrom(Region &region) {
  Values values;
  if (!stopped() && !region.empty() && runRegion(region, values))
    set(region.getParentOp()->getResults(), std::move(values));
}

void interpreter::callFunction(Run &run, FunctionOpInterface function,
                               Values &values) {
  llvm::SaveAndRestore depth(run.callDepth, run.callDepth + 1);
  Frame(run, run.program.getRoutine(function))
      .runRegion(function.getFunctionBody(), values);
}
