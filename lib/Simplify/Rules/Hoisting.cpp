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
      : loop(loop), position(position), ctx(ctx), invariants(loop),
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
  bool isSafeWithoutTrips(unsigned tile);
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
    SmallVector<Access, 2> reads;
    for (OpOperand &use : version.getUses()) {
      if (&use == &yielded) {
        isYielded = true;
        continue;
      }
      std::optional<Access> access = Access::get(use.getOwner(), ctx.indices);
      if (!access || access->tensorOperand != &use ||
          (access->isWrite &&
           (next || access->op->getBlock() != loop.getBody())))
        return failure();
      if (access->isWrite)
        next = std::move(access);
      else
        reads.push_back(std::move(*access));
    }
    for (const Access &read : llvm::reverse(reads))
      add(read);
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
    return tile.lastWrite && isComputedByValue(getData(tile.lastWrite));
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
  int64_t trips = std::max<int64_t>(getMinTrips(loop, ctx), 1);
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

/// Whether reading the tile and writing it back changes nothing, even if the
/// loop would never have touched it.
bool CarriedTiles::isSafeWithoutTrips(unsigned tile) {
  return !tiles[tile].lastWrite ||
         (hasDistinctPositions(boxes[tile], {}) &&
          isInBounds(boxes[tile],
                     ctx.indices.getShape(loop.getInitArgs()[position])) ==
              Truth::Yes);
}

LogicalResult CarriedTiles::hoist() {
  SmallVector<Tile *> moving;
  for (auto [number, tile] : llvm::enumerate(tiles)) {
    // A tile that is only written has no value to start from.
    if (!tile.canMove || !tile.firstRead)
      continue;
    moving.push_back(&tile);
    needsTrip |= !isSafeWithoutTrips(number);
  }
  if (moving.empty() || (needsTrip && failed(guardLoop(ctx, loop))))
    return failure();

  Value init = loop.getInitArgs()[position];
  SmallVector<Value> starts;
  for (Tile *tile : moving) {
    invariants.hoistInputsOf(ctx, tile->firstRead, 1);
    ctx.moveOpBefore(tile->firstRead, loop);
    ctx.modifyOpInPlace(tile->firstRead,
                        [&] { tile->firstRead->setOperand(0, init); });
    if (!tile->lastWrite)
      continue;
    invariants.hoistInputsOf(ctx, tile->lastWrite, 2);
    starts.push_back(tile->firstRead->getResult(0));
  }
  unsigned next = loop.getNumResults();
  if (!starts.empty())
    loop = cast<scf::ForOp>(recreateLoop(ctx, loop, BitVector(next), starts));

  Operation *yield = loop.getBody()->getTerminator();
  SmallVector<Value> yielded;
  Value result = loop.getResult(position), whole = result;
  auto laterUses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
  for (Tile *tile : moving) {
    Value start = tile->firstRead->getResult(0);
    Value current = tile->lastWrite ? loop.getRegionIterArg(next) : start;
    for (Operation *access : tile->accesses) {
      if (isWrite(access))
        current = access->getOperand(0);
      Value same = isWrite(access) ? access->getOperand(1) : current;
      if (access == tile->firstRead)
        ctx.replaceUsesWithIf(start, same, [&](OpOperand &use) {
          return use.getOwner() != loop;
        });
      else if (access == tile->lastWrite)
        ctx.replaceAllUsesWith(access->getResult(0), same);
      else
        ctx.replaceOp(access, same);
    }
    next += tile->lastWrite != nullptr;
  }

  next -= starts.size();
  Operation *last = loop;
  for (Tile *tile : moving) {
    Operation *write = tile->lastWrite;
    if (!write)
      continue;
    yielded.push_back(write->getOperand(0));
    ctx.moveOpAfter(write, std::exchange(last, write));
    ctx.modifyOpInPlace(write, [&] {
      write->setOperand(0, loop.getResult(next++));
      write->setOperand(1, whole);
    });
    whole = write->getResult(0);
  }
  ctx.modifyOpInPlace(
      yield, [&] { yield->insertOperands(yield->getNumOperands(), yielded); });
  for (OpOperand *use : laterUses)
    ctx.modifyOpInPlace(use->getOwner(), [&] { use->set(whole); });

  // A tensor that is no longer written need not be carried.
  Value carried = loop.getRegionIterArg(position);
  if (yield->getOperand(position) == carried) {
    ctx.replaceAllUsesWith(carried, init);
    ctx.replaceAllUsesWith(result, init);
    BitVector dropped(loop.getNumResults());
    recreateLoop(ctx, loop, dropped.set(position));
  }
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
