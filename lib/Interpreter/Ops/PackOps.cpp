//===- PackOps.cpp - linalg.pack and linalg.unpack ------------------------===//

#include "Frame.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

/// How a packed tensor relates to a plain one.
struct Packing {
  template <typename Op>
  Packing(Op op, Frame &frame)
      : tiledDims(op.getInnerDimsPos()), outerOrder(op.getOuterDimsPerm()),
        tiles(frame.getIndices(op, op.getStaticInnerTiles(),
                               op.getInnerTiles())) {}

  /// Stops the run unless `packed` is the least shape that holds `plain`.
  bool check(Operation *op, ArrayRef<int64_t> plain, ArrayRef<int64_t> packed,
             Frame &frame) const;

  /// Calls `visit` with each cell of the packed tensor and its cell in the
  /// plain one, which padding lacks.
  void
  forEachCell(ArrayRef<int64_t> plain, ArrayRef<int64_t> packed,
              function_ref<void(int64_t, std::optional<int64_t>)> visit) const;

  ArrayRef<int64_t> tiledDims, outerOrder;
  Shape tiles;
};

} // namespace

bool Packing::check(Operation *op, ArrayRef<int64_t> plain,
                    ArrayRef<int64_t> packed, Frame &frame) const {
  SmallVector<int64_t> expected(plain);
  for (auto [dim, tile] : llvm::zip_equal(tiledDims, tiles)) {
    if (tile < 1) {
      frame.setUndefined(op, "a tile of size " + Twine(tile));
      return false;
    }
    expected[dim] = llvm::divideCeilSigned(plain[dim], tile);
  }
  if (!outerOrder.empty())
    applyPermutationToVector(expected, outerOrder);
  llvm::append_range(expected, tiles);
  if (ArrayRef(expected) != packed)
    frame.setUndefined(op, "shape " + describeShape(plain) + " packs to " +
                               describeShape(expected) + ", not to " +
                               describeShape(packed));
  return !frame.stopped();
}

void Packing::forEachCell(
    ArrayRef<int64_t> plain, ArrayRef<int64_t> packed,
    function_ref<void(int64_t, std::optional<int64_t>)> visit) const {
  Layout layout = Layout::get(plain);
  Shape position(plain.size());
  forEachPosition(packed, [&](ArrayRef<int64_t> indices, int64_t cell) {
    for (size_t outer : llvm::seq(plain.size()))
      position[outerOrder.empty() ? outer : outerOrder[outer]] = indices[outer];
    for (auto [dim, tile, inner] :
         llvm::zip(tiledDims, tiles, indices.drop_front(plain.size())))
      position[dim] = position[dim] * tile + inner;
    visit(cell, contains(plain, position)
                    ? std::optional(layout.getCell(position))
                    : std::nullopt);
    return true;
  });
}

static void runPack(linalg::PackOp op, Frame &frame) {
  const Storage &source = cellsOf(frame.get(op.getSource()));
  ArrayRef<int64_t> packed = frame.getShape(op.getDest());
  Packing packing(op, frame);
  if (!packing.check(op, source.shape, packed, frame))
    return;
  Value padding = op.getPaddingValue();
  for (auto [dim, tile] : llvm::zip_equal(packing.tiledDims, packing.tiles))
    if (!padding && source.shape[dim] % tile != 0)
      return frame.setUndefined(
          op, "tile " + Twine(tile) + " does not divide size " +
                  Twine(source.shape[dim]) + ", and there is no padding value");

  std::optional<RuntimeValue> result = frame.allocateResult(op, packed);
  if (!result)
    return;
  Storage &cells = mutableCellsOf(*result);
  packing.forEachCell(
      source.shape, packed, [&](int64_t cell, std::optional<int64_t> from) {
        if (from)
          cells.copyCell(cell, source, *from, frame.asWriter(op));
        else
          cells.setCell(cell, frame.get(padding), frame.asWriter(op));
      });
  frame.set(op->getResult(0), std::move(*result));
}

static void runUnpack(linalg::UnPackOp op, Frame &frame) {
  const Storage &source = cellsOf(frame.get(op.getSource()));
  ArrayRef<int64_t> plain = frame.getShape(op.getDest());
  Packing packing(op, frame);
  if (!packing.check(op, plain, source.shape, frame) ||
      !frame.charge(op, source.size()))
    return;
  std::optional<RuntimeValue> result = frame.allocateResult(op, plain);
  if (!result)
    return;
  Storage &cells = mutableCellsOf(*result);
  packing.forEachCell(plain, source.shape,
                      [&](int64_t cell, std::optional<int64_t> to) {
                        if (to)
                          cells.copyCell(*to, source, cell, frame.asWriter(op));
                      });
  frame.set(op->getResult(0), std::move(*result));
}

void interpreter::addPackOps(OpTable &table) {
  table.add<runPack>(OnPoison::Access);
  table.add<runUnpack>(OnPoison::Access);
}
