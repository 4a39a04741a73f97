//===- LiftForall.cpp - scf.forall on buffers -----------------------------===//
//
// Each written view becomes a shared output. An iteration inserts the slices of
// it through which it wrote, its tiles, whether or not it wrote all of them.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Carried.h"
#include "Validate/Buffers/Races.h"
#include "Validate/Encode/Encoder.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf::validate {

namespace {
struct Tile {
  Value contents;
  size_t output;
  const BufferView *view;
};
} // namespace

/// The slice of `output` that `written` is in, or one of all of it.
static const BufferView *findTile(Lifter &lifter, const BufferView *written,
                                  const BufferView *output, Block &body) {
  const BufferView *tile = written;
  while (tile->place != output->place && tile->parent->place != output->place)
    tile = tile->parent;
  auto isAtHand = [&](OpFoldResult index) {
    auto value = dyn_cast<Value>(index);
    Operation *parent = value ? value.getParentBlock()->getParentOp() : nullptr;
    return !parent || !body.findAncestorOpInBlock(*parent);
  };
  if (tile->kind == BufferView::Kind::Slice && tile->place != output->place &&
      llvm::all_of(tile->operands, isAtHand))
    return tile;
  ImplicitLocOpBuilder &builder = lifter.builder;
  size_t rank = output->type.getRank();
  SmallVector<OpFoldResult> operands(rank, builder.getIndexAttr(0));
  operands.append(tensor::getMixedSizes(builder, builder.getLoc(),
                                        lifter.views.getBlank(output)));
  operands.append(rank, builder.getIndexAttr(1));
  return lifter.views.get(BufferView::Kind::Slice, output,
                          output->type.getShape(), operands);
}

/// To be called at the end of `body`.
static SmallVector<Tile> findTiles(Lifter &lifter, const CarriedMemory &carried,
                                   ArrayRef<MemoryChange> changes,
                                   Block &body) {
  ArrayRef<const BufferView *> outputs = carried.getWritten();
  SmallVector<Tile> tiles;
  for (const MemoryChange &change : changes) {
    if (change.kind != MemoryChange::Kind::Write)
      continue;
    Buffer *buffer = change.view->buffer;
    for (Buffer *alias : buffer->aliases)
      if (carried.isOuter(alias) &&
          (!carried.isOuter(buffer) ||
           llvm::any_of(outputs, [&](const BufferView *output) {
             return output->buffer == alias;
           })))
        lifter.refuse("may write one buffer under two names");
    for (auto [number, output] : llvm::enumerate(outputs)) {
      if (!change.view->isWithin(output))
        continue;
      const BufferView *view = findTile(lifter, change.view, output, body);
      if (llvm::none_of(tiles, [&](const Tile &tile) {
            return tile.view->place == view->place;
          }))
        tiles.push_back({lifter.memory.read(view), number, view});
    }
  }
  return tiles;
}

/// The lifted loop may be less defined than the one on buffers, since a tile
/// may hold more than is written. They are equal if each iteration has one tile
/// of each output, which is valid, holds all that it reads there, and meets no
/// other. The prover has to show the first and the last of those.
static void requireExact(Lifter &lifter, ArrayRef<Tile> tiles,
                         ArrayRef<const BufferView *> reads) {
  for (const Tile &tile : tiles) {
    auto strays = [&](const BufferView *view) {
      return mayOverlap(view, tile.view->buffer->whole) &&
             !view->isWithin(tile.view);
    };
    if (llvm::any_of(reads, strays) ||
        llvm::any_of(tiles,
                     [&](const Tile &other) { return strays(other.view); }))
      lifter.refuse("may use a buffer outside of the one view that it writes");
    markAsObligation(
        lifter.views.requireFit(lifter.views.getBlank(tile.view), tile.view));
  }
}

static SmallVector<OpFoldResult> getIndices(Lifter &lifter,
                                            ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector(
      indices, [&](OpFoldResult index) { return lifter.getIndex(index); });
}

/// Lifts the terminator of `op`, and adds the inserts of `tiles`.
static void liftInserts(Lifter &lifter, scf::ForallOp op, ArrayRef<Tile> tiles,
                        ValueRange shared) {
  ImplicitLocOpBuilder &builder = lifter.builder;
  builder.setInsertionPointToStart(
      scf::InParallelOp::create(builder).getBody());
  for (Operation &insert : op.getTerminator().getYieldingOps()) {
    if (llvm::any_of(insert.getOperands(), isBuffer))
      return lifter.refuse("combines buffers");
    builder.clone(insert, lifter.mapping);
  }
  for (const auto &[contents, output, view] : tiles)
    tensor::ParallelInsertSliceOp::create(builder, contents, shared[output],
                                          view->getOffsets(), view->getSizes(),
                                          view->getStrides());
}

bool liftForall(Lifter &lifter, Operation *any) {
  auto op = dyn_cast<scf::ForallOp>(any);
  if (!op)
    return false;
  ImplicitLocOpBuilder &builder = lifter.builder;
  OpBuilder::InsertPoint outside = builder.saveInsertionPoint();
  CarriedMemory carried(lifter, op, {});
  Region *region = nullptr;
  SmallVector<Value> shared;
  size_t ownChanges = 0, ownReads = 0;
  // A loop inside must leave the tiles of other iterations alone.
  bool carriesViews = lifter.carriesViews;
  do {
    carried.rewind();
    region = &lifter.startRegion();
    for (BlockArgument argument : op.getBody()->getArguments())
      lifter.mapping.map(argument,
                         region->addArgument(argument.getType(), op.getLoc()));
    shared.clear();
    for (Type type : carried.getTypes())
      shared.push_back(region->addArgument(type, op.getLoc()));
    carried.enter({}, shared);
    ownChanges = carried.getChanges().size();
    ownReads = lifter.memory.reads.size();
    lifter.carriesViews = true;
    lifter.liftBlock(*op.getBody());
    lifter.carriesViews = carriesViews;
    if (lifter.hasRefused())
      return true;
  } while (!carried.check({}));
  SmallVector<Tile> tiles =
      findTiles(lifter, carried, carried.getChanges().drop_front(ownChanges),
                region->front());
  if (lifter.role == Role::Original)
    requireExact(lifter, tiles,
                 ArrayRef(lifter.memory.reads).drop_front(ownReads));
  liftInserts(lifter, op, tiles, shared);

  carried.rewind();
  builder.restoreInsertionPoint(outside);
  SmallVector<Value> outputs = lifter.get(op.getOutputs());
  outputs.append(carried.getLifted({}));
  auto lifted = scf::ForallOp::create(
      builder, op.getLoc(), getIndices(lifter, op.getMixedLowerBound()),
      getIndices(lifter, op.getMixedUpperBound()),
      getIndices(lifter, op.getMixedStep()), outputs, op.getMapping());
  lifted.getRegion().takeBody(*region);
  for (Value output : shared) {
    Operation *check = requireNoRace(lifted, cast<BlockArgument>(output));
    if (!check)
      lifter.refuse("writes where the values of an iteration decide");
    else if (lifter.role == Role::Original)
      markAsObligation(check);
  }
  lifter.mapping.map(op.getResults(), lifted.getResults());
  carried.enter({}, lifted.getResults().take_back(shared.size()));
  return true;
}

} // namespace mlir::kerf::validate
