//===- DeadWrites.cpp - The rule that drops writes which nobody sees ------===//

#include "../Window.h"
#include "../WriteRun.h"
#include "kerf/Geometry/BoxIndex.h"

using namespace mlir;
using namespace mlir::kerf;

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

///   %u = insert_slice %x into %t[2] [2]
///   %r = insert_slice %y into %u[0] [4]
/// =>
///   %r = insert_slice %y into %t[0] [4]
///
/// Starts at the last write of a run, and goes back over it once.
LogicalResult rules::dropDeadWrites(Operation *op, RuleContext &ctx) {
  if (!isSequentialWrite(op, ctx))
    return failure();
  VersionUsers users = VersionUsers::get(op->getResult(0), ctx);
  if (users.isInner() ||
      (users.seesAll &&
       !isSequentialWrite(getWrittenTensor(op)->get().getDefiningOp(), ctx)))
    return failure();

  LaterAccesses later(getTensorType(op->getResult(0)).getRank(), users.seesAll);
  bool changed = false;
  visitRun(op, users, ctx, [&](const Access &write, ArrayRef<Access> reads) {
    for (const Access &read : reads)
      later.prepend(read);
    Facts facts;
    write.assumeValid(ctx.indices, facts);
    if (later.hides(write.box, facts) && succeeded(dropWrite(ctx, write.op)))
      changed = true;
    else
      later.prepend(write);
  });
  return success(changed);
}
