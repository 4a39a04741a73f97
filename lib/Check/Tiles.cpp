//===- Tiles.cpp - Check that the tiles of a linalg op fit each other -----===//
//
// A slice that is one element short is in bounds. It shows only where it meets
// the other operands of the op that it was cut for.
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

namespace {
/// One dimension of an operand.
struct Side {
  OpOperand *operand;
  unsigned dim;
  SymInt size;
  AffineExpr index;
};
} // namespace

static SmallVector<Side> getSides(linalg::LinalgOp op, IndexAnalysis &indices) {
  SmallVector<Side> sides;
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray()))
    if (isa<RankedTensorType, MemRefType>(operand.get().getType()) &&
        map.getNumSymbols() == 0)
      for (auto [dim, index] : llvm::enumerate(map.getResults()))
        sides.push_back({&operand, unsigned(dim),
                         indices.getDim(operand.get(), dim), index});
  return sides;
}

static std::string describe(const Side &side) {
  return llvm::formatv("dimension {0} of operand {1}", side.dim,
                       side.operand->getOperandNumber());
}

static void noteOperand(Diagnostic &error, const Side &side) {
  error.attachNote(side.operand->get().getLoc())
      << "operand " << side.operand->getOperandNumber() << " is defined here";
}

static Verdict checkSameSize(Checker &checker, Operation *op, const Side &first,
                             const Side &side) {
  auto report = [&](Witness &witness) {
    Diagnostic &error = checker.emitError(
        witness, op, "has operands of different sizes",
        llvm::formatv("{0} has size {1}, but {2} has size {3}", describe(first),
                      witness.show(first.size), describe(side),
                      witness.show(side.size)));
    noteOperand(error, first);
    noteOperand(error, side);
  };
  return checker.judge(op, Condition::different(first.size, side.size), report);
}

/// The last iteration of a window, as of a convolution, must lie in its input.
static Verdict checkWindow(Checker &checker, Operation *op,
                           ArrayRef<const Side *> loops, const Side &side) {
  Shape lastIteration;
  Condition runs;
  for (const Side *loop : loops) {
    lastIteration.push_back(loop->size - 1);
    runs &= Condition::less(0, loop->size);
  }
  SymInt last = readAffineExpr(side.index, lastIteration, {});
  auto report = [&](Witness &witness) {
    noteOperand(checker.emitError(witness, op, "is out of bounds",
                                  describe(side) + " is used up to " +
                                      witness.show(last) + " of " +
                                      witness.show(side.size)),
                side);
  };
  return checker.judge(op, Condition::atMost(side.size, last) & runs, report);
}

void check::checkTiles(Checker &checker, linalg::LinalgOp op) {
  // The verifier has compared static sizes.
  if (!op.hasDynamicShape())
    return;
  SmallVector<Side> sides = getSides(op, checker.indices);
  SmallVector<const Side *> loops(op.getNumLoops());
  for (const Side &side : sides) {
    auto loop = dyn_cast<AffineDimExpr>(side.index);
    if (!loop)
      continue;
    const Side *&first = loops[loop.getPosition()];
    if (first && checkSameSize(checker, op, *first, side) == Verdict::Wrong)
      return;
    if (!first || (side.size.isConstant() && !first->size.isConstant()))
      first = &side;
  }
  if (llvm::is_contained(loops, nullptr))
    return;
  for (const Side &side : sides)
    if (!isa<AffineDimExpr>(side.index) &&
        checkWindow(checker, op, loops, side) == Verdict::Wrong)
      return;
}
