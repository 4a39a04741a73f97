//===- Storage.cpp - The elements of a tensor or vector -------------------===//

#include "Storage.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <limits>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static int64_t getWordsPerElement(Type type) {
  return std::max(1U, APInt::getNumWords(getScalarWidth(type)));
}

bool interpreter::hasElements(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable();
  return isa<TensorType>(type);
}

ArrayRef<int64_t> interpreter::getLaneShape(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || !hasElements(tensor.getElementType()))
    return {};
  return cast<ShapedType>(tensor.getElementType()).getShape();
}

int64_t interpreter::countPositions(ArrayRef<int64_t> shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    if (llvm::MulOverflow(count, size, count))
      count = std::numeric_limits<int64_t>::max();
  return count;
}

int64_t interpreter::countWords(Type type, ArrayRef<int64_t> shape) {
  return countPositions({countPositions(shape),
                         countPositions(getLaneShape(type)),
                         getWordsPerElement(type)});
}

bool interpreter::admitsShape(Type type, ArrayRef<int64_t> shape) {
  if (!hasElements(type))
    return shape.empty();
  auto shaped = cast<ShapedType>(type);
  return !shaped.hasRank() ||
         llvm::equal(shaped.getShape(), shape, [](int64_t dim, int64_t size) {
           return ShapedType::isDynamic(dim) || dim == size;
         });
}

Storage::Storage(Type type, ArrayRef<int64_t> shape, Meter meter)
    : shape(shape), lanes(countPositions(getLaneShape(type))),
      width(getScalarWidth(type)), wordsPerElement(getWordsPerElement(type)),
      words(countPositions(shape) * lanes * wordsPerElement),
      states(words.size() / wordsPerElement), meter(std::move(meter)) {
  if (this->meter)
    *this->meter += getNumWords();
}

Storage::Storage(const Storage &other, Meter meter)
    : shape(other.shape), lanes(other.lanes), deferred(other.deferred),
      width(other.width), wordsPerElement(other.wordsPerElement),
      words(other.words), states(other.states), writers(other.writers),
      meter(std::move(meter)) {
  if (this->meter)
    *this->meter += getNumWords();
}

Storage::Storage(Type type, ArrayRef<int64_t> shape, Deferred deferred)
    : shape(shape), deferred(std::make_shared<Deferred>(std::move(deferred))),
      width(getScalarWidth(type)), wordsPerElement(getWordsPerElement(type)) {}

Element Storage::compute(int64_t number) const {
  const Storage *cells = this;
  while (cells->deferred && cells->deferred->earlier &&
         cells->deferred->isKept(number))
    cells = cells->deferred->earlier.get();
  return cells->deferred ? cells->deferred->compute(number)
                         : cells->get(number);
}

RuntimeValue interpreter::getInFull(RuntimeValue value) {
  if (!isDeferred(value))
    return value;
  auto cells = std::make_shared<Storage>(value.getType(), value.getShape());
  for (int64_t number : llvm::seq(cells->size()))
    cells->keep(number, value.getElement(number));
  return ValueAccess::create(value.getType(), std::move(cells));
}

Storage::~Storage() {
  if (meter)
    *meter -= getNumWords();
}

void Storage::setCell(int64_t cell, const RuntimeValue &value,
                      Operation *writer) {
  if (isScalar(value))
    return set(cell, scalarOf(value), writer);
  for (int64_t lane = 0; lane < lanes; ++lane)
    copyElement(cell * lanes + lane, cellsOf(value), lane, writer);
}

void Storage::fill(const RuntimeValue &value, Operation *writer) {
  for (int64_t cell = 0, end = getNumCells(); cell < end; ++cell)
    setCell(cell, value, writer);
}

void Storage::makeUnspecified(int64_t cell, Operation *writer) {
  for (int64_t number = cell * lanes; number < (cell + 1) * lanes; ++number) {
    words[number * wordsPerElement] = 0;
    states[number] = Unspecified;
    setWriter(number, writer);
  }
}
