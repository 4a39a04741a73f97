//===- ValueOps.cpp - Constants, poison and selection ---------------------===//

#include "Frame.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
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
  if (!blob ||
      blob->getData().size() != static_cast<size_t>(cells.size() * bytes))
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

bool interpreter::readElements(Attribute attribute, Storage &cells,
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

static void runSizeOf(index::SizeOfOp op, Frame &frame) {
  frame.setIndex(op, getScalarWidth(op.getType()));
}

static void runPoison(ub::PoisonOp op, Frame &frame) {
  Type type = op.getType();
  if (hasElements(type) && cast<ShapedType>(type).hasStaticShape())
    return frame.setPoisonElements(op, op);
  frame.setPoison(op, "it is a poison constant");
}

static Element choose(const Element &condition, const Element &onTrue,
                      const Element &onFalse) {
  unsigned width = onTrue.bits.getBitWidth();
  if (!condition.specified)
    return condition.poison ? getPoisonElement(width, condition.writer)
                            : getUnspecifiedElement(width);
  Element chosen = condition.bits.isOne() ? onTrue : onFalse;
  if (condition.leeway != Leeway::None && chosen.specified)
    chosen.leeway = Leeway::Value;
  return chosen;
}

/// Takes each element from the operand that its condition chooses.
static void selectElements(arith::SelectOp op, Frame &frame) {
  const RuntimeValue &condition = frame.get(op.getCondition());
  const RuntimeValue &onTrue = frame.get(op.getTrueValue());
  const RuntimeValue &onFalse = frame.get(op.getFalseValue());
  if (!frame.admitsOperands(op))
    return;
  if (onTrue.getShape() != onFalse.getShape() ||
      (!isScalar(condition) && condition.getShape() != onTrue.getShape()))
    return frame.setMismatched(op, "operands of unlike shapes");

  std::optional<RuntimeValue> result =
      frame.allocateResult(op, onTrue.getShape());
  if (!result)
    return;
  Storage &cells = mutableCellsOf(*result);
  for (int64_t number = 0; number < cells.size() && frame.keepsTime(op);
       ++number) {
    Element chosen = choose(
        condition.getElement(isScalar(condition) ? 0 : number / cells.lanes),
        onTrue.getElement(number), onFalse.getElement(number));
    cells.set(number, chosen, chosen.writer);
  }
  frame.set(op, std::move(*result));
}

static void runSelect(const Instruction &instruction, Frame &frame) {
  auto op = cast<arith::SelectOp>(instruction.op);
  const RuntimeValue &condition = frame[instruction.operands[0]];
  const RuntimeValue &onTrue = frame[instruction.operands[1]];
  const RuntimeValue &onFalse = frame[instruction.operands[2]];
  RuntimeValue &result = frame[instruction.results[0]];
  const Element &choice = scalarOf(condition);
  bool isPlain = choice.specified && choice.leeway == Leeway::None;
  if (condition.isPoison() && isScalar(condition))
    frame.spread(op, condition);
  else if (!isPlain && isScalar(onTrue))
    ValueAccess::setScalar(result, op.getType(),
                           choose(choice, scalarOf(onTrue), scalarOf(onFalse)));
  else if (isScalar(condition) &&
           (choice.specified || !isa<VectorType>(op.getType())))
    result = frame.decide(op, choice).isOne() ? onTrue : onFalse;
  else
    selectElements(op, frame);
}

void interpreter::addValueOps(OpTable &table) {
  table.add<arith::ConstantOp>(runConstant);
  table.add<index::ConstantOp>(runConstant);
  table.add<index::BoolConstantOp>(runConstant);
  table.add<runSizeOf>();
  table.add<arith::SelectOp>(runSelect, OnPoison::Run);
  table.add<runPoison>();
}
