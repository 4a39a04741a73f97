//===- DeadWrites.cpp - Rules that ask whether a write is ever seen -------===//
//
// Both rules start at the last write of a run and go back over it once. A run
// ends at a version that something other than a read of a box, or the one next
// write, uses: all of that version is seen.
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "../Producer.h"
#include "kerf/Geometry/BoxIndex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// The users of one version of a tensor.
struct Users {
  static Users get(Value version, RuleContext &ctx);

  /// Whether the version is in the middle of a run.
  bool isInner() const { return next && !seesAll; }

  SmallVector<Operation *, 2> reads;
  Operation *next = nullptr;
  bool seesAll = false;
};
} // namespace

/// Whether `op` is a read or a write of a box, cheaply where that can be.
static bool isAccess(Operation *op, unsigned kinds, RuleContext &ctx) {
  return (getRootKind(op) & kinds) &&
         (!isa<VectorTransferOpInterface>(op) || Access::get(op, ctx.indices));
}

static bool isSequentialWrite(Operation *op, RuleContext &ctx) {
  return op && isAccess(op, rules::Insert | rules::ElementWrite, ctx);
}

Users Users::get(Value version, RuleContext &ctx) {
  Users users;
  for (OpOperand &use : version.getUses()) {
    Operation *op = use.getOwner();
    if (use.getOperandNumber() == 1 && !users.next &&
        isSequentialWrite(op, ctx))
      users.next = op;
    else if (isAccess(op, rules::AnyRead, ctx))
      users.reads.push_back(op);
    else if (!isa<tensor::DimOp>(op) && !isUnreadInit(use))
      return {{}, nullptr, true};
  }
  return users;
}

/// Calls `visit` on each write of the run that ends at `last`, last first, with
/// the reads of its result. `visit` may replace the write by its destination,
/// and stops the walk by returning false.
static void
visitRun(Operation *last, const Users &lastUsers, RuleContext &ctx,
         function_ref<bool(Operation *, ArrayRef<Operation *>)> visit) {
  Users users = lastUsers;
  for (Operation *write = last; write;) {
    Operation *previous = write->getOperand(1).getDefiningOp();
    Users earlier = isSequentialWrite(previous, ctx)
                        ? Users::get(previous->getResult(0), ctx)
                        : Users();
    if (!visit(write, users.reads))
      return;
    users = earlier;
    write = users.isInner() && ctx.isInScope(previous) ? previous : nullptr;
  }
}

namespace {
/// The reads and writes that come after the write in question.
class LaterAccesses {
public:
  LaterAccesses(unsigned rank, bool isEndSeen)
      : boxes(rank), isEndSeen(isEndSeen) {}

  void prepend(const Access &access) {
    if (access.isWrite)
      unreadWrites[hash(access.box)] = boxes.size();
    else
      unreadWrites.clear();
    boxes.append(access.box);
    isWrite.push_back(access.isWrite);
  }

  /// Whether no element of `box` is seen.
  bool hides(BoxRef box, const Facts &facts);

private:
  static size_t hash(BoxRef box) {
    llvm::hash_code code(0);
    for (Span span : box)
      code = llvm::hash_combine(code, span.offset, span.size);
    return code & INT64_MAX;
  }

  /// The writes before the first read, by their box, however many writes at
  /// unrelated places lie between.
  DenseMap<size_t, unsigned> unreadWrites;
  BoxIndex boxes;
  BitVector isWrite;
  bool isEndSeen;
};
} // namespace

bool LaterAccesses::hides(BoxRef box, const Facts &facts) {
  if (auto same = unreadWrites.find(hash(box));
      same != unreadWrites.end() && boxes[same->second] == box)
    return true;

  // Writes at unrelated places all may overlap, and seldom cover anything.
  constexpr size_t kMaxUnrelated = 4, kMaxPieces = 4096;
  SmallVector<BoxRef, 4> pieces;
  size_t numUnrelated = 0;
  bool isCovered = false;
  auto visit = [&](unsigned position) {
    BoxRef other = boxes[position];
    if (!isWrite[position])
      return covers(pieces, other, facts) == Truth::Yes;
    pieces.push_back(other);
    numUnrelated += !llvm::all_of_zip(other, box, [](Span lhs, Span rhs) {
      return lhs.offset.hasSameTerms(rhs.offset);
    });
    // Asking at each power of two keeps the cost near that of the last asking.
    isCovered =
        locate(other, box, facts) ||
        (pieces.size() > kMaxUnrelated && llvm::isPowerOf2_64(pieces.size()) &&
         covers(pieces, box, facts) == Truth::Yes);
    return !isCovered && numUnrelated < kMaxUnrelated &&
           pieces.size() < kMaxPieces;
  };
  bool isComplete =
      boxes.visitOverlapping(box, boxes.size(), facts, visit) == 0;
  return isCovered || (isComplete && !isEndSeen) ||
         (!pieces.empty() && (numUnrelated < pieces.size() || isComplete) &&
          covers(pieces, box, facts) == Truth::Yes);
}

