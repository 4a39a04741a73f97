//===- LiftLoops.cpp - Sequential loops on buffers ------------------------===//

#include "Support/Compat.h"
#include "Validate/Buffers/Carried.h"
#include "Validate/Buffers/Join.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

static ValueRange addArguments(Lifter &lifter, Region &region,
                               TypeRange types) {
  for (Type type : types)
    region.addArgument(type, lifter.builder.getLoc());
  return region.getArguments().take_back(types.size());
}

/// `op` is an `scf.for` or an `affine.for`, and the bounds are lifted.
static void liftCountedLoop(Lifter &lifter, LoopLikeOpInterface op, Value lower,
                            Value upper, Value step, bool isUnsigned) {
  OpBuilder::InsertPoint outside = lifter.builder.saveInsertionPoint();
  Block &body = op->getRegion(0).front();
  ValueRange yielded = body.getTerminator()->getOperands();
  CarriedMemory carried(lifter, op, op.getInits());
  Region *region = nullptr;
  do {
    carried.rewind();
    region = &lifter.startRegion();
    lifter.mapping.map(body.getArgument(0),
                       addArguments(lifter, *region, lower.getType())[0]);
    carried.enter(op.getRegionIterArgs(),
                  addArguments(lifter, *region, carried.getTypes()));
    lifter.liftBlock(body);
    if (lifter.hasRefused())
      return;
  } while (!carried.check(yielded));
  scf::YieldOp::create(lifter.builder, carried.getLifted(yielded));

  carried.rewind();
  lifter.builder.restoreInsertionPoint(outside);
  auto lifted = scf::ForOp::create(lifter.builder, lower, upper, step,
                                   carried.getLifted(op.getInits()));
  compat::setUnsigned(lifted, isUnsigned);
  lifted.getRegion().takeBody(*region);
  carried.enter(op->getResults(), lifted.getResults());
}

static void liftAffineFor(Lifter &lifter, affine::AffineForOp op) {
  Value lower =
      affine::AffineMaxOp::create(lifter.builder, op.getLowerBoundMap(),
                                  lifter.get(op.getLowerBoundOperands()));
  Value upper =
      affine::AffineMinOp::create(lifter.builder, op.getUpperBoundMap(),
                                  lifter.get(op.getUpperBoundOperands()));
  Value step = compat::create<arith::ConstantIndexOp>(
      lifter.builder, lifter.builder.getLoc(), op.getStepAsInt());
  liftCountedLoop(lifter, op, lower, upper, step, /*isUnsigned=*/false);
}

static void liftWhile(Lifter &lifter, scf::WhileOp op) {
  OpBuilder::InsertPoint outside = lifter.builder.saveInsertionPoint();
  ValueRange yielded = op.getYieldOp().getOperands();
  CarriedMemory carried(lifter, op, op.getInits());
  Region *before = nullptr, *after = nullptr;
  std::optional<Join> join;
  do {
    carried.rewind();
    join.emplace(lifter, op);
    before = &lifter.startRegion();
    carried.enter(op.getBeforeArguments(),
                  addArguments(lifter, *before, carried.getTypes()));
    lifter.liftBlock(*op.getBeforeBody());
    if (lifter.hasRefused())
      return;
    join->addExit(op.getConditionOp().getArgs());
    SmallVector<Type> types = join->finish([&](ValueRange passed) {
      scf::ConditionOp::create(lifter.builder,
                               lifter.get(op.getConditionOp().getCondition()),
                               passed);
    });
    after = &lifter.startRegion();
    join->enter(op.getAfterArguments(), addArguments(lifter, *after, types));
    lifter.liftBlock(*op.getAfterBody());
    if (lifter.hasRefused())
      return;
  } while (!carried.check(yielded));
  scf::YieldOp::create(lifter.builder, carried.getLifted(yielded));

  carried.rewind();
  lifter.builder.restoreInsertionPoint(outside);
  auto lifted = scf::WhileOp::create(lifter.builder, after->getArgumentTypes(),
                                     carried.getLifted(op.getInits()));
  lifted.getBefore().takeBody(*before);
  lifted.getAfter().takeBody(*after);
  join->enter(op.getResults(), lifted.getResults());
}

bool liftLoop(Lifter &lifter, Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    liftCountedLoop(lifter, loop, lifter.get(loop.getLowerBound()),
                    lifter.get(loop.getUpperBound()),
                    lifter.get(loop.getStep()), compat::isUnsigned(loop));
  else if (auto loop = dyn_cast<affine::AffineForOp>(op))
    liftAffineFor(lifter, loop);
  else if (auto loop = dyn_cast<scf::WhileOp>(op))
    liftWhile(lifter, loop);
  else
    return false;
  return true;
}

} // namespace mlir::kerf::validate
