//===- ValueOps.cpp - Constants, poison and selection ---------------------===//

#include "Frame.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Reads the elements of a `dense_resource`, each a whole number of bytes.
static bool readResource(DenseResourceElementsAttr resource, Storage &cells,
                         Operation *writer) {
  const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  Type type = getScalarType(resource.getType());
  unsigned width = getScalarWidth(type);
  unsigned bytes = llvm::divideCeil(width, 8U);
  if (!blob || std::cmp_not_equal(blob->getData().size(), cells.size() * bytes))
    return false;
  const auto *data = reinterpret_cast<const uint8_t *>(blob->getData().data());
  for (int64_t number : llvm::seq(cells.size())) {
    APInt bits(bytes * 8, 0);
    llvm::LoadIntFromMemory(bits, data + number * bytes, bytes);
    cells.set(number, {bits.zextOrTrunc(width)}, writer);
  }
  return true;
}

/// Reads elements that the attribute can list as `T`.
template <typename T>
static bool readValues(ElementsAttr elements, Storage &cells, Operation *writer,
                       APInt (*getBits)(const T &)) {
  auto values = elements.tryGetValues<T>();
  if (!values)
    return false;
  int64_t number = 0;
  for (const T &value : *values)
    cells.set(number++, {getBits(value)}, writer);
  return true;
}

static APInt getBits(const APInt &value) { return value; }
static APInt getBits(const APFloat &value) { return value.bitcastToAPInt(); }
template <typename T>
static APInt getComplexBits(const std::complex<T> &value) {
  return getBits(value.imag()).concat(getBits(value.real()));
}

static bool readElements(Attribute attribute, Storage &cells,
                         Operation *writer) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return readResource(resource, cells, writer);
  auto elements = dyn_cast<ElementsAttr>(attribute);
  if (!elements)
    return false;
  Type type = elements.getElementType();
  if (type.isIntOrIndex())
    return readValues<APInt>(elements, cells, writer, getBits);
  if (isa<FloatType>(type))
    return readValues<APFloat>(elements, cells, writer, getBits);
  auto complex = dyn_cast<ComplexType>(type);
  if (complex && isa<FloatType>(complex.getElementType()))
    return readValues(elements, cells, writer, getComplexBits<APFloat>);
  return complex && readValues(elements, cells, writer, getComplexBits<APInt>);
}

void interpreter::runConstant(const Instruction &instruction, Frame &frame) {
  Operation *op = instruction.op;
  Type type = op->getResult(0).getType();
  if (instruction.constant.getType())
    return ValueAccess::setScalar(
        frame[instruction.results[0]], type,
        {scalarOf(instruction.constant).bits, true, frame.asWriter(op)});

  auto constant = dyn_cast<arith::ConstantOp>(op);
  if (constant && hasElements(type)) {
    std::optional<RuntimeValue> value =
        frame.allocateResult(op, cast<ShapedType>(type).getShape());
    if (!value)
      return;
    if (readElements(constant.getValue(), mutableCellsOf(*value),
                     frame.asWriter(op)))
      return frame.set(constant, std::move(*value));
  }
  frame.stop(Outcome::Kind::Unsupported, op,
             "its data is missing, or in a form that the interpreter lacks");
}

static void runPoison(ub::PoisonOp op, Frame &frame) {
  frame.setPoison(op, "it is a poison constant");
}

/// Takes each element from the operand that its condition chooses.
static void selectElements(arith::SelectOp op, Frame &frame) {
  if (frame.spreadsPoison(op, op->getOperands()))
    return;
  const RuntimeValue &condition = frame.get(op.getCondition());
  const RuntimeValue &onTrue = frame.get(op.getTrueValue());
  const RuntimeValue &onFalse = frame.get(op.getFalseValue());
  if (isScalar(onTrue))
    return frame.set(op, RuntimeValue::getUnspecified(op.getType(), {}));
  bool shapesAgree = onTrue.getShape() == onFalse.getShape();
  if (isScalar(condition) && !shapesAgree)
    return frame.stop(Outcome::Kind::Indeterminate, op,
                      "an unspecified condition decides the shape");
  if (!shapesAgree ||
      (!isScalar(condition) && condition.getShape() != onTrue.getShape()))
    return frame.setPoison(op, "operands of unlike shapes");

  std::optional<RuntimeValue> result =
      frame.allocateResult(op, onTrue.getShape());
  if (!result)
    return;
  Storage &cells = mutableCellsOf(*result);
  for (int64_t cell : llvm::seq(cells.getNumCells())) {
    Element choice = condition.getElement(isScalar(condition) ? 0 : cell);
    if (choice.specified)
      cells.copyCell(cell, cellsOf(choice.bits.isOne() ? onTrue : onFalse),
                     cell, nullptr);
  }
  frame.set(op, std::move(*result));
}

static void runSelect(const Instruction &instruction, Frame &frame) {
  const RuntimeValue &condition = frame[instruction.operands[0]];
  if (!isScalar(condition) || !scalarOf(condition).specified)
    return selectElements(cast<arith::SelectOp>(instruction.op), frame);
  unsigned chosen = scalarOf(condition).bits.isOne() ? 1 : 2;
  frame[instruction.results[0]] = frame[instruction.operands[chosen]];
}

void interpreter::addValueOps(OpTable &table) {
  table.add<arith::ConstantOp>(runConstant);
  table.add<arith::SelectOp>(runSelect, OnPoison::Run);
  table.add<runPoison>();
}
