//===- MemRefs.cpp - What ops do with whole memrefs -----------------------===//

#include "MemRefs.h"

#include "Accessor.h"
#include "ArgumentLayout.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

const View *interpreter::getViewOrStop(Operation *op,
                                       const RuntimeValue &memref,
                                       Frame &frame) {
  if (!viewOf(memref))
    frame.stop(Outcome::Kind::Unsupported, op,
               "its memref was given as a token, without elements");
  return viewOf(memref);
}

RuntimeValue interpreter::makeMemRef(Operation *op, Type type, View view) {
  std::optional<std::string> error = conform(view, cast<BaseMemRefType>(type));
  RuntimeValue memref;
  if (error)
    memref = RuntimeValue::getPoison(type, op, *error);
  ValueAccess::setView(memref, type, std::make_shared<View>(std::move(view)));
  return memref;
}

RuntimeValue interpreter::makeInvalidView(RuntimeValue poison, Type type,
                                          const RuntimeValue &source) {
  poison = ValueAccess::retypePoison(std::move(poison), type);
  ValueAccess::setView(poison, type, ValueAccess::view(source));
  return poison;
}

std::optional<RuntimeValue>
interpreter::allocateMemRef(Operation *op, Buffer::Kind kind, Type type,
                            ArrayRef<int64_t> shape, Frame &frame,
                            std::optional<Layout> layout) {
  auto memref = cast<BaseMemRefType>(type);
  if (!layout)
    layout = chooseLayout(memref, shape, /*seed=*/0, /*number=*/0);
  std::optional<Span> span = layout ? getSpan(*layout, shape) : std::nullopt;
  Buffer buffer;
  buffer.firstCell = span ? std::min<int64_t>(span->lowest, 0) : 0;
  int64_t numCells = span ? span->highest + 1 - buffer.firstCell : INT64_MAX;
  Type flat =
      RankedTensorType::get({ShapedType::kDynamic}, memref.getElementType());
  if (!frame.hasRoom(op, countWords(flat, numCells)) || !layout)
    return std::nullopt;

  buffer.kind = kind;
  buffer.origin = op;
  buffer.elementType = memref.getElementType();
  buffer.cells = std::make_unique<Storage>(flat, numCells, frame.run.meter);
  if (Operation *writer = frame.asWriter(op))
    for (int64_t cell : llvm::seq(numCells))
      buffer.cells->makeUnspecified(cell, writer);
  return makeMemRef(op, type,
                    {frame.run.memory.add(std::move(buffer)), 0, Shape(shape),
                     std::move(*layout)});
}

std::optional<RuntimeValue>
interpreter::placeInMemory(Operation *op, Buffer::Kind kind, Type type,
                           const RuntimeValue &contents, Frame &frame,
                           std::optional<Layout> layout) {
  ArrayRef<int64_t> shape = contents.getShape();
  std::optional<RuntimeValue> memref =
      allocateMemRef(op, kind, type, shape, frame, std::move(layout));
  if (!memref || memref->isPoison())
    return memref;
  const View &view = *viewOf(*memref);
  copyBox(*view.buffer->cells,
          {view.layout.first - view.buffer->firstCell, view.layout.strides},
          cellsOf(contents), Layout::get(shape), shape, nullptr);
  return memref;
}

void interpreter::freeMemRef(Operation *op, const RuntimeValue &memref,
                             Frame &frame) {
  if (memref.isPoison() && !viewOf(memref))
    return frame.setUndefined(op, "it frees poison" + describeOrigin(memref),
                              memref.getPoisonOrigin());
  const View *view = getViewOrStop(op, memref, frame);
  if (!view)
    return;
  Buffer &buffer = *view->buffer;
  if (buffer.kind == Buffer::Kind::Stack)
    frame.setUndefined(op, "it frees a stack buffer", buffer.origin);
  else if (buffer.kind == Buffer::Kind::Global)
    frame.setUndefined(op, "it frees a global", buffer.origin);
  else if (buffer.freedBy)
    frame.setUndefined(op, "double free", buffer.freedBy);
  else
    frame.run.memory.free(buffer, op);
}

