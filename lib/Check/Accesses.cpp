//===- Accesses.cpp - Check element accesses and vector transfers ---------===//

#include "Checker.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

namespace {
/// The positions that an op touches in one dimension.
struct Stretch {
  SymInt first;
  SymInt count = 1;
  /// Whether those past the end are left out.
  bool mayOverrun = false;
  SymInt stride = 1;
};

/// What an access touches.
struct Footprint {
  Value base;
  bool isWrite = false;
  SmallVector<Stretch, 4> stretches = {};
  /// When it touches anything.
  Condition isActive = Condition();
  /// Whether it touches all of that, and whether it touches no more.
  bool isCertain = true, isComplete = true;
};
} // namespace

static Footprint getPoint(Value base, bool isWrite, ValueRange position,
                          IndexAnalysis &indices) {
  Footprint footprint{base, isWrite};
  for (Value index : position)
    footprint.stretches.push_back({indices.getValue(index)});
  return footprint;
}

static Footprint getAffinePoint(Value base, bool isWrite, AffineMap map,
                                ValueRange operands, IndexAnalysis &indices) {
  auto values = llvm::map_to_vector<4>(
      operands, [&](Value operand) { return indices.getValue(operand); });
  Footprint footprint{base, isWrite};
  for (AffineExpr expr : map.getResults())
    footprint.stretches.push_back({readAffineExpr(
        expr, values, ArrayRef(values).drop_front(map.getNumDims()))});
  return footprint;
}

/// The sizes of the corner that `mask` enables, if it is one.
static std::optional<Shape> getMaskBounds(Value mask, IndexAnalysis &indices) {
  if (auto constant = mask.getDefiningOp<vector::ConstantMaskOp>())
    return Shape(constant.getMaskDimSizes());
  if (auto create = mask.getDefiningOp<vector::CreateMaskOp>())
    return llvm::map_to_vector<4>(create.getOperands(), [&](Value bound) {
      return indices.getValue(bound);
    });
  return std::nullopt;
}

static Footprint getLanes(VectorTransferOpInterface op,
                          IndexAnalysis &indices) {
  Footprint footprint = getPoint(op.getBase(), isa<vector::TransferWriteOp>(op),
                                 op.getIndices(), indices);
  VectorType vector = op.getVectorType();
  footprint.isComplete = !vector.isScalable();
  // A mask has the dimensions that the vector spans, in the order of the base.
  SmallVector<unsigned, 4> spanned;
  for (auto [lane, expr] : llvm::enumerate(op.getPermutationMap().getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      Stretch &stretch = footprint.stretches[dim.getPosition()];
      stretch.count = vector.getDimSize(lane);
      stretch.mayOverrun = !op.isDimInBounds(lane);
      spanned.push_back(dim.getPosition());
    }
  llvm::sort(spanned);

  auto around = dyn_cast<vector::MaskOp>(op->getParentOp());
  Value mask = around ? around.getMask() : op.getMask();
  if (!mask)
    return footprint;
  std::optional<Shape> bounds = getMaskBounds(mask, indices);
  footprint.isCertain = bounds && bounds->size() == spanned.size();
  if (!footprint.isCertain)
    return footprint;
  for (auto [dim, bound] : llvm::zip_equal(spanned, *bounds)) {
    SymInt &count = footprint.stretches[dim].count;
    count = minOf({count, bound});
    footprint.isActive &= Condition::less(0, bound);
  }
  return footprint;
}

static Footprint getBox(BoxAccessOpInterface op, IndexAnalysis &indices) {
  Footprint footprint{op.getAccessedTensor().get(),
                      op.getWrittenData() != nullptr};
  SmallVector<Range> box = *op.getAccessedBox();
  for (auto [dim, range] : llvm::enumerate(box)) {
    SymInt count = indices.getValue(range.size);
    footprint.stretches.push_back({indices.getValue(range.offset), count,
                                   op.mayOverrun(dim),
                                   indices.getValue(range.stride)});
    footprint.isActive &= Condition::less(0, count);
  }
  return footprint;
}

static Footprint getFootprint(Operation *op, IndexAnalysis &indices) {
  return llvm::TypeSwitch<Operation *, Footprint>(op)
      .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
        return getPoint(access.getMemref(), isa<memref::StoreOp>(op),
                        access.getIndices(), indices);
      })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto access) {
        return getAffinePoint(
            access.getMemref(), isa<affine::AffineStoreOp>(op),
            access.getAffineMap(), access.getIndices(), indices);
      })
      .Case<vector::TransferReadOp, vector::TransferWriteOp>(
          [&](auto transfer) { return getLanes(transfer, indices); })
      .Default([&](Operation *) {
        return getBox(cast<BoxAccessOpInterface>(op), indices);
      });
}

