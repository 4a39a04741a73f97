//===- LoadsAndStores.cpp - Elements and rows of memrefs ------------------===//

#include "Accessor.h"
#include "AffineMaps.h"
#include "Masks.h"
#include "MemRefs.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

template <typename Op>
static Shape getPosition(Op op, Frame &frame) {
  Shape indices = frame.getIndices(op, ValueRange(op.getIndices()));
  if constexpr (llvm::is_one_of<Op, affine::AffineLoadOp,
                                affine::AffineStoreOp>::value) {
    Fault fault;
    indices = evaluate(op.getAffineMap(), indices, fault);
    frame.report(op, fault);
  }
  return indices;
}

/// Calls `visit` with the memory and the cell that `op` accesses.
template <typename Op, typename Visitor>
static void visitCell(Op op, Value memref, Frame &frame, Visitor visit) {
  std::optional<Accessor> memory = Accessor::open(op, frame.get(memref), frame);
  Shape position = getPosition(op, frame);
  if (!memory || frame.stopped())
    return;
  if (std::optional<int64_t> cell = memory->findCell(position))
    visit(*memory, *cell);
}

template <typename Op>
static void runLoad(Op op, Frame &frame) {
  visitCell(op, op.getMemref(), frame,
            [&](const Accessor &memory, int64_t cell) {
              frame.set(op, memory.load(cell));
            });
}

template <typename Op>
static void runStore(Op op, Frame &frame) {
  visitCell(op, op.getMemref(), frame,
            [&](const Accessor &memory, int64_t cell) {
              memory.store(cell, frame.get(op.getValue()));
            });
}

/// Calls `visit` with each enabled lane of a vector that lies along the last
/// dimensions of a memref, and with its cell and its lane in that cell.
template <typename Op>
static void forEachLane(
    Op op, Value mask, Frame &frame,
    function_ref<void(const Accessor &, int64_t, int64_t, int64_t)> visit) {
  std::optional<Accessor> memory =
      Accessor::open(op, frame.get(op.getBase()), frame);
  Shape start = getPosition(op, frame);
  VectorType type = op.getVectorType();
  if (!memory || !frame.charge(op, type.getNumElements()))
    return;
  ArrayRef<int64_t> spanned = type.getShape();
  if (memory->getElementType() == type)
    spanned = {};
  while (spanned.size() > start.size() && spanned.front() == 1)
    spanned = spanned.drop_front();
  if (spanned.size() > start.size())
    return frame.stop(Outcome::Kind::Unsupported, op,
                      "its vector has more dimensions than its memref");

  Mask lanes(op, frame, mask);
  forEachPosition(spanned, [&](ArrayRef<int64_t> step, int64_t number) {
    if (!lanes.isEnabled(number))
      return true;
    Shape position = start;
    for (auto [index, by] :
         llvm::zip(llvm::reverse(position), llvm::reverse(step)))
      index = wrappingMulAdd(1, by, index);
    std::optional<int64_t> cell = memory->findCell(position);
    for (int64_t part = 0; cell && part < memory->getNumLanes(); ++part)
      visit(*memory, number * memory->getNumLanes() + part, *cell, part);
    return !frame.stopped();
  });
}

/// Reads the enabled lanes into `result`.
template <typename Op>
static void loadLanes(Op op, Value mask, RuntimeValue result, Frame &frame) {
  Storage *cells = frame.makeWritable(op, result);
  if (!cells)
    return;
  forEachLane(
      op, mask, frame,
      [&](const Accessor &memory, int64_t lane, int64_t cell, int64_t part) {
        cells->keep(lane, memory.read(cell, part));
      });
  frame.set(op, std::move(result));
}

template <typename Op>
static void storeLanes(Op op, Value mask, Frame &frame) {
  const Storage &lanes = cellsOf(frame.get(op.getValueToStore()));
  forEachLane(op, mask, frame,
              [&](const Accessor &memory, int64_t lane, int64_t cell,
                  int64_t part) { memory.write(cell, part, lanes.get(lane)); });
}

static void runVectorLoad(vector::LoadOp op, Frame &frame) {
  if (std::optional<RuntimeValue> result =
          frame.allocateResult(op, op.getVectorType().getShape()))
    loadLanes(op, nullptr, std::move(*result), frame);
}

static void runMaskedLoad(vector::MaskedLoadOp op, Frame &frame) {
  loadLanes(op, op.getMask(), frame.get(op.getPassThru()), frame);
}

static void runVectorStore(vector::StoreOp op, Frame &frame) {
  storeLanes(op, nullptr, frame);
}

static void runMaskedStore(vector::MaskedStoreOp op, Frame &frame) {
  storeLanes(op, op.getMask(), frame);
}

static void runCopy(memref::CopyOp op, Frame &frame) {
  copyMemRef(op, frame.get(op.getSource()), frame.get(op.getTarget()), frame);
}

static void runPrefetch(memref::PrefetchOp, Frame &) {}

void interpreter::addLoadAndStoreOps(OpTable &table) {
  table.add<runLoad<memref::LoadOp>>(OnPoison::Access);
  table.add<runLoad<affine::AffineLoadOp>>(OnPoison::Access);
  table.add<runStore<memref::StoreOp>>(OnPoison::Access);
  table.add<runStore<affine::AffineStoreOp>>(OnPoison::Access);
  table.add<runVectorLoad>(OnPoison::Access);
  table.add<runMaskedLoad>(OnPoison::Access);
  table.add<runVectorStore>(OnPoison::Access);
  table.add<runMaskedStore>(OnPoison::Access);
  table.add<runCopy>(OnPoison::Access);
  table.add<runPrefetch>(OnPoison::Run);
}
