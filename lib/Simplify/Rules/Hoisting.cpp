//===- Hoisting.cpp - The rule that moves slices out of scf.for -----------===//
//
//   for (t):  insert(f(extract(t, b)), t, b)
//   =>  insert(for (x = extract(t, b)):  f(x), t, b)
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "../LoopEditing.h"
#include "kerf/Geometry/BoxIndex.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// All accesses, in one trip, to one box of a carried tensor.
struct Tile {
  /// In the order of the versions that they access.
  SmallVector<Operation *, 2> accesses;
  Operation *firstRead = nullptr, *lastWrite = nullptr;
  /// Whether it is invariant, and no other access may touch it.
  bool canMove = true;
};

/// The tiles of one carried tensor.
class CarriedTiles {
public:
  CarriedTiles(scf::ForOp loop, unsigned position, RuleContext &ctx)
      : loop(loop), position(position), ctx(ctx),
        invariants(loop, &loop.getBody()->front(), ctx),
        boxes(getTensorType(loop.getResult(position)).getRank()) {}

  /// Fails unless the tensor goes from the argument to the yield through reads
  /// and writes of boxes alone.
  LogicalResult collect();
  /// Leaves movable only the tiles whose move adds no bytes.
  void dropCostlyMoves();
  /// Moves the tiles, if there are any to move.
  LogicalResult hoist();

private:
  void add(const Access &access);
  void detach(const Tile &tile);
  void carry(ArrayRef<Tile *> written);
  bool isOverwrittenWhileRead(const Tile &tile);

  scf::ForOp loop;
  unsigned position;
  RuleContext &ctx;
  Invariants invariants;
  BoxIndex boxes;
  std::vector<Tile> tiles;
  unsigned numPinned = 0;
  bool needsTrip = false;
};
} // namespace

static bool isWrite(Operation *access) {
  return getRootKind(access) & rules::AnyWrite;
}

static Value getData(Operation *access) {
  return isWrite(access) ? access->getOperand(0) : access->getResult(0);
}

void CarriedTiles::add(const Access &access) {
  constexpr unsigned kMaxOverlaps = 16;
  Tile *own = nullptr;
  SmallVector<unsigned, 2> overlapped;
  auto visit = [&](unsigned other) {
    if (provesSame(boxes[other], access.box) &&
        getData(tiles[other].accesses.front()).getType() ==
            access.getData().getType())
      own = &tiles[other];
    else
      overlapped.push_back(other);
    return overlapped.size() < kMaxOverlaps;
  };
  unsigned unseen = boxes.visitOverlapping(access.box, boxes.size(), {}, visit);
  // What may overlap cannot move, and neither can what was not compared.
  for (unsigned other : overlapped)
    tiles[other].canMove = false;
  for (; numPinned < unseen; ++numPinned)
    tiles[numPinned].canMove = false;
  if (!own) {
    boxes.append(access.box);
    own = &tiles.emplace_back();
  }
  own->accesses.push_back(access.op);
  own->canMove &= overlapped.empty() && unseen == 0 &&
                  invariants.containsInputsOf(access.op, 1 + access.isWrite);
  if (access.isWrite)
    own->lastWrite = access.op;
  else if (!own->firstRead)
    own->firstRead = access.op;
}

LogicalResult CarriedTiles::collect() {
  OpOperand &yielded = loop.getBody()->getTerminator()->getOpOperand(position);
  for (Value version = loop.getRegionIterArg(position);;) {
    std::optional<Access> next;
    bool isYielded = false;
    SmallVector<Operation *, 2> reads;
    for (OpOperand &use : version.getUses()) {
      if (&use == &yielded) {
        isYielded = true;
        continue;
      }
      Operation *user = use.getOwner();
      if (!isWrite(user)) {
        reads.push_back(user);
        continue;
      }
      if (next || user->getBlock() != loop.getBody())
        return failure();
      next = Access::get(user, ctx.indices);
      if (!next || next->tensorOperand != &use)
        return failure();
    }
    for (Operation *user : llvm::reverse(reads)) {
      std::optional<Access> read = Access::get(user, ctx.indices);
      if (!read)
        return failure();
      add(*read);
    }
    if (!next || isYielded)
      return success(!next && isYielded);
    add(*next);
    version = next->op->getResult(0);
  }
}

/// Whether `value` comes from an op on whole values, such as `arith` on
/// tensors, which has no place in a buffer until they are lowered.
static bool isComputedByValue(Value value) {
  Operation *op = value.getDefiningOp();
  return op && (op->hasTrait<OpTrait::Elementwise>() || !op->isRegistered());
}

