//===- Allocations.cpp - Where buffers come from and go -------------------===//

#include "MemRefs.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The layout of `type`, with `symbols` for its open offset and strides.
static std::optional<Layout> bindLayout(Operation *op, MemRefType type,
                                        ArrayRef<int64_t> shape,
                                        ValueRange symbols, Frame &frame) {
  if (symbols.empty() || !isa<StridedLayoutAttr>(type.getLayout())) {
    if (!symbols.empty())
      frame.stop(Outcome::Kind::Unsupported, op,
                 "its layout is an affine map with symbols");
    return std::nullopt;
  }
  Layout declared = getDeclaredLayout(type, shape);
  Shape numbers = {declared.first};
  numbers.append(declared.strides);
  numbers = frame.getIndices(op, numbers, symbols);
  return Layout{numbers.front(), Shape(llvm::drop_begin(numbers))};
}

/// Compiled code asks for a useless number of bytes, which does no harm on the
/// heap until the buffer is accessed.
static void allocateInvalid(Operation *op, Buffer::Kind kind,
                            const RuntimeValue &poison, Frame &frame) {
  if (kind == Buffer::Kind::Stack)
    return frame.setUndefined(op, "a size is negative or poison");
  auto type = cast<MemRefType>(op->getResult(0).getType());
  if (std::optional<RuntimeValue> base = allocateMemRef(
          op, kind, MemRefType::get({0}, type.getElementType()), {0}, frame))
    frame.set(op->getResult(0), makeInvalidView(poison, type, *base));
}

static void allocate(Operation *op, Buffer::Kind kind, ValueRange sizes,
                     ValueRange symbols, Frame &frame) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  for (Value operand : llvm::concat<Value>(sizes, symbols))
    if (frame.get(operand).isPoison())
      return allocateInvalid(op, kind, frame.get(operand), frame);
  Shape shape = frame.getIndices(op, type.getShape(), sizes);
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return allocateInvalid(
        op, kind,
        RuntimeValue::getPoison(type, op,
                                "negative size in " + formatPosition(shape)),
        frame);
  if (std::optional<RuntimeValue> memref =
          allocateMemRef(op, kind, type, shape, frame,
                         bindLayout(op, type, shape, symbols, frame)))
    frame.set(op->getResult(0), std::move(*memref));
}

static void runAlloc(memref::AllocOp op, Frame &frame) {
  allocate(op, Buffer::Kind::Heap, op.getDynamicSizes(), op.getSymbolOperands(),
           frame);
}

static void runAlloca(memref::AllocaOp op, Frame &frame) {
  allocate(op, Buffer::Kind::Stack, op.getDynamicSizes(),
           op.getSymbolOperands(), frame);
}

static void runAllocaScope(memref::AllocaScopeOp op, Frame &frame) {
  frame.yieldFrom(op.getBodyRegion());
}

static void runDealloc(memref::DeallocOp op, Frame &frame) {
  freeMemRef(op, frame.get(op.getMemref()), frame);
}

static void runRealloc(memref::ReallocOp op, Frame &frame) {
  const RuntimeValue &source = frame.get(op.getSource());
  allocate(op, Buffer::Kind::Heap, op->getOperands().drop_front(), {}, frame);
  if (frame.stopped() ||
      !frame.admitsOperand(op, frame.get(op), /*isPosition=*/false))
    return;
  View from = *viewOf(source), to = *viewOf(frame.get(op));
  from.shape = to.shape = {std::min(from.shape.front(), to.shape.front())};
  auto type = MemRefType::get(from.shape, op.getType().getElementType());
  copyMemRef(op, makeMemRef(op, type, from), makeMemRef(op, type, to), frame);
  freeMemRef(op, source, frame);
}

static void runGetGlobal(memref::GetGlobalOp op, Frame &frame) {
  Operation *global =
      frame.run.program.symbols.lookupNearestSymbolFrom(op, op.getNameAttr());
  if (std::optional<RuntimeValue> memref = getGlobal(op, global, frame))
    frame.set(op, std::move(*memref));
}

static void runClone(bufferization::CloneOp op, Frame &frame) {
  const RuntimeValue &source = frame.get(op.getInput());
  std::optional<RuntimeValue> clone = allocateMemRef(
      op, Buffer::Kind::Heap, op.getType(), source.getShape(), frame);
  if (!clone)
    return;
  copyMemRef(op, source, *clone, frame);
  frame.set(op, std::move(*clone));
}

/// Null for poison that never had a buffer, and for a token.
static const Buffer *getBuffer(Value memref, Frame &frame) {
  const View *view = viewOf(frame.get(memref));
  return view ? view->buffer.get() : nullptr;
}

static void runDeallocIfOwned(bufferization::DeallocOp op, Frame &frame) {
  SmallPtrSet<const Buffer *, 8> owned, retained;
  for (Value memref : op.getRetained())
    retained.insert(getBuffer(memref, frame));
  for (auto [memref, condition] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions())) {
    const Buffer *buffer = getBuffer(memref, frame);
    if (frame.getControl(op, condition).isOne() &&
        owned.insert(buffer).second && (!buffer || !retained.contains(buffer)))
      freeMemRef(op, frame.get(memref), frame);
  }
  for (auto [memref, result] :
       llvm::zip_equal(op.getRetained(), op.getUpdatedConditions()))
    frame.set(result, RuntimeValue::getScalar(
                          result.getType(),
                          APInt(1, owned.contains(getBuffer(memref, frame)))));
}

void interpreter::addAllocationOps(OpTable &table) {
  table.add<runAlloc>(OnPoison::Run);
  table.add<runAlloca>(OnPoison::Run);
  table.add<runAllocaScope>();
  table.add<runDealloc>(OnPoison::Run);
  table.add<runRealloc>(OnPoison::Access);
  table.add<runGetGlobal>();
  table.add<runClone>(OnPoison::Access);
  table.add<runDeallocIfOwned>(OnPoison::Run);
}
