//===- Prepare.cpp - Rewrites that leave a plan more choice ---------------===//

#include "Prepare.h"

#include "../Analysis/Failures.h"
#include "../Analysis/Speculation.h"
#include "../Buffers/Timeline.h"
#include "../Support/Destination.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

SmallVector<Operation *> kerf::collectTensorOps(Operation *scope) {
  SmallVector<Operation *> ops;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != scope && isScope(op))
      return WalkResult::skip();
    if (llvm::any_of(op->getResultTypes(), isTensor) ||
        llvm::any_of(op->getOperandTypes(), isTensor))
      ops.push_back(op);
    return WalkResult::advance();
  });
  return ops;
}

/// Whether `tensor` may be a version or a view of an argument or a memref.
static bool mayComeFromOutside(Value tensor) {
  constexpr unsigned kMaxSteps = 64;
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    Operation *op = tensor.getDefiningOp();
    if (OpOperand *init = getTiedDestination(tensor))
      tensor = init->get();
    else if (op && isViewOrEmpty(op) && !isa<tensor::EmptyOp>(op))
      tensor = op->getOperand(0);
    else
      return !isa_and_present<arith::ConstantOp, bufferization::AllocTensorOp,
                              tensor::ConcatOp, tensor::EmptyOp,
                              tensor::FromElementsOp, tensor::GenerateOp,
                              tensor::PadOp, tensor::SplatOp>(op);
  }
  return true;
}

void kerf::forwardSingleElements(ArrayRef<Operation *> ops,
                                 RewriterBase &rewriter) {
  for (Operation *op : ops) {
    auto source =
        isa<tensor::ExtractOp>(op)
            ? op->getOperand(0).getDefiningOp<tensor::FromElementsOp>()
            : nullptr;
    if (source && source->getNumOperands() == 1)
      rewriter.replaceAllUsesWith(op->getResult(0), source->getOperand(0));
  }
}

void kerf::eraseDeadOps(ArrayRef<Operation *> ops, RewriterBase &rewriter) {
  for (Operation *op : llvm::reverse(ops))
    if (op->getNumResults() > 0 && op->use_empty() &&
        !isa<RegionBranchOpInterface>(op) && isOpTriviallyDead(op) &&
        llvm::none_of(op->getResults(), [](Value result) {
          return getTiedDestination(result) && mayComeFromOutside(result);
        }))
      rewriter.eraseOp(op);
}

void kerf::eraseUnusedViews(Operation *scope, RewriterBase &rewriter) {
  SmallVector<Operation *> ops = collectTensorOps(scope);
  for (Operation *op : llvm::reverse(ops))
    if (isViewOrEmpty(op) && op->use_empty())
      rewriter.eraseOp(op);
}

void kerf::hoistInvariantAssembly(Operation *op, IndexAnalysis &indices,
                                  RewriterBase &rewriter) {
  auto isStatic = [](Type type) {
    return !isa<ShapedType>(type) || cast<ShapedType>(type).hasStaticShape();
  };
  auto isInput = [](OpOperand &use) {
    auto reader = dyn_cast<linalg::LinalgOp>(use.getOwner());
    return reader ? reader.isDpsInput(&use)
                  : isa<tensor::ExpandShapeOp>(use.getOwner());
  };
  // Such a concat cannot fail unless an operand is an invalid view.
  if (!llvm::all_of(op->getOperandTypes(), isStatic) ||
      !isStatic(op->getResult(0).getType()) ||
      !llvm::all_of(op->getUses(), isInput) ||
      llvm::any_of(op->getOperands(), [](Value operand) {
        auto argument = dyn_cast<BlockArgument>(operand);
        auto function =
            argument
                ? dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp())
                : nullptr;
        return argument ? !function || function.isPrivate() ||
                              !argument.getOwner()->isEntryBlock()
                        : !touchesElements(operand.getDefiningOp());
      }))
    return;
  while (auto loop = dyn_cast<scf::ForOp>(op->getParentOp())) {
    if (getMinTrips(loop, indices) < 2 ||
        !llvm::all_of(op->getOperands(), [&](Value operand) {
          return loop.isDefinedOutsideOfLoop(operand);
        }))
      return;
    rewriter.moveOpBefore(op, loop);
  }
}

//===----------------------------------------------------------------------===//
// Copies that are reshapes
//===----------------------------------------------------------------------===//

/// Whether no op may write `tensor` or a view of it in place.
static bool isOnlyRead(Value tensor, Effects &effects, unsigned depth = 8) {
  return depth > 0 && llvm::all_of(tensor.getUses(), [&](OpOperand &use) {
           Operation *user = use.getOwner();
           if (effects.isView(user))
             return isOnlyRead(user->getResult(0), effects, depth - 1);
           return !effects.get(use).writes &&
                  isa<DestinationStyleOpInterface, func::ReturnOp,
                      tensor::ConcatOp, tensor::DimOp, tensor::ExtractOp,
                      tensor::PadOp, tensor::ParallelInsertSliceOp>(user);
         });
}

void kerf::replaceByReshape(Operation *op, Effects &effects,
                            RewriterBase &rewriter) {
  // A `linalg.copy` asks for a copy in so many words.
  if (!isa<linalg::GenericOp, linalg::TransposeOp, linalg::BroadcastOp>(op) ||
      op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !op->getDiscardableAttrDictionary().empty())
    return;
  auto copy = cast<linalg::LinalgOp>(op);
  Block &body = *copy.getBlock();
  Value source = op->getOperand(0);
  auto from = dyn_cast<RankedTensorType>(source.getType());
  auto to = cast<RankedTensorType>(op->getResult(0).getType());
  if (!llvm::hasSingleElement(body) ||
      body.front().getOperand(0) != body.getArgument(0) || !from ||
      !from.hasStaticShape() || !to.hasStaticShape() || from.getEncoding() ||
      to.getEncoding() || to.getNumElements() == 0 ||
      !op->getOperand(1).getDefiningOp<tensor::EmptyOp>() ||
      !copy.getMatchingIndexingMap(&op->getOpOperand(1)).isPermutation())
    return;
  auto getLongDims = [&](OpOperand &operand) {
    SmallVector<std::pair<AffineExpr, int64_t>, 4> dims;
    for (auto [index, size] :
         llvm::zip_equal(copy.getMatchingIndexingMap(&operand).getResults(),
                         copy.getShape(&operand)))
      if (size != 1)
        dims.emplace_back(index, size);
    return dims;
  };
  auto dims = getLongDims(op->getOpOperand(0));
  if (dims != getLongDims(op->getOpOperand(1)))
    return;
  // The copy may be there to keep a write off its source.
  if ((mayComeFromOutside(source) ||
       source.getDefiningOp<arith::ConstantOp>()) &&
      !isOnlyRead(op->getResult(0), effects))
    return;

  rewriter.setInsertionPoint(op);
  auto squeezed = from.clone(llvm::to_vector(llvm::make_second_range(dims)));
  if (from != to && from != squeezed)
    source = tensor::CollapseShapeOp::create(
        rewriter, op->getLoc(), squeezed, source,
        getUnitDimGroups(from.getShape(), squeezed.getShape()));
  if (from != to && to != squeezed)
    source = tensor::ExpandShapeOp::create(
        rewriter, op->getLoc(), to, source,
        getUnitDimGroups(to.getShape(), squeezed.getShape()));
  rewriter.replaceOp(op, source);
}