bool check::isAccess(Operation *op) {
  if (isa<vector::TransferReadOp, vector::TransferWriteOp>(op)) {
    // Upstream also lets a transfer reinterpret the bits of the elements.
    auto transfer = cast<VectorTransferOpInterface>(op);
    return getElementTypeOrSelf(transfer.getShapedType().getElementType()) ==
           transfer.getVectorType().getElementType();
  }
  if (auto access = dyn_cast<BoxAccessOpInterface>(op);
      access && !SliceOp::get(op)) {
    auto type =
        dyn_cast<RankedTensorType>(access.getAccessedTensor().get().getType());
    FailureOr<SmallVector<Range>> box = access.getAccessedBox();
    return type && succeeded(box) && box->size() == type.getShape().size();
  }
  return isa<memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
             affine::AffineStoreOp>(op);
}

static Verdict checkStretch(Checker &checker, Operation *op,
                            const Footprint &footprint, unsigned dim) {
  const Stretch &stretch = footprint.stretches[dim];
  SymInt extent = checker.indices.getDim(footprint.base, dim);
  const Scope &scope = checker.scopes.get(op);
  SymInt first = stretch.first,
         last = first + (stretch.count - 1) * stretch.stride;
  if (!scope.facts.provesNonNegative(stretch.stride))
    std::tie(first, last) =
        std::pair(minOf({first, last}), maxOf({first, last}));
  if (scope.facts.provesNonNegative(first) &&
      (stretch.mayOverrun || scope.facts.provesAtMost(last, extent - 1)))
    return Verdict::Safe;

  Condition fault = Condition::less(first, 0);
  if (!stretch.mayOverrun)
    fault |= Condition::atMost(extent, last);
  fault &= footprint.isActive;
  // A negative size is the fault of the op that made it.
  Condition premise = Condition::nonNegative(extent);
  if (!footprint.isCertain)
    return checker.options.strict &&
                   solve(fault, scope.getReach() & premise) == Truth::No
               ? Verdict::Safe
               : Verdict::Unproved;
  auto report = [&](Witness &witness) {
    std::string reach =
        witness.isLess(first, 0)
            ? "down to " + witness.show(first)
            : "up to " + witness.show(last) + " of " + witness.show(extent);
    checker.emitError(witness, op, "is out of bounds",
                      llvm::formatv("dimension {0} {1} {2}", dim,
                                    footprint.isWrite ? "writes" : "reads",
                                    reach));
  };
  return checker.judge(op, fault, report, premise);
}

void check::checkAccess(Checker &checker, Operation *op) {
  Footprint footprint = getFootprint(op, checker.indices);
  for (unsigned dim : llvm::seq(footprint.stretches.size())) {
    Verdict verdict = checkStretch(checker, op, footprint, dim);
    checker.record(op, verdict,
                   "dimension " + Twine(dim) + " may be out of bounds");
    if (verdict == Verdict::Wrong)
      return;
  }
  if (!footprint.isComplete)
    checker.record(op, Verdict::Unproved, "its vector is scalable");
}