/// An insert in place costs nothing, and lets later writes follow the update of
/// its source. Without it they would conflict with that update.
static bool protectsUpdate(const Access &write, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(write.op);
  if (!ctx.savesBytes() || !slice || slice.getPart().hasOneUse() ||
      !ctx.buffers.findPairedExtract(slice))
    return false;
  SliceOp next =
      write.op->hasOneUse() ? SliceOp::get(*write.op->user_begin()) : SliceOp();
  return !next || next.isExtract() ||
         !provesSame(ctx.indices.getBox(next), write.box);
}

LogicalResult rules::dropDeadWrites(Operation *op, RuleContext &ctx) {
  if (!isSequentialWrite(op, ctx))
    return failure();
  Users users = Users::get(op->getResult(0), ctx);
  if (users.isInner() ||
      (users.seesAll &&
       !isSequentialWrite(op->getOperand(1).getDefiningOp(), ctx)))
    return failure();

  LaterAccesses later(getTensorType(op->getResult(0)).getRank(), users.seesAll);
  bool changed = false;
  visitRun(op, users, ctx, [&](Operation *each, ArrayRef<Operation *> reads) {
    for (Operation *read : reads)
      later.prepend(*Access::get(read, ctx.indices));
    Access write = *Access::get(each, ctx.indices);
    Facts facts;
    write.assumeValid(ctx.indices, facts);
    if (!later.hides(write.box, facts) || protectsUpdate(write, ctx)) {
      later.prepend(write);
      return true;
    }
    ctx.noteRewrite(each->getLoc());
    ctx.replaceOp(each, write.getTensor());
    return changed = true;
  });
  return success(changed);
}

/// Shrinks `write` to its part within `hull`.
static LogicalResult trimTo(RuleContext &ctx, const Access &write,
                            BoxRef hull) {
  SliceOp slice = SliceOp::get(write.op);
  Facts facts;
  write.assumeValid(ctx.indices, facts);
  Box inside, target;
  for (auto [span, seen] : llvm::zip_equal(write.box, hull)) {
    std::optional<Span> part =
        seen.size.isKnown() && span.size != 1
            ? clip(span, seen.offset, seen.offset + seen.size, facts)
            : std::nullopt;
    // Only a constant part is sure to be smaller, and not to be empty.
    bool isSmaller = part && toStatic(part->size) > 0 &&
                     part->offset.isConstant() &&
                     facts.provesLess(part->size, span.size);
    inside.push_back(isSmaller ? *part : Span{0, span.size, 1});
    target.push_back(isSmaller ? compose(span, *part) : span);
  }
  IndexBuilder builder(ctx, write.op, write.op);
  if (target == write.box || !builder.canBuild(target) ||
      hasStructuralEncoding(slice.getPart()) ||
      hasStructuralEncoding(slice.getWhole()) ||
      ctx.buffers.findPairedExtract(slice))
    return failure();

  SmallVector<int64_t, 4> sizes(slice.getStaticSizes());
  for (auto [size, span, old] : llvm::zip_equal(sizes, target, write.box))
    if (span != old)
      size = toStatic(span.size);
  Box part;
  SmallVector<int64_t, 4> shape;
  for (unsigned dim : slice.getKeptDims()) {
    part.push_back(inside[dim]);
    shape.push_back(sizes[dim]);
  }
  Value source = createExtract(ctx, slice.getPart(), part, shape, builder);
  redirectWrite(ctx, write, source,
                Window::getBox(write.getTensor(), target, sizes), builder);
  return success();
}

LogicalResult rules::trimWrites(Operation *op, RuleContext &ctx) {
  if (!ctx.savesBytes() || !isSequentialWrite(op, ctx))
    return failure();
  Users users = Users::get(op->getResult(0), ctx);
  if (users.next || users.seesAll || users.reads.empty())
    return failure();

  Box hull = Access::get(users.reads.front(), ctx.indices)->box;
  bool changed = false;
  visitRun(op, users, ctx, [&](Operation *each, ArrayRef<Operation *> reads) {
    for (Operation *read : reads)
      for (auto [seen, span] :
           llvm::zip_equal(hull, Box(Access::get(read, ctx.indices)->box)))
        seen = getHull(seen, span).value_or(Span{0, SymInt::unknown(), 1});
    if (SliceOp::get(each) &&
        succeeded(trimTo(ctx, *Access::get(each, ctx.indices), hull))) {
      ctx.noteRewrite(each->getLoc());
      changed = true;
    }
    return true;
  });
  return success(changed);
}
