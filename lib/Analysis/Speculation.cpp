//===- Speculation.cpp - Where work that can fail may run -----------------===//

#include "Speculation.h"

#include "../Support/Compat.h"
#include "../Support/IterArg.h"
#include "Failures.h"
#include "Uses.h"
#include "kerf/Analysis/Access.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many values one question looks at, and how many ops between two places.
static constexpr int kMaxSteps = 256;
/// A tensor with more uses is not searched, so that their order never matters.
static constexpr unsigned kMaxUses = 32;

arith::CmpIPredicate kerf::getEntryPredicate(scf::ForOp loop) {
  return compat::isUnsigned(loop) ? arith::CmpIPredicate::ult
                                  : arith::CmpIPredicate::slt;
}

int64_t kerf::getMinTrips(scf::ForOp loop, IndexAnalysis &indices) {
  SymInt lower = indices.getValue(loop.getLowerBound());
  SymInt upper = indices.getValue(loop.getUpperBound());
  if (!compat::isUnsigned(loop) || Facts().provesNonNegative(lower)) {
    SymInt trips = ceilDiv(upper - lower, indices.getValue(loop.getStep()));
    if (trips.getConstant().value_or(0) > 0)
      return trips.getAddend();
    if (Facts().provesLess(lower, upper))
      return 1;
  }
  auto branch = dyn_cast<scf::IfOp>(loop->getParentOp());
  auto test = branch && loop->getBlock() == branch.thenBlock()
                  ? branch.getCondition().getDefiningOp<arith::CmpIOp>()
                  : nullptr;
  return test && test.getPredicate() == getEntryPredicate(loop) &&
         test.getLhs() == loop.getLowerBound() &&
         test.getRhs() == loop.getUpperBound();
}

//===----------------------------------------------------------------------===//
// Ops that run anyway
//===----------------------------------------------------------------------===//

bool Speculator::hasGuard(Operation *begin, Operation *end) {
  if (scopeHasGuard == false && scope->isProperAncestor(end))
    return false;
  int opsLeft = kMaxSteps;
  auto isPassed = [&](Operation *op) {
    return WalkResult(success(--opsLeft > 0 && !mayNotReturn(op)));
  };
  while (begin != end && !begin->walk(isPassed).wasInterrupted())
    begin = begin->getNextNode();
  if (begin == end || opsLeft > 0)
    return begin != end;

  // Too far to look. Most functions have no guard at all.
  if (!scopeHasGuard)
    scopeHasGuard = holdsGuard(scope);
  return *scopeHasGuard || !scope->isProperAncestor(end);
}

bool Speculator::isSureToEnter(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return getMinTrips(loop, indices) > 0;
  if (auto loop = dyn_cast<scf::ForallOp>(op))
    return llvm::all_of_zip(
        loop.getMixedLowerBound(), loop.getMixedUpperBound(),
        [&](OpFoldResult lower, OpFoldResult upper) {
          return Facts().provesLess(indices.getValue(lower),
                                    indices.getValue(upper));
        });
  return isa<scf::InParallelOp>(op);
}

bool Speculator::runsWhenever(Operation *op, Operation *place) {
  if (op->getNumResults() > 0 && order.isAvailable(op->getResult(0), place))
    return true;
  for (; op != place; op = op->getParentOp()) {
    if (Operation *peer = op->getBlock()->findAncestorOpInBlock(*place))
      return peer != op && (order.isBefore(op, peer) || !hasGuard(peer, op));
    if (!isSureToEnter(op->getParentOp()) ||
        hasGuard(&op->getBlock()->front(), op))
      return false;
  }
  return true;
}

bool Speculator::isTouched(Value tensor, Operation *place) {
  if (--stepsLeft < 0 || tensor.hasNUsesOrMore(kMaxUses))
    return false;
  return llvm::any_of(tensor.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isViewOrEmpty(user))
      return isTouched(user->getResult(0), place);
    // The first iteration has the initial value.
    if (isa<scf::ForOp, scf::ForallOp>(user))
      return !user->isProperAncestor(place) &&
             isTouched(IterArg::get(use).argument, place);
    return touchesElements(user) && runsWhenever(user, place);
  });
}

//===----------------------------------------------------------------------===//
// Ops that are valid
//===----------------------------------------------------------------------===//

/// Whether the scalar `op` is known to give poison only for a poison operand.
static bool makesNoPoison(Operation *op) {
  if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op)) {
    APInt amount;
    Type type = op->getResult(0).getType();
    if (!matchPattern(op->getOperand(1), m_ConstantInt(&amount)) ||
        amount.uge(type.isIndex() ? 64 : amount.getBitWidth()))
      return false;
  }
  auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  auto split = dyn_cast<affine::AffineLinearizeIndexOp>(op);
  return (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
              affine::AffineDelinearizeIndexOp, tensor::DimOp>(op) ||
          (split && !split.getDisjoint()) ||
          (isa_and_present<arith::ArithDialect>(op->getDialect()) &&
           llvm::all_of(op->getOperandTypes(),
                        [](Type type) { return type.isIntOrIndex(); }))) &&
         !op->hasAttr("isExact") && !(wraps && wraps.hasNoUnsignedWrap()) &&
         !(wraps && wraps.hasNoSignedWrap() &&
           !op->getResult(0).getType().isIndex());
}

