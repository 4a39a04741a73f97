//===- LiftAllocations.cpp - Ops that begin or end a buffer ---------------===//

#include "Validate/Buffers/Lifter.h"

#include "Validate/Buffers/Arenas.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::kerf::validate {

static constexpr Rights heapRights = {true, true, true};
static constexpr Rights stackRights = {true, false, false};
static constexpr Rights constantRights = {false, false, true};

/// Another layout may overlap itself, or leave the allocation.
static bool requireIdentityLayout(Lifter &lifter, Value memref) {
  if (!cast<MemRefType>(memref.getType()).getLayout().isIdentity())
    lifter.refuse("makes a buffer with a layout of its own");
  return !lifter.hasRefused();
}

static Value createEmpty(Lifter &lifter, Value memref, ValueRange sizes) {
  return tensor::EmptyOp::create(
      lifter.builder, getLiftedType(memref.getType()), lifter.get(sizes));
}

static void liftAlloc(Lifter &lifter, Value memref, ValueRange sizes,
                      Rights rights) {
  if (requireIdentityLayout(lifter, memref))
    lifter.setView(
        memref,
        lifter.memory.allocate(createEmpty(lifter, memref, sizes), rights)
            ->whole);
}

static void liftGlobal(Lifter &lifter, memref::GetGlobalOp op) {
  auto global = lifter.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  ElementsAttr value = global ? global.getConstantInitValue() : nullptr;
  if (!value)
    return lifter.refuse("names a global that is not a known constant");
  Buffer *&buffer = lifter.globals[global];
  if (!buffer && requireIdentityLayout(lifter, op)) {
    OpBuilder::InsertionGuard guard(lifter.builder);
    lifter.builder.setInsertionPointToStart(&lifter.entry);
    buffer =
        lifter.views.addBuffer(createEmpty(lifter, op, {}), constantRights);
    buffer->constant = arith::ConstantOp::create(lifter.builder, value);
  }
  if (buffer)
    lifter.setView(op, buffer->whole);
}

static std::optional<ArenaRange> findRange(Lifter &lifter, memref::ViewOp op) {
  const BufferView *source = lifter.getView(op.getSource());
  if (source != source->buffer->whole || !source->type.hasStaticShape())
    return std::nullopt;
  std::optional<ByteRange> range =
      getByteRange(op, getConstantIntValue(lifter.get(op.getByteShift())),
                   source->type.getNumElements());
  if (!range)
    return std::nullopt;
  return ArenaRange{nullptr, range->begin, range->end};
}

/// A range of an arena starts with unknown contents, and aliases the ranges
/// whose bytes it meets.
static void liftArenaView(Lifter &lifter, memref::ViewOp op) {
  std::optional<ArenaRange> range = findRange(lifter, op);
  if (!range)
    return lifter.refuse("is not a constant, aligned range of a whole buffer");
  const BufferView *source = lifter.getView(op.getSource());
  Buffer *arena = source->buffer;
  lifter.memory.requireAlive(source);
  if (lifter.role == Role::Rewritten)
    lifter.views.requireFit(arena->blank, source);
  SmallVector<ArenaRange> &ranges = lifter.arenas[arena];
  DenseSet<Buffer *> apart;
  for (const ArenaRange &other : ranges) {
    if (other.begin == range->begin &&
        other.buffer->whole->type == getLiftedType(op.getType()) &&
        lifter.memory.state.contains(other.buffer))
      return lifter.setView(op, other.buffer->whole);
    if (other.end <= range->begin || range->end <= other.begin)
      apart.insert(other.buffer);
  }
  Rights rights = arena->rights;
  rights.mayFree = false;
  range->buffer = lifter.memory.allocate(createEmpty(lifter, op, {}), rights);
  lifter.memory.state[range->buffer].isExact = false;
  for (Buffer *other : arena->aliases)
    if (!apart.contains(other))
      addAlias(range->buffer, other);
  addAlias(range->buffer, arena);
  ranges.push_back(*range);
  lifter.setView(op, range->buffer->whole);
}

static void liftCopyOf(Lifter &lifter, Value contents, Value memref,
                       Rights rights) {
  contents = lifter.views.castTo(contents, getLiftedType(memref.getType()));
  Buffer *buffer = lifter.memory.adopt(contents, rights);
  if (lifter.role == Role::Rewritten)
    lifter.views.requireFit(contents, buffer->whole);
  lifter.setView(memref, buffer->whole);
}

static void liftToTensor(Lifter &lifter, bufferization::ToTensorOp op) {
  const BufferView *view = lifter.getView(op.getBuffer());
  Value contents = lifter.read(op.getBuffer());
  if (lifter.role == Role::Rewritten)
    lifter.views.requireFit(contents, view);
  lifter.mapping.map(op.getResult(),
                     lifter.views.castTo(contents, op.getType()));
  if (!op.getWritable())
    return;
  // The buffer now belongs to the tensor, whose users may write it.
  lifter.memory.write(view, lifter.views.getBlank(view));
  lifter.memory.forget(view->buffer);
}

bool liftAllocation(Lifter &lifter, Operation *op) {
  using namespace bufferization;
  bool isKnown = true;
  TypeSwitch<Operation *>(op)
      .Case([&](memref::AllocOp alloc) {
        liftAlloc(lifter, alloc, alloc.getDynamicSizes(), heapRights);
      })
      .Case([&](memref::AllocaOp alloc) {
        liftAlloc(lifter, alloc, alloc.getDynamicSizes(), stackRights);
      })
      .Case([&](memref::DeallocOp dealloc) {
        lifter.memory.free(lifter.getView(dealloc.getMemref()));
      })
      .Case([&](memref::GetGlobalOp global) { liftGlobal(lifter, global); })
      .Case([&](memref::ViewOp view) { liftArenaView(lifter, view); })
      .Case([&](CloneOp clone) {
        liftCopyOf(lifter, lifter.read(clone.getInput()), clone, heapRights);
      })
      .Case([&](ToBufferOp cast) {
        isKnown = isBuffer(cast);
        if (isKnown)
          liftCopyOf(lifter, lifter.get(cast.getTensor()), cast,
                     {!cast.getReadOnly(), false, true});
      })
      .Case([&](ToTensorOp cast) {
        isKnown = isBuffer(cast.getBuffer());
        if (isKnown)
          liftToTensor(lifter, cast);
      })
      .Default([&](Operation *) { isKnown = false; });
  return isKnown;
}

} // namespace mlir::kerf::validate