bool CarriedTiles::isOverwrittenWhileRead(const Tile &tile) {
  return llvm::any_of(tile.accesses, [&](Operation *read) {
    return !isWrite(read) &&
           ctx.buffers.findOverwrite(
               read->getOperand(0), read,
               [&](OpOperand &write) {
                 Operation *writer = write.getOwner();
                 return !usesViewOf(write, read->getResult(0)) &&
                        !llvm::is_contained(tile.accesses, writer) &&
                        ctx.buffers.isLiveAt(read->getResult(0), writer, read);
               },
               read->getOperand(0));
  });
}

/// The number of elements of a tile, or none if it is dynamic.
static std::optional<int64_t> countElements(const Tile &tile) {
  auto type = cast<ShapedType>(getData(tile.accesses.front()).getType());
  SymInt count = type.hasStaticShape() ? 1 : SymInt::unknown();
  for (int64_t size : type.getShape())
    count = count * size;
  return count.getConstant();
}

/// Updates in place cost nothing in the loop. Outside it, bufferization cannot
/// tell that tiles are disjoint, and copies all but one out and back in.
void CarriedTiles::dropCostlyMoves() {
  auto isSlice = [](const Tile &tile) {
    return bool(SliceOp::get(tile.accesses.front()));
  };
  auto isByValue = [&](const Tile &tile) {
    return isSlice(tile) && tile.lastWrite &&
           isComputedByValue(getData(tile.lastWrite));
  };
  auto isInPlace = [&](const Tile &tile) {
    return tile.accesses.size() == 2 && tile.firstRead && tile.lastWrite &&
           (tiles.size() > 1
                ? isUpdateOf(getData(tile.lastWrite), getData(tile.firstRead))
                : staysInPlace(ctx, getData(tile.lastWrite),
                               getData(tile.firstRead), tile.lastWrite));
  };
  if (llvm::none_of(tiles, isSlice) || llvm::any_of(tiles, isByValue))
    return;
  Value init = loop.getInitArgs()[position];
  if (tiles.size() == 1 && isInPlace(tiles.front()) &&
      ctx.buffers.canReuse(init, loop, [&](OpOperand &use) {
        return &use == &loop.getInitArgsMutable()[position];
      }))
    return;

  // A tile that is read while another is written is copied on every trip. That
  // pays for one copy of it, or for three of every tile if the loop is long.
  int64_t trips = std::max<int64_t>(getMinTrips(loop, ctx.indices), 1);
  int64_t least = INT64_MAX, total = 0;
  for (const Tile &tile : tiles) {
    int64_t size = isSlice(tile) ? countElements(tile).value_or(-1) : -1;
    least = std::min(least, size);
    total = int64_t(std::min<uint64_t>(
        llvm::SaturatingAdd<uint64_t>(total, size), INT64_MAX));
  }
  auto paysFor = [&](int64_t size) {
    return least > 0 && size / trips <= least;
  };
  bool hasOneType =
      llvm::all_equal(llvm::map_range(tiles, [](const Tile &tile) {
        return getData(tile.accesses.front()).getType();
      }));
  bool movesRead = false, hasConflict = false;
  for (Tile &tile : tiles) {
    // A tile that serves as scratch space needs a copy on every trip anyway.
    if (!tile.lastWrite && isSlice(tile) &&
        llvm::any_of(tile.accesses, [&](Operation *read) {
          return ctx.buffers.isWritten(getData(read));
        }))
      tile.canMove = false;
    if (!tile.canMove || !isSlice(tile) || !isOverwrittenWhileRead(tile))
      continue;
    hasConflict = true;
    movesRead |= !tile.lastWrite &&
                 (hasOneType || (least > 0 && paysFor(*countElements(tile))));
  }
  bool movesAll = hasConflict && !movesRead && paysFor(total) && trips > 1 &&
                  2 * (total / trips + 1) <= least &&
                  llvm::all_of(tiles, [&](const Tile &tile) {
                    return tile.canMove && (!tile.lastWrite || isInPlace(tile));
                  });
  needsTrip = true;
  if (movesAll)
    return;
  if (llvm::any_of(tiles, [](const Tile &tile) { return tile.canMove; }) &&
      !movesRead)
    (void)ctx.declineCopy(getData(tiles.front().accesses.front()),
                          "the tile cannot stay in place outside the loop");
  for (Tile &tile : tiles)
    tile.canMove &= movesRead && !tile.lastWrite && isSlice(tile) &&
                    isOverwrittenWhileRead(tile) &&
                    (hasOneType || paysFor(*countElements(tile)));
}

