//===- Loops.cpp - Verdicts on edits of loops -----------------------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using edit::Tile;

static Type getDataType(const Tile &tile) {
  return tile.accesses.front().getData().getType();
}

/// Whether the tile needs a buffer, as an element or a vector does not.
static bool isTensor(const Tile &tile) {
  return isa<TensorType>(getDataType(tile));
}

/// The number of elements of a tile, if it is a tensor of static shape.
static std::optional<int64_t> countElements(const Tile &tile) {
  auto type = dyn_cast<RankedTensorType>(getDataType(tile));
  if (!type || !type.hasStaticShape())
    return std::nullopt;
  SymInt count = 1;
  for (int64_t size : type.getShape())
    count = count * size;
  return count.getConstant();
}

static Value getLastData(const Tile &tile) {
  return llvm::find_if(
             tile.accesses,
             [&](const Access &access) { return access.op == tile.lastWrite; })
      ->getData();
}

/// Whether an op on whole values, such as `arith` on tensors, makes what is
/// written. That has no place in a buffer until it is lowered.
static bool isComputedByValue(const Tile *tile) {
  Operation *op = isTensor(*tile) && tile->lastWrite
                      ? getLastData(*tile).getDefiningOp()
                      : nullptr;
  return op && !isa<arith::SelectOp>(op) &&
         (op->hasTrait<OpTrait::Elementwise>() || !op->isRegistered());
}

/// Whether the tile is read once, updated, and written back.
static bool isUpdated(const Tile &tile) {
  return tile.accesses.size() == 2 && tile.firstRead && tile.lastWrite &&
         isUpdateOf(getLastData(tile), tile.firstRead->getResult(0));
}

/// Whether the tile is still read when another is written. One-shot analysis
/// does not see that they are disjoint, and copies one of them.
bool Judge::isCopiedEachIteration(const Tile &tile) {
  return isTensor(tile) && llvm::any_of(tile.accesses, [&](const Access &read) {
           auto spoils = [&](OpOperand &write) {
             Operation *writer = write.getOwner();
             return !usesViewOf(write, read.getData()) &&
                    llvm::none_of(
                        tile.accesses,
                        [&](const Access &own) { return own.op == writer; }) &&
                    buffers.isLiveAt(read.getData(), writer, read.op);
           };
           return !read.isWrite &&
                  buffers.findOverwrite(read.getTensor(), read.op, spoils,
                                        read.getTensor());
         });
}

/// Outside the loop, one-shot bufferization keeps only one tile in place. It
/// copies the others once if they are read, and three times if they are also
/// written: into a new buffer, which counts as one, and back. So a move must be
/// free, or end a copy that each iteration makes.
bool Judge::allows(const edit::Hoist &edit) {
  auto loop = cast<scf::ForOp>(edit.init->getOwner());
  const Tile &first = *edit.moving.front();
  if (!options.weighsBytes || llvm::any_of(edit.moving, isComputedByValue))
    return true;
  // If the loop gets a copy of its initial value, so may a write after it.
  if (llvm::none_of(edit.tiles, isTensor))
    return !isWritable(getViewedTensor(edit.init->get())) ||
           isUncontested(edit.init->get());
  if (edit.tiles.size() == 1 && isUpdated(first) &&
      staysInPlace(getLastData(first), first.firstRead->getResult(0),
                   first.lastWrite) &&
      canReuse(edit.init->get(), loop,
               [&](OpOperand &use) { return &use == edit.init; }))
    return true;
  if (edit.mayNotRun)
    return false;

  // The copy that ends may be of any tile, so count on the smallest.
  int64_t smallest = INT64_MAX;
  SymInt total = 0;
  for (const Tile &tile : edit.tiles) {
    smallest = std::min(smallest, countElements(tile).value_or(0));
    total = total + countElements(tile).value_or(0);
  }
  int64_t iterations = std::max<int64_t>(getMinTrips(loop, indices), 1);
  bool areAlike = llvm::all_equal(llvm::map_range(edit.tiles, getDataType));
  auto isPaidRead = [&](const Tile *tile) {
    // A tile that serves as scratch space needs its copy in any case.
    return !tile->lastWrite &&
           llvm::none_of(tile->accesses,
                         [&](const Access &read) {
                           return buffers.isWritten(read.getData());
                         }) &&
           isCopiedEachIteration(*tile) &&
           (areAlike ||
            (smallest > 0 && *countElements(*tile) / iterations <= smallest));
  };
  if (llvm::all_of(edit.moving, isPaidRead))
    return true;
  bool paysForAll =
      edit.moving.size() == edit.tiles.size() && iterations > 1 &&
      total.isConstant() && total.getAddend() / iterations < smallest / 2 &&
      llvm::none_of(edit.moving, isPaidRead) &&
      llvm::all_of(
          edit.tiles,
          [](const Tile &tile) {
            return !tile.lastWrite || isUpdated(tile);
          }) &&
      llvm::any_of(
          edit.tiles,
          [&](const Tile &tile) { return isCopiedEachIteration(tile); });
  return paysForAll ||
         objectToCopy(first.accesses.front().getData(),
                      "the tile cannot stay in place outside the loop");
}

