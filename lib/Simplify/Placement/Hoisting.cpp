//===- Hoisting.cpp - The rule that moves slices out of scf.for -----------===//

#include "../../Support/IterArg.h"
#include "../LoopEditing.h"
#include "../WriteRun.h"
#include "kerf/Geometry/BoxIndex.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"

#include <deque>

using namespace mlir;
using namespace mlir::kerf;
using edit::Tile;

namespace {
/// The tiles of one iter_arg.
class Tiles {
public:
  explicit Tiles(unsigned rank) : boxes(rank) {}

  /// Fails unless the tensor goes from `iterArg` to the yield through reads and
  /// writes of boxes alone.
  LogicalResult collect(scf::ForOp loop, BlockArgument iterArg,
                        RuleContext &ctx);

  std::vector<Tile> all;
  /// Whether an access of another tile may touch each.
  BitVector isPinned;

private:
  void add(const Access &access);

  BoxIndex boxes;
  unsigned numUncompared = 0;
};
} // namespace

void Tiles::add(const Access &access) {
  constexpr unsigned kMaxOverlaps = 16;
  unsigned own = all.size(), numOverlaps = 0;
  unsigned unseen =
      boxes.visitOverlapping(access.box, own, {}, [&](unsigned other) {
        if (provesSame(boxes[other], access.box) &&
            all[other].accesses.front().getData().getType() ==
                access.getData().getType()) {
          own = other;
          return true;
        }
        isPinned.set(other);
        return ++numOverlaps < kMaxOverlaps;
      });
  if (unseen > numUncompared)
    isPinned.set(std::exchange(numUncompared, unseen), unseen);
  if (own == all.size()) {
    boxes.append(access.box);
    all.emplace_back();
    isPinned.push_back(false);
  }
  if (numOverlaps > 0 || unseen > 0)
    isPinned.set(own);
  all[own].accesses.push_back(access);
  if (access.isWrite)
    all[own].lastWrite = access.op;
  else if (!all[own].firstRead)
    all[own].firstRead = access.op;
}

LogicalResult Tiles::collect(scf::ForOp loop, BlockArgument iterArg,
                             RuleContext &ctx) {
  OpOperand *yielded = IterArg::get(iterArg).yielded;
  for (Value version = iterArg;;) {
    std::optional<Access> next;
    SmallVector<Access, 1> reads;
    for (OpOperand &use : version.getUses()) {
      if (&use == yielded)
        continue;
      std::optional<Access> access = Access::get(use.getOwner(), ctx.indices);
      if (!access || access->tensorOperand != &use ||
          (access->isWrite &&
           (next || access->op->getBlock() != loop.getBody())))
        return failure();
      if (access->isWrite)
        next = access;
      else
        reads.push_back(*access);
    }
    for (const Access &read : llvm::reverse(reads))
      add(read);
    if (!next || version == yielded->get())
      return success(!next && version == yielded->get());
    add(*next);
    version = next->op->getResult(0);
  }
}

/// Whether `tile` may be read at the place of `invariants`, and be written back
/// after the loop.
static bool isSafeToMove(const Tile &tile, Invariants &invariants) {
  // A slice of the box of a valid write is in bounds.
  return llvm::all_of(tile.accesses,
                      [&](const Access &each) {
                        return invariants.containsInputsOf(each.op);
                      }) &&
         (!tile.lastWrite || invariants.isSafe(tile.lastWrite)) &&
         ((tile.lastWrite && SliceOp::get(tile.firstRead)) ||
          invariants.isSafe(tile.firstRead));
}

/// Moves the first read of `tile` before the loop, and makes the body use the
/// tile's own value in place of its accesses. The last write is left unused.
static void detach(const Tile &tile, OpOperand &init, Invariants &invariants,
                   RuleContext &ctx) {
  auto loop = cast<scf::ForOp>(init.getOwner());
  invariants.hoistInputsOf(tile.firstRead);
  ctx.moveOpBefore(tile.firstRead, loop);
  ctx.modifyOpInPlace(tile.firstRead,
                      [&] { getReadTensor(tile.firstRead)->set(init.get()); });
  Value current = tile.firstRead->getResult(0);
  if (tile.lastWrite) {
    invariants.hoistInputsOf(tile.lastWrite);
    current = loop.getBody()->addArgument(current.getType(), current.getLoc());
  }
  for (const Access &access : tile.accesses) {
    if (access.isWrite)
      current = access.getData();
    Value same = access.isWrite ? access.getTensor() : current;
    if (access.op != tile.firstRead && access.op != tile.lastWrite)
      ctx.replaceOp(access.op, same);
    else if (same != access.op->getResult(0))
      ctx.replaceAllUsesWith(access.op->getResult(0), same);
  }
}