/// Whether `tile` may be read at the place of `invariants`, and be written back
/// after the loop.
static bool isSafeToMove(const Tile &tile, Invariants &invariants) {
  if (tile.lastWrite && (!invariants.containsInputsOf(tile.lastWrite, 2) ||
                         !invariants.isSafe(tile.lastWrite)))
    return false;
  // A slice of the box of a valid write is in bounds.
  return invariants.containsInputsOf(tile.firstRead, 1) &&
         ((tile.lastWrite && SliceOp::get(tile.firstRead)) ||
          invariants.isSafe(tile.firstRead));
}

/// Moves the first read of `tile` before the loop, and makes the body use the
/// tile's own value in place of its accesses. The last write is left unused.
void CarriedTiles::detach(const Tile &tile) {
  invariants.hoistInputsOf(tile.firstRead, 1);
  ctx.moveOpBefore(tile.firstRead, loop);
  ctx.modifyOpInPlace(tile.firstRead, [&] {
    tile.firstRead->setOperand(0, loop.getInitArgs()[position]);
  });
  Value current = getData(tile.firstRead);
  if (tile.lastWrite) {
    invariants.hoistInputsOf(tile.lastWrite, 2);
    current = loop.getBody()->addArgument(current.getType(), current.getLoc());
  }
  for (Operation *access : tile.accesses) {
    if (isWrite(access))
      current = getData(access);
    Value same = isWrite(access) ? access->getOperand(1) : current;
    if (access != tile.firstRead && access != tile.lastWrite)
      ctx.replaceOp(access, same);
    else if (same != access->getResult(0))
      ctx.replaceAllUsesWith(access->getResult(0), same);
  }
}

/// Makes the loop carry the detached `written` tiles, and writes them after it.
void CarriedTiles::carry(ArrayRef<Tile *> written) {
  Operation *yield = loop.getBody()->getTerminator();
  auto getAll = [&](Operation *Tile::*access) {
    return llvm::map_to_vector(
        written, [&](const Tile *tile) { return getData(tile->*access); });
  };
  ctx.modifyOpInPlace(yield, [&] {
    yield->insertOperands(yield->getNumOperands(), getAll(&Tile::lastWrite));
  });
  ctx.replaceAllUsesWith(loop.getResult(position),
                         written.back()->lastWrite->getResult(0));

  // A tensor that is no longer written need not be carried.
  Value whole = loop.getInitArgs()[position];
  Value carried = loop.getRegionIterArg(position);
  BitVector dropped(loop.getNumResults());
  if (yield->getOperand(position) == carried) {
    dropped.set(position);
    ctx.replaceAllUsesWith(carried, whole);
  }
  Operation *last = recreateLoop(ctx, loop, dropped, getAll(&Tile::firstRead));
  if (dropped.none())
    whole = last->getResult(position);
  for (auto [tile, result] :
       llvm::zip_equal(written, last->getResults().take_back(written.size()))) {
    Operation *write = tile->lastWrite;
    ctx.moveOpAfter(write, std::exchange(last, write));
    ctx.modifyOpInPlace(write, [&, &result = result] {
      write->setOperand(0, result);
      write->setOperand(1, std::exchange(whole, write->getResult(0)));
    });
  }
}

LogicalResult CarriedTiles::hoist() {
  SmallVector<Tile *> moving;
  Invariants withoutTrips(loop, loop, ctx);
  for (Tile &tile : tiles) {
    // A tile that is only written has no value to start from.
    if (!tile.canMove || !tile.firstRead)
      continue;
    if (!isSafeToMove(tile, invariants)) {
      (void)ctx.decline("it would run before the guard of the access",
                        tile.firstRead);
      continue;
    }
    moving.push_back(&tile);
    needsTrip = needsTrip || !isSafeToMove(tile, withoutTrips);
  }
  if (moving.empty() || (needsTrip && failed(guardLoop(ctx, loop))))
    return failure();
  for (Tile *tile : moving)
    detach(*tile);
  llvm::erase_if(moving, [](Tile *tile) { return !tile->lastWrite; });
  if (!moving.empty())
    carry(moving);
  return success();
}

LogicalResult rules::hoistSlices(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForOp>(op);
  for (auto [position, carried] : llvm::enumerate(loop.getRegionIterArgs())) {
    if (!isa<RankedTensorType>(carried.getType()) ||
        llvm::none_of(carried.getUsers(), [](Operation *user) {
          return getRootKind(user) & AnyAccess;
        }))
      continue;
    CarriedTiles tiles(loop, position, ctx);
    if (failed(tiles.collect()))
      continue;
    if (ctx.savesBytes())
      tiles.dropCostlyMoves();
    if (succeeded(tiles.hoist()))
      return success();
  }
  return failure();
}
