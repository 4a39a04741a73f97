//===- Reads.cpp - Which elements of a tensor its users read --------------===//

#include "Reads.h"

#include "../Support/IterArg.h"
#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

View View::getWhole(Value tensor, IndexAnalysis &indices) {
  Box box = getWholeBox(indices.getShape(tensor));
  return {box, llvm::to_vector<4>(llvm::seq<unsigned>(box.size()))};
}

Box View::place(BoxRef inner) const {
  Box placed = box;
  for (auto [dim, span] : llvm::zip_equal(dims, inner))
    placed[dim] = compose(box[dim], span);
  return placed;
}

View View::narrow(SliceOp slice, IndexAnalysis &indices) const {
  return {place(indices.getBox(slice)),
          llvm::map_to_vector<4>(slice.getKeptDims(),
                                 [&](unsigned kept) { return dims[kept]; })};
}

static Usage getLinalgUsage(linalg::LinalgOp op, OpOperand &use) {
  bool visitsAll = op.getMatchingIndexingMap(&use).isProjectedPermutation();
  if (op.payloadUsesValueFromOperand(&use))
    return visitsAll ? Usage::ReadsAll : Usage::ReadsPart;
  return visitsAll || !op.isDpsInit(&use) ? Usage::ReadsNone : Usage::ReadsPart;
}

Usage check::getUsage(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<tensor::DimOp, tensor::RankOp>(op))
    return Usage::ReadsNone;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return getLinalgUsage(structured, use);
  if (SliceOp slice = SliceOp::get(op))
    return &use == &slice.getWholeOperand() ? Usage::ReadsPart
                                            : Usage::ReadsAll;
  if (isa<arith::SelectOp, VectorTransferOpInterface, LoopLikeOpInterface>(op))
    return Usage::ReadsPart;
  if (isa<func::ReturnOp>(op) || op->hasTrait<OpTrait::Elementwise>())
    return Usage::ReadsAll;
  auto dps = dyn_cast<DestinationStyleOpInterface>(op);
  if (op->hasTrait<OpTrait::IsTerminator>() || (dps && dps.isDpsInit(&use)) ||
      isa_and_present<tensor::TensorDialect>(op->getDialect()))
    return Usage::ReadsPart;
  return Usage::Unknown;
}

namespace {
/// A tensor whose elements are those of the one that is asked about.
struct Alias {
  Value value;
  View view;
  /// The last slice on the way, if there is one.
  Operation *slice;
  Condition when;
};
} // namespace

/// The alias that `use` makes, if any.
static std::optional<Alias> follow(const Alias &alias, OpOperand &use,
                                   IndexAnalysis &indices) {
  Operation *user = use.getOwner();
  Alias next = alias;
  if (SliceOp slice = SliceOp::get(user); slice && slice.isExtract()) {
    next = {slice.getPart(), alias.view.narrow(slice, indices), user,
            alias.when};
  } else if (auto cast = dyn_cast<tensor::CastOp>(user);
             cast && isa<RankedTensorType>(cast.getType())) {
    next.value = cast;
  } else if (auto forall = dyn_cast<scf::ForallOp>(user)) {
    next.value = forall.getTiedBlockArgument(&use);
  } else if (auto loop = dyn_cast<scf::ForOp>(user)) {
    next.value = IterArg::get(use).argument;
    next.when &= Condition::equal(indices.getValue(loop.getInductionVar()),
                                  indices.getValue(loop.getLowerBound()));
  } else {
    return std::nullopt;
  }
  return next;
}

static std::optional<Read> getRead(const Alias &alias, OpOperand &use,
                                   IndexAnalysis &indices) {
  Operation *user = use.getOwner();
  std::optional<Access> access = Access::get(user, indices);
  if (access && !access->isWrite)
    return Read{user, user, alias.view.place(access->box), true, alias.when};
  Usage usage = getUsage(use);
  if (usage == Usage::ReadsNone ||
      (isa<tensor::ParallelInsertSliceOp>(user) && usage != Usage::ReadsAll))
    return std::nullopt;
  // A slice that is cut for an unknown op is cut to be read.
  bool isCertain =
      usage == Usage::ReadsAll || (usage == Usage::Unknown && alias.slice);
  return Read{alias.slice ? alias.slice : user, user, alias.view.box, isCertain,
              alias.when};
}

SmallVector<Read, 0> check::collectReads(Value tensor, IndexAnalysis &indices) {
  SmallVector<Read, 0> reads;
  SmallVector<Alias, 0> aliases{
      {tensor, View::getWhole(tensor, indices), nullptr, Condition()}};
  while (!aliases.empty()) {
    Alias alias = aliases.pop_back_val();
    for (OpOperand &use : alias.value.getUses()) {
      std::optional<Alias> next = follow(alias, use, indices);
      if (next)
        aliases.push_back(*next);
      // What a loop does not overwrite goes on into its result.
      if (next && !isa<LoopLikeOpInterface>(use.getOwner()))
        continue;
      if (std::optional<Read> read = getRead(alias, use, indices))
        reads.push_back(std::move(*read));
    }
  }
  return reads;
}
