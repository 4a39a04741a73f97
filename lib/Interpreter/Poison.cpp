//===- Poison.cpp - Poison, invalid views and invalid accesses ------------===//

#include "MemRefs.h"
#include "Ops/AffineMaps.h"
#include "Origins.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

std::string interpreter::describeOrigin(const Element &poison) {
  if (!poison.writer)
    return "";
  StringRef name = getOrigin(poison.writer)->getName().getStringRef();
  return (" from '" + name + "'").str();
}

std::string interpreter::describeOrigin(const RuntimeValue &poison) {
  if (!poison.getPoisonOrigin())
    return "";
  return describeOrigin(scalarOf(poison)) + ": " +
         poison.getPoisonReason().str();
}

std::optional<Element>
interpreter::findElement(const RuntimeValue &value,
                         bool (*matches)(const Element &)) {
  for (int64_t number : llvm::seq(value.getNumElements()))
    if (Element element = value.getElement(number); matches(element))
      return element;
  return std::nullopt;
}

void Frame::setPoison(Operation *op, const Twine &reason) {
  for (Value result : op->getResults())
    set(result, RuntimeValue::getPoison(result.getType(), op, reason));
}

void Frame::setPoisonElements(Value result, Operation *origin) {
  auto type = cast<ShapedType>(result.getType());
  Operation *op = result.getDefiningOp();
  std::optional<RuntimeValue> value = allocate(
      op ? op : result.getParentBlock()->getParentOp(), type, type.getShape());
  if (!value)
    return;
  Storage &cells = mutableCellsOf(*value);
  Element poison = getPoisonElement(getScalarWidth(type), origin);
  for (int64_t number : llvm::seq(cells.size()))
    cells.set(number, poison, nullptr);
  set(result, std::move(*value));
}

void Frame::spread(Operation *op, const RuntimeValue &poison) {
  if (!isMemoryEffectFree(op))
    return setUndefined(op, "an op with effects takes poison");
  for (Value result : op->getResults())
    set(result, poison);
}

bool Frame::spreadsPoison(Operation *op, ValueRange operands) {
  auto poison = llvm::find_if(
      operands, [&](Value operand) { return get(operand).isPoison(); });
  if (poison == operands.end())
    return false;
  spread(op, get(*poison));
  return true;
}

/// Whether some operands make `op`, an op in a region, undefined.
static bool mayTrap(Operation *op) {
  APInt divisor;
  if (OpTable::get().lookup(op).division != Division::None)
    return !matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
           !divisor.isStrictlyPositive();
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    return !split.getDynamicBasis().empty();
  if (auto map = op->getAttrOfType<AffineMapAttr>("map");
      map &&
      isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          op) &&
      interpreter::mayTrap(map.getValue(), SmallVector<MaybeIndex>(
                                               map.getValue().getNumInputs())))
    return true;
  return !op->hasTrait<OpTrait::IsTerminator>() && !isSpeculatable(op);
}

/// Skipping a region that may trap would hide what a valid operand brings out.
static bool holdsTrap(Operation *op) {
  return op
      ->walk([&](Operation *inner) {
        return inner != op && mayTrap(inner) ? WalkResult::interrupt()
                                             : WalkResult::advance();
      })
      .wasInterrupted();
}

bool Frame::isInvalidAccessUndefined(Operation *op) const {
  return isInvalidAccessUndefined() ||
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) ||
         holdsTrap(op);
}

void Frame::setInvalid(Operation *op, const Twine &reason) {
  if (isInvalidAccessUndefined(op) &&
      OpTable::get().lookup(op).onPoison == OnPoison::Access)
    setUndefined(op, reason);
  else
    setPoison(op, reason);
}

void Frame::setMismatched(Operation *op, const Twine &reason) {
  if (isInvalidAccessUndefined(op) || !isSpeculatable(op))
    setUndefined(op, reason);
  else
    setPoison(op, reason);
}

bool Frame::admitsOperand(Operation *op, const RuntimeValue &value,
                          bool isPosition) {
  if (value.isPoison() && (isPosition || !isScalar(value))) {
    if (isInvalidAccessUndefined(op))
      setUndefined(op,
                   (isScalar(value) ? "a position or size is poison"
                                    : "it accesses an invalid view") +
                       describeOrigin(value),
                   value.getPoisonOrigin());
    else
      spread(op, value);
    return false;
  }
  if (!isPosition || (isScalar(value) && scalarOf(value).specified))
    return true;
  if (std::optional<Element> poison = findElement(value, isPoisonElement)) {
    setInvalid(op, "a position or mask is poison" + describeOrigin(*poison));
    return false;
  }
  if (isInvalidAccessUndefined(op) &&
      findElement(value, [](const Element &e) { return !e.specified; }))
    setUndefined(op, "a position, size or mask is unspecified");
  return !stopped();
}

bool Frame::admitsOperands(Operation *op) {
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &use) {
    const RuntimeValue &value = get(use.get());
    bool isPlain = isScalar(value) && scalarOf(value).specified;
    if (isScalar(value) && isa<BaseMemRefType>(value.getType()))
      return getViewOrStop(op, value, *this) != nullptr;
    return isPlain || admitsOperand(op, value, isPosition(use));
  });
}
