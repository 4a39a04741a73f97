//===- RuntimeValue.cpp - What an SSA value holds in a run ----------------===//

#include "kerf/Interpreter/RuntimeValue.h"

#include "View.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

Type kerf::getScalarType(Type type) {
  while (hasElements(type))
    type = cast<ShapedType>(type).getElementType();
  return type;
}

unsigned kerf::getScalarWidth(Type type) {
  type = getScalarType(type);
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getScalarWidth(complex.getElementType());
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64;
}

RuntimeValue RuntimeValue::getScalar(Type type, APInt bits) {
  assert(!hasElements(type) && bits.getBitWidth() == getScalarWidth(type) &&
         "expected a scalar type and bits of its width");
  RuntimeValue value;
  ValueAccess::setScalar(value, type, {std::move(bits)});
  return value;
}

RuntimeValue RuntimeValue::get(Type type, ArrayRef<int64_t> shape,
                               ArrayRef<APInt> elements) {
  RuntimeValue value = getUnspecified(type, shape);
  assert(static_cast<int64_t>(elements.size()) == value.getNumElements() &&
         "expected one entry for each element");
  for (auto [number, bits] : llvm::enumerate(elements))
    value.setElement(static_cast<int64_t>(number), {bits});
  return value;
}

RuntimeValue RuntimeValue::getUnspecified(Type type, ArrayRef<int64_t> shape) {
  assert(admitsShape(type, shape) && "the shape contradicts the type");
  if (hasElements(type))
    return ValueAccess::create(type, std::make_shared<Storage>(type, shape));
  RuntimeValue value = getScalar(type, APInt::getZero(getScalarWidth(type)));
  value.scalar.specified = false;
  return value;
}

RuntimeValue RuntimeValue::getPoison(Type type, Operation *origin,
                                     const Twine &reason) {
  RuntimeValue value =
      ValueAccess::create(type, std::make_shared<Storage>(reason.str()));
  value.poison = true;
  value.scalar.writer = origin;
  return ValueAccess::retypePoison(std::move(value), type);
}

StringRef RuntimeValue::getPoisonReason() const {
  if (!poison)
    return {};
  return storage ? StringRef(storage->poisonReason)
                 : "it made a poison element";
}

ArrayRef<int64_t> RuntimeValue::getShape() const {
  if (view && !poison)
    return view->shape;
  return storage ? ArrayRef<int64_t>(storage->shape) : ArrayRef<int64_t>();
}

SmallVector<int64_t> RuntimeValue::getFullShape() const {
  SmallVector<int64_t> shape(getShape());
  llvm::append_range(shape, getLaneShape(type));
  return shape;
}

int64_t RuntimeValue::getNumElements() const {
  return isScalar(*this) ? 1 : storage->size();
}

Element RuntimeValue::getElement(int64_t number) const {
  assert(number >= 0 && number < getNumElements() && "no such element");
  return isScalar(*this) ? scalar : storage->get(number);
}

void RuntimeValue::setElement(int64_t number, Element element) {
  assert(number >= 0 && number < getNumElements() && "no such element");
  assert(element.bits.getBitWidth() == getScalarWidth(type) && "wrong width");
  if (isScalar(*this))
    return ValueAccess::setScalar(*this, type, std::move(element));
  if (storage->deferred)
    *this = getInFull(*this);
  if (storage.use_count() > 1)
    storage = std::make_shared<Storage>(*storage, nullptr);
  storage->set(number, element, element.writer);
}