std::optional<RuntimeValue>
interpreter::readContents(Operation *op, const RuntimeValue &memref,
                          Frame &frame) {
  std::optional<Accessor> source = Accessor::open(op, memref, frame);
  if (!source)
    return std::nullopt;
  std::optional<RuntimeValue> contents =
      frame.allocate(op, getContentsType(memref.getType()), source->getShape());
  if (!contents)
    return std::nullopt;
  Storage &cells = mutableCellsOf(*contents);
  source->forEachCell([&](int64_t cell, int64_t number) {
    for (int64_t lane : llvm::seq(cells.lanes))
      cells.keep(number * cells.lanes + lane, source->read(cell, lane));
  });
  return frame.stopped() ? std::nullopt : std::move(contents);
}

void interpreter::writeContents(Operation *op, const RuntimeValue &contents,
                                const RuntimeValue &memref, Frame &frame) {
  std::optional<Accessor> target = Accessor::open(op, memref, frame);
  if (!target)
    return;
  const Storage &cells = cellsOf(contents);
  target->forEachCell([&](int64_t cell, int64_t number) {
    for (int64_t lane : llvm::seq(cells.lanes))
      target->write(cell, lane, cells.get(number * cells.lanes + lane));
  });
}

void interpreter::copyMemRef(Operation *op, const RuntimeValue &source,
                             const RuntimeValue &target, Frame &frame) {
  std::optional<Accessor> from = Accessor::open(op, source, frame);
  std::optional<Accessor> to = Accessor::open(op, target, frame);
  if (!from || !to)
    return;
  const View &read = from->getView(), &written = to->getView();
  if (read.shape != written.shape)
    return frame.setUndefined(op, "it copies shape " +
                                      describeShape(read.shape) + " to " +
                                      describeShape(written.shape));
  bool mayOverlap = from->sharesBuffer(written);
  if (mayOverlap && read.byteShift == written.byteShift &&
      read.layout.first == written.layout.first &&
      read.layout.strides == written.layout.strides) {
    to->forEachCell([&](int64_t cell, int64_t) { to->touch(cell); });
    return;
  }

  // Elements are copied in no order.
  std::optional<ParallelScope> scope;
  if (mayOverlap || mayRepeatCells(written.layout, written.shape))
    scope.emplace(frame.run.memory.races);
  Shape position(read.shape.size());
  bool isDone = from->forEachCell([&](int64_t cell, int64_t) {
    if (scope)
      scope->startIteration();
    for (int64_t lane : llvm::seq(from->getNumLanes()))
      to->write(written.layout.getCell(position), lane, from->read(cell, lane));
    advance(position, read.shape);
  });
  if (isDone)
    frame.run.memory.noteCopy(countPositions(read.shape) *
                              getSizeInBytes(from->getElementType()));
}

std::optional<RuntimeValue>
interpreter::observe(Operation *op, const RuntimeValue &value, Frame &frame) {
  if (value.isPoison() && isKnownMemRef(value.getType()))
    return RuntimeValue::getPoison(getContentsType(value.getType()),
                                   value.getPoisonOrigin(),
                                   value.getPoisonReason());
  return viewOf(value) ? readContents(op, value, frame) : value;
}

/// What a global holds when the run starts.
static std::optional<RuntimeValue>
getInitialValue(Operation *user, memref::GlobalOp global, Frame &frame) {
  Type type = getContentsType(global.getType());
  ArrayRef<int64_t> shape = global.getType().getShape();
  std::optional<RuntimeValue> value = frame.allocate(user, type, shape);
  if (!value || global.isUninitialized())
    return value;
  // Any elements would do, as long as two runs get the same.
  if (global.isExternal())
    return getCountingValue(
        type, shape,
        static_cast<int64_t>(llvm::xxh3_64bits(global.getSymName()) % 97));
  if (readElements(global.getInitialValueAttr(), mutableCellsOf(*value),
                   frame.asWriter(global)))
    return value;
  frame.stop(Outcome::Kind::Unsupported, user,
             "its data is missing, or in a form that the interpreter lacks");
  return std::nullopt;
}

std::optional<RuntimeValue>
interpreter::getGlobal(Operation *user, Operation *global, Frame &frame) {
  auto &globals = frame.run.memory.globals;
  if (auto known = globals.find(global); known != globals.end())
    return known->second;
  auto op = cast<memref::GlobalOp>(global);
  std::optional<RuntimeValue> value = getInitialValue(user, op, frame);
  if (value)
    value =
        placeInMemory(op, Buffer::Kind::Global, op.getType(), *value, frame);
  if (!value)
    return std::nullopt;
  viewOf(*value)->buffer->isConstant = op.getConstant();
  return globals[global] = std::move(*value);
}
