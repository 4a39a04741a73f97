//===- Elementwise.cpp - Kernels on scalars, tensors and vectors ----------===//

#include "Frame.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Whether the divisor is undefined for some value of a poison dividend.
static bool mayFailOn(Division division, const Element &divisor) {
  return divisor.specified && (divisor.bits.isZero() ||
                               (division == Division::FailsOnZeroAndOverflow &&
                                divisor.bits.isAllOnes()));
}

static bool isUndefinedDivision(const Instruction &instruction, Frame &frame) {
  Division division = instruction.scalar.division;
  if (division == Division::None)
    return false;
  const RuntimeValue &divisor = frame[instruction.operands[1]];
  return divisor.isPoison() ||
         llvm::any_of(llvm::seq(divisor.getNumElements()), [&](int64_t number) {
           return mayFailOn(division, divisor.getElement(number));
         });
}

static void runOnPoison(const Instruction &instruction, Frame &frame,
                        const RuntimeValue &poison) {
  if (isUndefinedDivision(instruction, frame))
    return frame.setUndefined(
        instruction.op, "a division with poison, which may be any number");
  frame.spread(instruction.op, poison);
}

void interpreter::runOnScalars(const Instruction &instruction, Frame &frame) {
  std::array<const Element *, maxScalarOperands> operands = {};
  size_t count = 0;
  for (unsigned slot : instruction.operands) {
    if (frame[slot].isPoison())
      return runOnPoison(instruction, frame, frame[slot]);
    operands[count++] = &scalarOf(frame[slot]);
  }
  ScalarCall call(instruction.scalar);
  for (unsigned slot : instruction.results) {
    Element element = evaluate(call, {operands.data(), count});
    if (call.fault)
      return frame.report(instruction.op, call.fault);
    element.writer = frame.asWriter(instruction.op);
    ValueAccess::setScalar(
        frame[slot], instruction.op->getResult(call.resultNumber++).getType(),
        std::move(element));
  }
}

/// Fills `cells` with one result of the op. A lane of poison does not hide
/// undefined behaviour in a later one.
static Fault computeElements(const Instruction &instruction, Frame &frame,
                             unsigned resultNumber, Storage &cells) {
  std::array<Element, maxScalarOperands> elements;
  SmallVector<const Element *, maxScalarOperands> operands;
  for (size_t i : llvm::seq(instruction.operands.size()))
    operands.push_back(&elements[i]);

  Fault poison;
  for (int64_t number : llvm::seq(cells.size())) {
    for (auto [element, slot] : llvm::zip(elements, instruction.operands))
      element = frame[slot].getElement(isScalar(frame[slot]) ? 0 : number);
    ScalarCall call(instruction.scalar);
    call.resultNumber = resultNumber;
    Element result = evaluate(call, operands);
    if (!call.fault)
      cells.set(number, result, frame.asWriter(instruction.op));
    else if (call.fault.kind == Fault::Kind::Poison)
      poison = call.fault;
    else
      return call.fault;
  }
  return poison;
}

void interpreter::runOnElements(const Instruction &instruction, Frame &frame) {
  Operation *op = instruction.op;
  for (unsigned slot : instruction.operands)
    if (frame[slot].isPoison())
      return runOnPoison(instruction, frame, frame[slot]);
  ArrayRef<int64_t> shape = frame[instruction.operands.back()].getShape();
  for (unsigned slot : instruction.operands)
    if (!isScalar(frame[slot]) && frame[slot].getShape() != shape)
      return frame.setInvalid(op, "operands of shapes " +
                                      describeShape(frame[slot].getShape()) +
                                      " and " + describeShape(shape));

  for (OpResult result : op->getResults()) {
    std::optional<RuntimeValue> value =
        frame.allocate(op, result.getType(), shape);
    if (!value)
      return;
    if (Fault fault =
            computeElements(instruction, frame, result.getResultNumber(),
                            mutableCellsOf(*value)))
      return frame.report(op, fault);
    frame.set(result, std::move(*value));
  }
}
