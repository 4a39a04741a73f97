//===- Losses.cpp - Find type information or attributes that were lost ----===//

#include "Losses.h"
#include "Support/Destination.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// The encodings of an op's source and result.
using Conversion = std::pair<Attribute, Attribute>;
} // namespace

static Attribute getEncoding(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getEncoding() : Attribute();
}

/// The encodings that meet in one op: data flows from the first to the second.
static SetVector<Conversion> getConversions(func::FuncOp function) {
  SetVector<Conversion> conversions;
  function.walk([&](Operation *op) {
    SmallVector<Value> targets = op->getResults();
    if (auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op))
      targets.push_back(insert.getDest());
    for (Value from : op->getOperands())
      for (Value to : targets)
        if (isa<TensorType>(from.getType()) && isa<TensorType>(to.getType()))
          conversions.insert({getEncoding(from), getEncoding(to)});
  });
  return conversions;
}

/// Joining ops may join their conversions, but nothing may add another.
static bool addsConversion(func::FuncOp before, func::FuncOp after) {
  SetVector<Conversion> allowed = getConversions(before);
  for (size_t i = 0; i < allowed.size(); ++i)
    for (size_t j = 0; j < allowed.size(); ++j)
      if (allowed[i].second == allowed[j].first)
        allowed.insert({allowed[i].first, allowed[j].second});
  return llvm::any_of(getConversions(after), [&](Conversion conversion) {
    return conversion.first != conversion.second &&
           !allowed.contains(conversion);
  });
}

/// The value that `result` is a version or a cast of, if any.
static Value getSameShaped(OpResult result) {
  if (auto cast = dyn_cast<tensor::CastOp>(result.getOwner()))
    return cast.getSource();
  if (auto loop = dyn_cast<scf::ForOp>(result.getOwner()))
    return loop.getInitArgs()[result.getResultNumber()];
  OpOperand *init = getTiedDestination(result);
  return init ? init->get() : Value();
}

/// The op results that must have the shape of `value`. Others may rightly be
/// narrowed to the part that is read.
static SmallVector<OpResult> getVersions(Value value) {
  SmallVector<OpResult> versions;
  if (!isa<TensorType>(value.getType()))
    return versions;
  while (auto result = dyn_cast_if_present<OpResult>(value)) {
    versions.push_back(result);
    value = getSameShaped(result);
  }
  return versions;
}

static bool survives(Operation *op, Operation *as) {
  return op->getName() == as->getName() && op->getLoc() == as->getLoc();
}

static std::optional<std::string> findTypeLoss(OpResult old, OpResult now) {
  auto oldType = dyn_cast<RankedTensorType>(old.getType());
  auto newType = dyn_cast<RankedTensorType>(now.getType());
  // A cast that remains may stand for several, or for none of the original's.
  if (!oldType || !newType || !survives(old.getOwner(), now.getOwner()) ||
      isa<tensor::CastOp>(old.getOwner()) ||
      (oldType.getEncoding() == newType.getEncoding() &&
       tensor::preservesStaticInformation(oldType, newType)))
    return std::nullopt;
  return llvm::formatv("the result of {0} was {1}, and is {2}",
                       old.getOwner()->getName(), oldType, newType);
}

static bool isNofold(Operation *op) {
  auto pad = dyn_cast<tensor::PadOp>(op);
  return pad && pad.getNofold();
}

static std::optional<std::string> findResultLoss(Value before, Value after) {
  SmallVector<OpResult> olds = getVersions(before), news = getVersions(after);
  for (OpResult old : olds)
    for (OpResult now : news)
      if (std::optional<std::string> loss = findTypeLoss(old, now))
        return loss;
  Operation *producer = before.getDefiningOp();
  if (producer && isNofold(producer) && llvm::none_of(news, [](OpResult now) {
        return isNofold(now.getOwner());
      }))
    return "a nofold pad was folded";
  return std::nullopt;
}

static std::optional<std::string> findAttributeLoss(func::FuncOp before,
                                                    func::FuncOp after) {
  DenseMap<std::pair<OperationName, Location>, SmallVector<Operation *>> ops;
  after.walk(
      [&](Operation *op) { ops[{op->getName(), op->getLoc()}].push_back(op); });
  std::optional<std::string> loss;
  before.walk([&](Operation *op) {
    auto survivors = ops.find({op->getName(), op->getLoc()});
    if (survivors == ops.end() || isa<tensor::CastOp>(op))
      return;
    auto keepsAll = [&](Operation *survivor) {
      return (!isNofold(op) || isNofold(survivor)) &&
             (!op->hasAttr("tag") || survivor->hasAttr("tag"));
    };
    if (llvm::none_of(survivors->second, keepsAll))
      loss = llvm::formatv("{0} lost an attribute", op->getName());
  });
  return loss;
}

std::optional<std::string> fuzz::findLoss(func::FuncOp before,
                                          func::FuncOp after) {
  for (auto [old, now] : llvm::zip(before.front().back().getOperands(),
                                   after.front().back().getOperands()))
    if (std::optional<std::string> loss = findResultLoss(old, now))
      return loss;
  if (addsConversion(before, after))
    return "a value gained or lost an encoding";
  return findAttributeLoss(before, after);
}
