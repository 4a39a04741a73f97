//===- Accessor.cpp - Reads and writes through a memref -------------------===//

#include "Accessor.h"

#include "MemRefs.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

Accessor::Accessor(Operation *op, const RuntimeValue &memref, Frame &frame)
    : op(op), frame(&frame), view(ValueAccess::view(memref)),
      elementType(cast<BaseMemRefType>(memref.getType()).getElementType()),
      width(getScalarWidth(elementType)),
      lanes(hasElements(elementType)
                ? cast<VectorType>(elementType).getNumElements()
                : 1) {
  if (elementType != view->buffer->elementType || view->byteShift != 0)
    numBytes = getSizeInBytes(getScalarType(elementType));
}

std::optional<Accessor>
Accessor::open(Operation *op, const RuntimeValue &memref, Frame &frame) {
  if (memref.isPoison()) {
    frame.setUndefined(op,
                       "it accesses an invalid view" + describeOrigin(memref),
                       memref.getPoisonOrigin());
    return std::nullopt;
  }
  const View *view = getViewOrStop(op, memref, frame);
  if (!view)
    return std::nullopt;
  if (const Buffer &buffer = *view->buffer; buffer.freedBy) {
    frame.setUndefined(op,
                       buffer.kind == Buffer::Kind::Stack
                           ? "use of a stack buffer after its scope"
                           : "use after free",
                       buffer.freedBy);
    return std::nullopt;
  }
  return Accessor(op, memref, frame);
}

std::optional<int64_t> Accessor::findCell(ArrayRef<int64_t> position) const {
  if (contains(view->shape, position))
    return view->layout.getCell(position);
  frame->setUndefined(op, formatPosition(position) +
                              " is out of bounds in shape " +
                              describeShape(view->shape));
  return std::nullopt;
}

std::optional<int64_t> Accessor::locate(int64_t cell, int64_t lane) const {
  const Buffer &buffer = *view->buffer;
  if (buffer.freedBy) {
    frame->setUndefined(op, "use after free", buffer.freedBy);
    return std::nullopt;
  }
  std::optional<int64_t> first = cell;
  if (numBytes != 0) {
    first = llvm::checkedMulAdd(cell, lanes, lane);
    if (first)
      first = llvm::checkedMulAdd(*first, numBytes, view->byteShift);
  }
  int64_t count = std::max<int64_t>(numBytes, 1);
  int64_t end = buffer.firstCell + buffer.cells->shape.front();
  if (!first || *first < buffer.firstCell || *first > end - count) {
    frame->setUndefined(
        op,
        llvm::formatv("out of bounds: the element at offset {0}{1} lies "
                      "outside a buffer of {2} bytes",
                      cell,
                      view->byteShift == 0
                          ? ""
                          : " from byte " + std::to_string(view->byteShift),
                      buffer.bytes),
        buffer.origin);
    return std::nullopt;
  }
  int64_t number = *first - buffer.firstCell;
  for (int64_t part = 0; part < count && !buffer.isGap.empty(); ++part) {
    if (buffer.isGap[number + part]) {
      frame->setUndefined(op, "out of bounds: offset " + Twine(cell) +
                                  " is no element of the argument");
      return std::nullopt;
    }
  }
  return numBytes != 0 ? number : number * lanes + lane;
}

Element Accessor::readStored(int64_t number) const {
  Memory &memory = frame->run.memory;
  Buffer &buffer = *view->buffer;
  Element element = buffer.cells->get(number);
  if (memory.observer)
    memory.observer->noteRead(op, {buffer.serial, number}, element);
  if (memory.races.watches(buffer) && memory.races.noteRead(buffer, number)) {
    memory.noteRace(op);
    return {APInt::getZero(element.bits.getBitWidth()), false,
            frame->asWriter(op)};
  }
  return element;
}

void Accessor::writeStored(int64_t number, const Element &element) const {
  Memory &memory = frame->run.memory;
  Buffer &buffer = *view->buffer;
  Storage &cells = *buffer.cells;
  ++memory.version;
  if (memory.observer)
    memory.observer->noteWrite(op, {buffer.serial, number}, cells.get(number));
  if (memory.races.watches(buffer)) {
    Element old = cells.get(number);
    bool keepsBits =
        old.specified && element.specified && old.bits == element.bits;
    if (memory.races.noteWrite(buffer, number, keepsBits)) {
      memory.noteRace(op);
      return cells.set(number, getUnspecifiedElement(old.bits.getBitWidth()),
                       frame->asWriter(op));
    }
  }
  cells.set(number, element, frame->asWriter(op));
}

Element Accessor::read(int64_t cell, int64_t lane) const {
  std::optional<int64_t> number = locate(cell, lane);
  if (!number)
    return getUnspecifiedElement(width);
  if (numBytes == 0)
    return readStored(*number);

  Element whole{APInt::getZero(numBytes * 8)};
  for (int64_t part : llvm::seq(numBytes)) {
    Element byte = readStored(*number + part);
    if (byte.poison)
      return getPoisonElement(width, byte.writer);
    whole.bits.insertBits(byte.bits, part * 8);
    whole.specified &= byte.specified;
    whole.leeway = std::max(whole.leeway, byte.leeway);
    whole.writer = byte.writer;
  }
  whole.bits = whole.bits.trunc(width);
  return whole;
}

std::optional<int64_t> Accessor::locateForWrite(int64_t cell,
                                                int64_t lane) const {
  std::optional<int64_t> number = locate(cell, lane);
  if (!number || !view->buffer->isConstant)
    return number;
  frame->setUndefined(op, "a write to a constant", view->buffer->origin);
  return std::nullopt;
}

void Accessor::write(int64_t cell, int64_t lane, const Element &element) const {
  std::optional<int64_t> number = locateForWrite(cell, lane);
  if (!number)
    return;
  if (numBytes == 0)
    return writeStored(*number, element);

  APInt bits = element.bits.zext(numBytes * 8);
  Element byte = element;
  for (int64_t part : llvm::seq(numBytes)) {
    byte.bits = bits.extractBits(8, part * 8);
    writeStored(*number + part, byte);
  }
}

RuntimeValue Accessor::load(int64_t cell) const {
  RuntimeValue value;
  if (!hasElements(elementType)) {
    ValueAccess::setScalar(value, elementType, read(cell));
    return value;
  }
  auto cells = std::make_shared<Storage>(
      elementType, cast<VectorType>(elementType).getShape(), frame->run.meter);
  for (int64_t lane : llvm::seq(lanes))
    cells->keep(lane, read(cell, lane));
  return ValueAccess::create(elementType, std::move(cells));
}

void Accessor::store(int64_t cell, const RuntimeValue &value) const {
  if (isScalar(value))
    return write(cell, 0, scalarOf(value));
  for (int64_t lane : llvm::seq(lanes))
    write(cell, lane, cellsOf(value).get(lane));
}

bool Accessor::forEachCell(function_ref<void(int64_t, int64_t)> visit) const {
  return frame->charge(op,
                       countPositions({countPositions(view->shape), lanes})) &&
         forEachPosition(view->shape,
                         [&](ArrayRef<int64_t> position, int64_t number) {
                           visit(view->layout.getCell(position), number);
                           return frame->keepsTime(op);
                         });
}