namespace {
/// A detached tile that is written, and the number of its tensor in the loop.
struct Written {
  unsigned position;
  Operation *read, *write;
};
} // namespace

/// Gives the loop an iter_arg for each of `tiles`, and writes them after it.
static void carry(scf::ForOp loop, ArrayRef<Written> tiles, RuleContext &ctx) {
  auto getData = [](Operation *write) {
    return cast<BoxAccessOpInterface>(write).getWrittenData();
  };
  Operation *yield = loop.getBody()->getTerminator();
  SmallVector<Value> inits, yielded, wholes(loop.getInitArgs());
  BitVector dropped(loop.getNumResults());
  for (const Written &tile : llvm::reverse(tiles)) {
    ctx.replaceAllUsesWith(loop.getResult(tile.position),
                           tile.write->getResult(0));
    // A tensor that is no longer written need not be an iter_arg.
    Value iterArg = loop.getRegionIterArg(tile.position);
    if (yield->getOperand(tile.position) == iterArg) {
      dropped.set(tile.position);
      ctx.replaceAllUsesWith(iterArg, wholes[tile.position]);
    }
  }
  for (const Written &tile : tiles) {
    inits.push_back(tile.read->getResult(0));
    yielded.push_back(getData(tile.write)->get());
  }
  ctx.modifyOpInPlace(
      yield, [&] { yield->insertOperands(yield->getNumOperands(), yielded); });

  Operation *last = recreateLoop(ctx, loop, dropped, inits);
  auto result = last->result_begin();
  for (auto [position, whole] : llvm::enumerate(wholes))
    whole = dropped[position] ? whole : *result++;
  for (const Written &tile : tiles) {
    ctx.moveOpAfter(tile.write, std::exchange(last, tile.write));
    ctx.modifyOpInPlace(tile.write, [&] {
      getData(tile.write)->set(*result++);
      getWrittenTensor(tile.write)
          ->set(std::exchange(wholes[tile.position], tile.write->getResult(0)));
    });
  }
}

///   %r = scf.for iter_args(%a = %t) {
///     scf.yield (insert_slice f(extract_slice %a[8] [4]) into %a[8] [4]) }
/// =>
///   %s = scf.for iter_args(%x = extract_slice %t[8] [4]) { scf.yield f(%x) }
///   %r = insert_slice %s into %t[8] [4]
LogicalResult rules::hoistSlices(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForOp>(op);
  Invariants inBody(loop, &loop.getBody()->front(), ctx),
      outside(loop, loop, ctx);
  std::deque<std::pair<unsigned, Tile>> moves;
  bool isSureToRun = getMinTrips(loop, ctx.indices) > 0;
  bool needsIteration = isSureToRun;
  for (auto [position, iterArg] : llvm::enumerate(loop.getRegionIterArgs())) {
    auto type = dyn_cast<RankedTensorType>(iterArg.getType());
    Tiles tiles(type ? type.getRank() : 0);
    if (!type || failed(tiles.collect(loop, iterArg, ctx)))
      continue;
    SmallVector<const Tile *> moving;
    for (auto [number, tile] : llvm::enumerate(tiles.all))
      // A tile that is only written has no value to start from.
      if (!tiles.isPinned[number] && tile.firstRead &&
          isSafeToMove(tile, inBody))
        moving.push_back(&tile);
    OpOperand *init = &loop.getInitArgsMutable()[position];
    auto isAllowed = [&] {
      return !moving.empty() &&
             ctx.allows({edit::Hoist{init, tiles.all, moving}});
    };
    if (!isAllowed()) {
      llvm::erase_if(moving, [](const Tile *tile) { return tile->lastWrite; });
      if (!isAllowed())
        continue;
    }
    for (const Tile *tile : moving) {
      moves.emplace_back(position, *tile);
      needsIteration = needsIteration || !isSafeToMove(*tile, outside);
    }
    needsIteration =
        needsIteration ||
        !ctx.allows({edit::Hoist{init, tiles.all, moving, /*mayNotRun=*/true}});
  }
  if (moves.empty())
    return failure();
  SmallVector<Edit, 1> edits;
  if (needsIteration && !isSureToRun)
    edits.push_back(edit::Enclose{op});
  return ctx.rewrite(edits, [&] {
    if (!edits.empty())
      encloseLoop(ctx, loop);
    SmallVector<Written> written;
    for (auto &[position, tile] : moves) {
      detach(tile, loop.getInitArgsMutable()[position], inBody, ctx);
      if (tile.lastWrite)
        written.push_back({position, tile.firstRead, tile.lastWrite});
    }
    if (!written.empty())
      carry(loop, written, ctx);
  });
}
