//===- ControlFlowOps.cpp - Branches and conditionals ---------------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

#include "../../Support/Compat.h"
#include "Frame.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The number of the successor that `branch` goes to.
static std::optional<unsigned> chooseSuccessor(Operation *branch,
                                               Frame &frame) {
  if (isa<cf::BranchOp>(branch))
    return 0;
  if (auto op = dyn_cast<cf::CondBranchOp>(branch))
    return frame.getControl(op, op.getCondition()).isOne() ? 0 : 1;
  if (auto op = dyn_cast<cf::SwitchOp>(branch)) {
    APInt flag = frame.getControl(op, op.getFlag());
    if (DenseIntElementsAttr cases = op.getCaseValuesAttr())
      for (auto [number, value] : llvm::enumerate(cases))
        if (value == flag)
          return number + 1;
    return 0;
  }
  if (isa<compat::UnreachableOp>(branch))
    frame.setUndefined(branch, "it was reached");
  else
    frame.stop(Outcome::Kind::Unsupported, branch,
               "the interpreter does not know it");
  return std::nullopt;
}

Block *interpreter::takeBranch(Operation *branch, Frame &frame,
                               Values &values) {
  std::optional<unsigned> successor = chooseSuccessor(branch, frame);
  if (!successor || !frame.charge(branch, 1))
    return nullptr;
  MutableOperandRange operands = cast<BranchOpInterface>(branch)
                                     .getSuccessorOperands(*successor)
                                     .getMutableForwardedOperands();
  values = frame.take(operands);
  return branch->getSuccessor(*successor);
}

static void runIf(scf::IfOp op, Frame &frame) {
  bool holds = frame.getControl(op, op.getCondition()).isOne();
  frame.yieldFrom(holds ? op.getThenRegion() : op.getElseRegion());
}

static void runIndexSwitch(scf::IndexSwitchOp op, Frame &frame) {
  int64_t index = frame.getControl(op, op.getArg()).getSExtValue();
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions()))
    if (value == index)
      return frame.yieldFrom(region);
  frame.yieldFrom(op.getDefaultRegion());
}

static void runExecuteRegion(scf::ExecuteRegionOp op, Frame &frame) {
  frame.yieldFrom(op.getRegion());
}

void interpreter::addControlFlowOps(OpTable &table) {
  table.add<runIf>(OnPoison::Run);
  table.add<runIndexSwitch>(OnPoison::Run);
  table.add<runExecuteRegion>();
}
