//===- Normalize.cpp - Bring what loops carry into one form ---------------===//
//
// A lifted loop is proved in lockstep with an original, so each value that it
// carries needs a counterpart there, which is looked for in order.
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "Validate/Buffers/CutPoints.h"
#include "Validate/Buffers/Lifter.h"
#include "Validate/Loops/Loops.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf::validate {

/// The terminator that starts the next trip of an `scf.for` or `scf.while`.
static Operation *getYield(Operation *loop) {
  return loop->getRegions().back().front().getTerminator();
}

/// Keeps the carried values that `order` names, in that order. The others must
/// be unused.
static void keepCarried(Operation *loop, ArrayRef<unsigned> order) {
  auto choose = [&](ValueRange values) {
    return llvm::map_to_vector(order,
                               [&](unsigned number) { return values[number]; });
  };
  size_t count = getInits(loop).size();
  SmallVector<Value> inits = choose(getInits(loop));
  SmallVector<Value> arguments = choose(getCarried(loop));
  getYield(loop)->setOperands(choose(getYield(loop)->getOperands()));
  Block &head = loop->getRegion(0).front();
  size_t first = head.getNumArguments() - count;
  for (Value argument : arguments)
    argument.replaceAllUsesWith(
        head.addArgument(argument.getType(), argument.getLoc()));
  head.eraseArguments(first, count);
  loop->setOperands(loop->getNumOperands() - count, count, inits);

  auto counted = dyn_cast<scf::ForOp>(loop);
  if (!counted)
    return;
  OpBuilder builder(loop);
  auto replacement =
      scf::ForOp::create(builder, loop->getLoc(), counted.getLowerBound(),
                         counted.getUpperBound(), counted.getStep(), inits);
  compat::setUnsigned(replacement, compat::isUnsigned(counted));
  replacement.getRegion().takeBody(counted.getRegion());
  for (auto [number, result] : llvm::zip_equal(order, replacement.getResults()))
    loop->getResult(number).replaceAllUsesWith(result);
  loop->erase();
}

/// A value that a loop passes on as it is becomes its init, as a memref does.
static void forwardUnchanged(Operation *loop) {
  for (auto [number, init, argument] :
       llvm::enumerate(getInits(loop), getCarried(loop))) {
    Value yielded = getYield(loop)->getOperand(number);
    SmallVector<Value, 3> same = {argument};
    if (auto open = dyn_cast<scf::WhileOp>(loop)) {
      auto passed = dyn_cast<BlockArgument>(yielded);
      if (!passed || passed.getOwner() != open.getAfterBody() ||
          open.getConditionOp().getArgs()[passed.getArgNumber()] != argument)
        continue;
      same.append({passed, loop->getResult(passed.getArgNumber())});
    } else if (yielded == argument || yielded == init) {
      same.push_back(loop->getResult(number));
    } else {
      continue;
    }
    for (Value value : same)
      value.replaceAllUsesWith(init);
  }
}

/// Stops carrying what nothing reads. A rewritten function may take a buffer
/// for scratch, unspecified in each trip, if it starts so and is not needed
/// afterwards. Returns whether there was anything.
static bool dropUnread(Operation *loop, bool guessesScratch) {
  SmallVector<unsigned> kept;
  for (auto [number, init, argument] :
       llvm::enumerate(getInits(loop), getCarried(loop))) {
    bool isNeeded =
        isa<scf::ForOp>(loop) && !loop->getResult(number).use_empty();
    if (guessesScratch && isa<scf::ForOp>(loop) && !isNeeded &&
        init.getDefiningOp<tensor::EmptyOp>() &&
        cast<ShapedType>(init.getType()).hasStaticShape())
      Value(argument).replaceAllUsesWith(init);
    if (isNeeded || !argument.use_empty())
      kept.push_back(number);
  }
  if (kept.size() == getInits(loop).size())
    return false;
  keepCarried(loop, kept);
  return true;
}

/// Sorts the carried values by the last op that computes a part of them.
static void sortCarried(Operation *loop) {
  DenseMap<Value, unsigned> times;
  unsigned now = 0;
  for (Operation &op : *getYield(loop)->getBlock()) {
    unsigned time = 0;
    for (Value operand : op.getOperands())
      time = std::max(time, times.lookup(operand));
    if (computesElements(&op) || isa<LoopLikeOpInterface>(op))
      time = ++now;
    for (Value result : op.getResults())
      times[result] = time;
  }
  auto order = llvm::to_vector(llvm::seq<unsigned>(getInits(loop).size()));
  auto getRank = [&](unsigned number) {
    return std::pair(times.lookup(getYield(loop)->getOperand(number)), number);
  };
  llvm::sort(order,
             [&](unsigned a, unsigned b) { return getRank(a) < getRank(b); });
  if (!llvm::is_sorted(order))
    keepCarried(loop, order);
}

void normalizeCarried(Block &body, Role role) {
  auto forEachLoop = [&](function_ref<void(Operation *)> change) {
    body.walk([&](Operation *op) {
      if (isa<scf::ForOp, scf::WhileOp>(op))
        change(op);
    });
  };
  forEachLoop(forwardUnchanged);
  for (bool changed = true; std::exchange(changed, false);)
    forEachLoop([&](Operation *loop) {
      changed |= dropUnread(loop, role == Role::Rewritten);
    });
  forEachLoop(sortCarried);
}

} // namespace mlir::kerf::validate
