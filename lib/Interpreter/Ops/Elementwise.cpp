//===- Elementwise.cpp - Kernels on scalars, tensors and vectors ----------===//

#include "Frame.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// An operand with leeway decides whether a division is defined.
static void noteLeeway(const ScalarOp &scalar,
                       ArrayRef<const Element *> operands, Frame &frame) {
  if (scalar.division != Division::None)
    for (const Element *operand : operands)
      frame.run.outcome.isOneOfSeveral |= operand->leeway != Leeway::None;
}

void interpreter::runOnScalars(const Instruction &instruction, Frame &frame) {
  std::array<const Element *, maxScalarOperands> operands = {};
  size_t count = 0;
  for (unsigned slot : instruction.operands)
    operands[count++] = &scalarOf(frame[slot]);
  noteLeeway(instruction.scalar, {operands.data(), count}, frame);
  ScalarCall call(instruction.scalar);
  for (unsigned slot : instruction.results) {
    Element element = evaluate(call, {operands.data(), count});
    if (call.fault)
      return frame.report(instruction.op, call.fault);
    if (element.poison)
      return (void)frame.spreadsPoison(instruction.op,
                                       instruction.op->getOperands());
    element.writer = frame.asWriter(instruction.op);
    ValueAccess::setScalar(
        frame[slot], instruction.op->getResult(call.resultNumber++).getType(),
        std::move(element));
  }
}

/// Fills `cells` with one result of the op, unless the run stops.
static void computeElements(const Instruction &instruction, Frame &frame,
                            OpResult result, Storage &cells) {
  Operation *op = instruction.op;
  std::array<Element, maxScalarOperands> elements;
  SmallVector<const Element *, maxScalarOperands> operands;
  for (size_t i : llvm::seq(instruction.operands.size()))
    operands.push_back(&elements[i]);

  for (int64_t number = 0; number < cells.size() && frame.keepsTime(op);
       ++number) {
    for (auto [element, slot] : llvm::zip(elements, instruction.operands))
      element = frame[slot].getElement(isScalar(frame[slot]) ? 0 : number);
    noteLeeway(instruction.scalar, operands, frame);
    ScalarCall call(instruction.scalar);
    call.resultNumber = result.getResultNumber();
    Element element = evaluate(call, operands);
    if (call.fault.kind == Fault::Kind::Poison)
      element = getPoisonElement(getScalarWidth(result.getType()), op);
    else if (call.fault)
      return frame.report(op, call.fault);
    cells.set(number, element, frame.asWriter(op));
  }
}

/// Where an invalid access gives poison, a division that has an invalid view as
/// an operand may still trap.
static void checkDivisor(const Instruction &instruction, Frame &frame) {
  const ScalarOp &scalar = instruction.scalar;
  if (scalar.division == Division::None || frame.isInvalidAccessUndefined())
    return;
  const RuntimeValue &divisor = frame[instruction.operands[1]];
  if (!frame[instruction.operands[0]].isPoison() && !divisor.isPoison())
    return;
  Element poison = getPoisonElement(scalar.in.width, nullptr);
  for (int64_t number :
       llvm::seq(divisor.isPoison() ? 1 : divisor.getNumElements()))
    if (const char *trap =
            findTrap(scalar.division, poison,
                     divisor.isPoison() ? poison : divisor.getElement(number)))
      return frame.setUndefined(instruction.op, trap);
}

void interpreter::runOnElements(const Instruction &instruction, Frame &frame) {
  Operation *op = instruction.op;
  checkDivisor(instruction, frame);
  for (unsigned slot : instruction.operands)
    if (!frame.admitsOperand(op, frame[slot], /*isPosition=*/false))
      return;
  ArrayRef<int64_t> shape = frame[instruction.operands.back()].getShape();
  for (unsigned slot : instruction.operands)
    if (!isScalar(frame[slot]) && frame[slot].getShape() != shape)
      return frame.setMismatched(op, "operands of shapes " +
                                         describeShape(frame[slot].getShape()) +
                                         " and " + describeShape(shape));

  for (OpResult result : op->getResults()) {
    if (!admitsShape(result.getType(), shape))
      return frame.setMismatched(op, "its result cannot have the shape " +
                                         describeShape(shape));
    std::optional<RuntimeValue> value =
        frame.allocate(op, result.getType(), shape);
    if (!value)
      return;
    computeElements(instruction, frame, result, mutableCellsOf(*value));
    frame.set(result, std::move(*value));
  }
}