/// Bufferization does not follow an update in place through a branch.
bool Judge::allows(const edit::Enclose &edit) {
  auto isWrittenBack = [&](OpOperand &use) {
    SliceOp slice = SliceOp::get(use.getOwner());
    return slice && !slice.isExtract() && use.getOperandNumber() == 0 &&
           findTwin(slice);
  };
  for (Value result : edit.loop->getResults())
    if (weighsOneShot() && isa<TensorType>(result.getType()) &&
        anyLaterUse(result, isWrittenBack))
      return objectToCopy(result, "the loop may not run");
  return true;
}

bool Judge::allows(const edit::DropIterArg &edit) {
  if (options.weighsBytes && buffers.isWritten(edit.iterArg))
    return objectToCopy(edit.init, "each iteration writes to it");
  return allows(
      edit::Forward{edit.result, edit.init, edit.result.getDefiningOp()});
}

/// An insert in sequence reads its destination, as a parallel one does not. So
/// it conflicts with every update of that but its own.
bool Judge::allows(const edit::InlineForall &edit) {
  auto loop = cast<scf::ForallOp>(edit.loop);
  if (!weighsOneShot())
    return true;
  for (OpOperand &init : loop.getOutputsMutable()) {
    BlockArgument shared = loop.getTiedBlockArgument(&init);
    SmallVector<Operation *> inserts = loop.getCombiningOps(shared);
    Value result = loop.getTiedOpResult(&init);
    if (Operation *branch = findMixedBranch(result))
      return objectToCopy(
          result,
          "an insert in sequence would meet the other choices of the branch",
          branch);
    if (inserts.empty() || shared.hasNUses(inserts.size()))
      continue;
    SliceOp insert = SliceOp::get(inserts.front());
    bool isUpdated = llvm::any_of(shared.getUses(), [&](OpOperand &use) {
      BufferUse effect = BufferUse::get(use);
      return effect.alias && (effect.kind == BufferUse::Writes ||
                              buffers.isWritten(effect.alias));
    });
    bool isCaptured = llvm::any_of(init.get().getUsers(), [&](Operation *user) {
      return loop->isProperAncestor(user);
    });
    bool isInPlace = findTwin(insert) || isUpdateOf(insert.getPart(), shared);
    if (inserts.size() > 1 || (isUpdated && (isCaptured || !isInPlace)) ||
        (isCautious() && !isInPlace && isYielded(result)))
      return objectToCopy(shared, "an insert in sequence would read it",
                          insert.getOperation());
    if (!isUncontested(init.get()) || !isUncontested(shared))
      return false;
  }
  return true;
}
