//===- Totals.cpp - What strict mode has and has not proved ---------------===//

#include "Checker.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// The verifier has compared static shapes.
static bool isSafeIfStatic(Operation *op) {
  return op->hasTrait<OpTrait::Elementwise>() ||
         isa<linalg::SoftmaxOp, linalg::PackOp, linalg::UnPackOp,
             tensor::ExpandShapeOp, memref::ExpandShapeOp, tensor::BitcastOp,
             bufferization::MaterializeInDestinationOp>(op);
}

/// Whether `op` touches no element, and has no operand that it could misuse.
static bool isAlwaysSafe(Operation *op) {
  if (auto dim = dyn_cast<ShapedDimOpInterface>(op)) {
    auto type = cast<ShapedType>(dim.getShapedValue().getType());
    int64_t number = getConstantIntValue(dim.getDimension()).value_or(-1);
    return type.hasRank() && number >= 0 && number < type.getRank();
  }
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return !isa<ShapedType>(select.getCondition().getType());
  return op->hasTrait<OpTrait::IsTerminator>() ||
         op->hasTrait<OpTrait::ConstantLike>() ||
         (op->hasTrait<OpTrait::Elementwise>() && op->getNumOperands() == 1) ||
         isa<CallOpInterface, RegionBranchOpInterface, vector::MaskOp,
             tensor::RankOp, tensor::FromElementsOp, tensor::CollapseShapeOp,
             memref::RankOp, memref::GetGlobalOp, memref::TransposeOp,
             memref::ExtractStridedMetadataOp,
             memref::ExtractAlignedPointerAsIndexOp, bufferization::CloneOp,
             bufferization::ToTensorOp, bufferization::ToBufferOp>(op);
}

/// Whether iterations of `op` might race in memory, which no check looks for.
static bool writesMemoryInParallel(Operation *op) {
  if (!isa<scf::ForallOp, scf::ParallelOp>(op))
    return false;
  auto writes = [](Operation *inner) {
    return llvm::any_of(inner->getOperands(), [&](Value operand) {
      return isa<BaseMemRefType>(operand.getType()) &&
             (!isa<MemoryEffectOpInterface>(inner) ||
              hasEffect<MemoryEffects::Write>(inner, operand));
    });
  };
  return op
      ->walk([&](Operation *inner) {
        return writes(inner) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether a cast claims no offset or stride that its source's type lacks.
static bool keepsLayout(memref::CastOp cast) {
  auto from = dyn_cast<MemRefType>(cast.getSource().getType());
  auto to = dyn_cast<MemRefType>(cast.getType());
  if (!to || (from && from.getLayout() == to.getLayout()))
    return true;
  if (!from || !from.isStrided() || !to.isStrided())
    return false;
  auto [fromStrides, fromOffset] = from.getStridesAndOffset();
  auto [toStrides, toOffset] = to.getStridesAndOffset();
  auto follows = [&](int64_t known, int64_t claimed) {
    return ShapedType::isDynamic(claimed) ? !to.getLayout().isIdentity()
                                          : known == claimed;
  };
  return follows(fromOffset, toOffset) &&
         llvm::all_of_zip(fromStrides, toStrides, follows);
}

/// Whether `op`, which is neither a slice nor an access, might misuse a tensor
/// or memref for all that the checks have shown.
static bool isSkipped(const Checker &checker, Operation *op) {
  if (checker.undecided.contains(op) || writesMemoryInParallel(op))
    return true;
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  llvm::erase_if(
      types, [](Type type) { return !isa<TensorType, BaseMemRefType>(type); });
  if (types.empty() || isAlwaysSafe(op))
    return false;
  if (auto cast = dyn_cast<memref::CastOp>(op))
    return !keepsLayout(cast);
  if (auto collapse = dyn_cast<memref::CollapseShapeOp>(op))
    return !memref::CollapseShapeOp::isGuaranteedCollapsible(
        collapse.getSrcType(), collapse.getReassociationIndices());
  if (hasShapeCheck(op) || isa<linalg::LinalgOp>(op))
    return false;
  return !isSafeIfStatic(op) || !llvm::all_of(types, [](Type type) {
    return cast<ShapedType>(type).hasStaticShape();
  });
}

static void printCounts(Diagnostic &remark, StringRef what, unsigned safe,
                        unsigned unproved, unsigned wrong) {
  remark << what << ": " << safe << " proved safe, " << unproved
         << " not proved, " << wrong << " wrong";
}

void check::reportTotals(Checker &checker, Operation *root) {
  CheckSummary &summary = checker.summary;
  auto count = [&](Operation *op, unsigned &safe, unsigned &unproved,
                   unsigned &wrong) {
    Verdict verdict = checker.conclude(op);
    ++(verdict == Verdict::Safe    ? safe
       : verdict == Verdict::Wrong ? wrong
                                   : unproved);
  };
  // The first op of each name, and how many there are.
  llvm::MapVector<OperationName, std::pair<Operation *, unsigned>> skipped;
  root->walk([&](Operation *op) {
    if (SliceOp::get(op) || isa<memref::SubViewOp>(op)) {
      count(op, summary.numSafeSlices, summary.numUnprovedSlices,
            summary.numWrongSlices);
    } else if (isAccess(op)) {
      count(op, summary.numSafeAccesses, summary.numUnprovedAccesses,
            summary.numWrongAccesses);
    } else if (isSkipped(checker, op)) {
      ++skipped.try_emplace(op->getName(), op, 0).first->second.second;
      ++summary.numSkippedOps;
    }
  });

  Diagnostic &remark = checker.diagnostics.emplace_back(
      root->getLoc(), DiagnosticSeverity::Remark);
  printCounts(remark, "slices", summary.numSafeSlices,
              summary.numUnprovedSlices, summary.numWrongSlices);
  if (summary.numSafeAccesses + summary.numUnprovedAccesses +
          summary.numWrongAccesses >
      0)
    printCounts(remark, "; accesses", summary.numSafeAccesses,
                summary.numUnprovedAccesses, summary.numWrongAccesses);
  StringRef separator = "; skipped: ";
  for (auto [name, ops] : skipped) {
    remark << std::exchange(separator, ", ") << ops.second << " '" << name
           << "'";
    remark.attachNote(ops.first->getLoc())
        << "the first skipped '" << name << "' is here";
  }
}