bool Speculator::isDefinedArgument(BlockArgument argument, Operation *place) {
  Operation *parent = argument.getOwner()->getParentOp();
  if (!argument.getOwner()->isEntryBlock())
    return false;
  // Only the callers of a public function promise valid arguments.
  if (auto function = dyn_cast<FunctionOpInterface>(parent))
    return !function.isPrivate();
  if (!isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, affine::AffineForOp>(
          parent))
    return false;
  IterArg carried = IterArg::get(argument);
  if (!carried.init || llvm::is_contained(assumed, argument))
    return true;
  if (!isDefined(carried.init->get(), place))
    return false;
  if (isa<scf::ForallOp>(parent) || !parent->isProperAncestor(place))
    return true;
  assumed.push_back(argument);
  bool staysDefined =
      isDefined(carried.yielded->get(), carried.yielded->getOwner());
  assumed.pop_back();
  return staysDefined;
}

bool Speculator::isDefined(Value value, Operation *place) {
  if (--stepsLeft < 0)
    return false;
  bool isTensor = isa<TensorType>(value.getType());
  Operation *op = value.getDefiningOp();
  if (!op)
    return isDefinedArgument(cast<BlockArgument>(value), place) ||
           (isTensor && isTouched(value, place));
  if (isa<ub::PoisonOp>(op))
    return isTensor && cast<TensorType>(value.getType()).hasStaticShape();
  if (isViewOrEmpty(op))
    return isSafe(op, place);
  if (isa<bufferization::ToTensorOp, tensor::FromElementsOp>(op) ||
      (op->getNumOperands() == 0 && op->getNumRegions() == 0 &&
       !isa<CallOpInterface>(op)) ||
      (isTensor && touchesElements(op) && runsWhenever(op, place)))
    return true;

  unsigned number = cast<OpResult>(value).getResultNumber();
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return isDefined(loop.getInitArgs()[number], place) &&
           isDefined(loop.getYieldedValues()[number],
                     loop.getBody()->getTerminator());
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return llvm::all_of(branch->getRegions(), [&](Region &region) {
      Operation *yield = region.front().getTerminator();
      return isDefined(yield->getOperand(number), yield);
    });
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op);
      dps && (touchesElements(op) || isa<scf::ForallOp>(op)))
    return isTensor && isDefined(dps.getDpsInits()[number], place);
  auto isDefinedTensor = [&](Value each) {
    return !isa<TensorType>(each.getType()) || isDefined(each, place);
  };
  if (isTensor)
    return isTouched(value, place) ||
           (isForeignComputation(op) &&
            llvm::all_of(op->getOperands(), isDefinedTensor));
  return makesNoPoison(op) && llvm::all_of(op->getOperands(), [&](Value each) {
           return isDefined(each, place);
         });
}

/// Whether the sizes that `op` gives its result agree with its operands.
static bool hasValidShape(Operation *op, IndexAnalysis &indices) {
  Value result = op->getResult(0);
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (!type || isa<tensor::CollapseShapeOp>(op))
    return true;
  Shape shape = indices.getShape(result);
  if (isa<tensor::CastOp>(op))
    return isa<RankedTensorType>(op->getOperand(0).getType()) &&
           shape == indices.getShape(op->getOperand(0));
  if (!llvm::all_of(
          shape, [](SymInt size) { return Facts().provesNonNegative(size); }))
    return false;
  auto expand = dyn_cast<tensor::ExpandShapeOp>(op);
  if (!expand)
    return true;
  for (auto [dim, group] : llvm::enumerate(expand.getReassociationIndices())) {
    SymInt product = 1;
    for (int64_t each : group)
      product = product * shape[each];
    if (!Facts().provesEqual(product, indices.getDim(expand.getSrc(), dim)))
      return false;
  }
  return true;
}

bool Speculator::isProvablyValid(Operation *op, Operation *place) {
  std::optional<Access> access = Access::get(op, indices);
  if (access) {
    auto repeats = [](Span span) {
      return !Facts().provesDifferent(span.stride, 0) &&
             !Facts().provesAtMost(span.size, 1);
    };
    if (isInBounds(access->box, indices.getShape(access->getTensor())) !=
            Truth::Yes ||
        (access->isWrite && llvm::any_of(access->box, repeats)))
      return false;
  } else if (!isViewOrEmpty(op)) {
    return !mayFail(op);
  } else if (!hasValidShape(op, indices)) {
    return false;
  }
  OpOperand *data =
      access ? cast<BoxAccessOpInterface>(op).getWrittenData() : nullptr;
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &each) {
    return &each == data || !isa<TensorType, IndexType>(each.get().getType()) ||
           isDefined(each.get(), place);
  });
}

bool Speculator::isSafe(Operation *op, Operation *place) {
  // A downstream read may be a view, so that its running shows nothing.
  bool mayBeView = getReadTensor(op) && !touchesElements(op);
  return (isViewOrEmpty(op) ? isTouched(op->getResult(0), place)
                            : !mayBeView && runsWhenever(op, place)) ||
         isProvablyValid(op, place);
}

bool Speculator::isDefinedAt(Value value, Operation *place) {
  stepsLeft = kMaxSteps;
  return isDefined(value, place);
}

bool Speculator::isSafeAt(Operation *op, Operation *place) {
  stepsLeft = kMaxSteps;
  return isSafe(op, place);
}
