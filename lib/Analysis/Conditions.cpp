//===- Conditions.cpp - Booleans and branches as Conditions ---------------===//

#include "kerf/Analysis/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many ops of one boolean expression are read.
static constexpr unsigned kMaxLogicOps = 32;

/// As unsigned numbers, the negative ones follow all others.
static Condition isUnsignedLess(SymInt lhs, SymInt rhs) {
  Condition lhsIsLow = Condition::nonNegative(lhs);
  Condition rhsIsHigh = Condition::less(rhs, 0);
  return (lhsIsLow & rhsIsHigh) |
         (Condition::less(lhs, rhs) & (lhsIsLow | rhsIsHigh));
}

static Condition compare(arith::CmpIPredicate predicate, SymInt lhs,
                         SymInt rhs) {
  using Predicate = arith::CmpIPredicate;
  switch (predicate) {
  case Predicate::eq:
    return Condition::equal(lhs, rhs);
  case Predicate::slt:
    return Condition::less(lhs, rhs);
  case Predicate::sgt:
    return Condition::less(rhs, lhs);
  case Predicate::ult:
    return isUnsignedLess(lhs, rhs);
  case Predicate::ugt:
    return isUnsignedLess(rhs, lhs);
  default:
    return !compare(arith::invertPredicate(predicate), lhs, rhs);
  }
}

static Condition readBoolean(Value boolean, IndexAnalysis &indices,
                             unsigned &opsLeft) {
  Operation *op = boolean.getDefiningOp();
  if (auto cmp = dyn_cast_if_present<arith::CmpIOp>(op))
    return compare(cmp.getPredicate(), indices.getValue(cmp.getLhs()),
                   indices.getValue(cmp.getRhs()));
  // The two dialects give their predicates the same names.
  if (auto cmp = dyn_cast_if_present<index::CmpOp>(op))
    if (auto predicate = arith::symbolizeCmpIPredicate(
            index::stringifyIndexCmpPredicate(cmp.getPred())))
      return compare(*predicate, indices.getValue(cmp.getLhs()),
                     indices.getValue(cmp.getRhs()));
  if (opsLeft == 0 || !isa_and_present<arith::AndIOp, arith::OrIOp,
                                       arith::XOrIOp, arith::SelectOp>(op))
    return Condition::less(indices.getValue(boolean), 0);

  // These two repeat an operand, so that their size doubles at each level.
  opsLeft = isa<arith::XOrIOp, arith::SelectOp>(op) ? opsLeft / 2 : opsLeft - 1;
  auto parts = llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
    return readBoolean(operand, indices, opsLeft);
  });
  if (isa<arith::AndIOp>(op))
    return parts[0] & parts[1];
  if (isa<arith::OrIOp>(op))
    return parts[0] | parts[1];
  if (isa<arith::XOrIOp>(op))
    return (parts[0] & (!parts[1])) | ((!parts[0]) & parts[1]);
  return (parts[0] & parts[1]) | ((!parts[0]) & parts[2]);
}

Condition kerf::getCondition(Value boolean, IndexAnalysis &indices) {
  unsigned opsLeft = kMaxLogicOps;
  return readBoolean(boolean, indices, opsLeft);
}

static Condition readSet(affine::AffineIfOp branch, IndexAnalysis &indices) {
  IntegerSet set = branch.getIntegerSet();
  auto operands = llvm::map_to_vector<4>(
      branch.getOperands(), [&](Value each) { return indices.getValue(each); });
  Condition inside;
  for (auto [i, expr] : llvm::enumerate(set.getConstraints())) {
    SymInt value = readAffineExpr(
        expr, operands, ArrayRef(operands).drop_front(set.getNumDims()));
    inside &= set.isEq(i) ? Condition::equal(value, 0)
                          : Condition::nonNegative(value);
  }
  return inside;
}

std::optional<Condition> kerf::getBranchCondition(Region &region,
                                                  IndexAnalysis &indices) {
  Operation *op = region.getParentOp();
  unsigned number = region.getRegionNumber();
  if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
    SymInt chosen = indices.getValue(choice.getArg());
    if (&region != &choice.getDefaultRegion())
      return Condition::equal(chosen, choice.getCases()[number - 1]);
    Condition isNoCase;
    for (int64_t value : choice.getCases())
      isNoCase &= Condition::different(chosen, value);
    return isNoCase;
  }
  Condition holds;
  if (auto branch = dyn_cast<scf::IfOp>(op))
    holds = getCondition(branch.getCondition(), indices);
  else if (auto branch = dyn_cast<affine::AffineIfOp>(op))
    holds = readSet(branch, indices);
  else
    return std::nullopt;
  return number == 0 ? holds : !holds;
}
