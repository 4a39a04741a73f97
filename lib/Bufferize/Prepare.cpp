//===- Prepare.cpp - Rewrites that leave a plan more choice ---------------===//

#include "Prepare.h"

#include "../Analysis/Failures.h"
#include "../Buffers/Timeline.h"
#include "kerf/Analysis/Contents.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

SmallVector<Operation *> kerf::collectTensorOps(Operation *scope) {
  SmallVector<Operation *> ops;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != scope && isa<func::FuncOp>(op))
      return WalkResult::skip();
    if (llvm::any_of(op->getResultTypes(), isTensor) ||
        llvm::any_of(op->getOperandTypes(), isTensor))
      ops.push_back(op);
    return WalkResult::advance();
  });
  return ops;
}

void kerf::eraseUnusedViews(Operation *scope, RewriterBase &rewriter) {
  SmallVector<Operation *> ops = collectTensorOps(scope);
  for (Operation *op : llvm::reverse(ops))
    if (isViewOrEmpty(op) && op->use_empty())
      rewriter.eraseOp(op);
}

void kerf::bypassUnchanged(LoopLikeOpInterface loop, RewriterBase &rewriter) {
  auto whileLoop = dyn_cast<scf::WhileOp>(loop.getOperation());
  for (auto [init, argument, yielded] :
       llvm::zip_equal(loop.getInits(), loop.getRegionIterArgs(),
                       llvm::to_vector(loop.getYieldedValues()))) {
    if (!isTensor(init.getType()))
      continue;
    auto forwarded = dyn_cast<BlockArgument>(yielded);
    if (!whileLoop && yielded == argument) {
      rewriter.replaceAllUsesWith(argument, init);
      rewriter.replaceAllUsesWith(loop.getTiedLoopResult(argument), init);
    } else if (whileLoop && forwarded &&
               forwarded.getOwner() == whileLoop.getAfterBody() &&
               whileLoop.getConditionOp().getArgs()[forwarded.getArgNumber()] ==
                   argument) {
      rewriter.replaceAllUsesWith(argument, init);
      rewriter.replaceAllUsesWith(forwarded, init);
      rewriter.replaceAllUsesWith(loop->getResult(forwarded.getArgNumber()),
                                  init);
    }
  }
}

//===----------------------------------------------------------------------===//
// Pads and concats
//===----------------------------------------------------------------------===//

Value kerf::createFill(OpBuilder &builder, Location loc, OpFoldResult element,
                       Value init) {
  auto value = dyn_cast<Value>(element);
  if (!value)
    value = arith::ConstantOp::create(builder, loc,
                                      cast<TypedAttr>(cast<Attribute>(element)));
  return linalg::FillOp::create(builder, loc, value, init).getResult(0);
}

static Value createInsert(OpBuilder &builder, Location loc, Value source,
                          Value dest, const Piece<OpFoldResult> &box) {
  SmallVector<OpFoldResult> strides(box.sizes.size(), builder.getIndexAttr(1));
  return tensor::InsertSliceOp::create(builder, loc, source, dest, box.offsets,
                                       box.sizes, strides);
}

Value kerf::fillBorder(OpBuilder &builder, Location loc, OpFoldResult element,
                       Value dest, ArrayRef<Piece<OpFoldResult>> border) {
  for (const Piece<OpFoldResult> &box : border) {
    Value empty = tensor::EmptyOp::create(builder, loc, box.sizes,
                                          getElementTypeOrSelf(dest));
    dest = createInsert(builder, loc, createFill(builder, loc, element, empty),
                        dest, box);
  }
  return dest;
}

/// The sizes of `tensor`, taken if possible from what it is computed in, so that
/// they are available before it is.
static SmallVector<OpFoldResult, 4> getSizes(OpBuilder &builder, Location loc,
                                             Value tensor) {
  constexpr unsigned kMaxSteps = 16;
  for (unsigned step = 0; step < kMaxSteps; ++step)
    if (auto update = tensor.getDefiningOp<DestinationStyleOpInterface>())
      tensor = update.getTiedOpOperand(cast<OpResult>(tensor))->get();
  if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    return llvm::to_vector<4>(empty.getMixedSizes());
  return llvm::to_vector<4>(tensor::getMixedSizes(builder, loc, tensor));
}

static OpFoldResult add(OpBuilder &builder, Location loc, OpFoldResult lhs,
                        OpFoldResult rhs) {
  auto left = dyn_cast<Attribute>(lhs), right = dyn_cast<Attribute>(rhs);
  if (left && right)
    return builder.getIndexAttr(cast<IntegerAttr>(left).getInt() +
                                cast<IntegerAttr>(right).getInt());
  if (left && isZeroInteger(lhs))
    return rhs;
  if (right && isZeroInteger(rhs))
    return lhs;
  return arith::AddIOp::create(
             builder, loc, getValueOrCreateConstantIndexOp(builder, loc, lhs),
             getValueOrCreateConstantIndexOp(builder, loc, rhs))
      .getResult();
}

static Value createEmpty(OpBuilder &builder, Location loc,
                         RankedTensorType type, ArrayRef<OpFoldResult> sizes) {
  SmallVector<Value> dynamicSizes;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(dim))
      dynamicSizes.push_back(getValueOrCreateConstantIndexOp(builder, loc, size));
  return tensor::EmptyOp::create(builder, loc, type, dynamicSizes);
}

static void lowerPad(tensor::PadOp pad, RewriterBase &rewriter) {
  RankedTensorType source = pad.getSourceType(), type = pad.getResultType();
  OpFoldResult element = getPaddingElement(pad);
  if (!element || source.getEncoding() || type.getEncoding() ||
      !type.getElementType().isSignlessIntOrIndexOrFloat())
    return;
  // A static size that rests on dynamic amounts may contradict a static offset.
  for (auto [size, low, high, total] :
       llvm::zip_equal(source.getShape(), pad.getStaticLow(),
                       pad.getStaticHigh(), type.getShape()))
    for (int64_t each : {size, low, high})
      if (size == 0 || (ShapedType::isDynamic(each) ? ShapedType::isStatic(total)
                                                    : each < 0))
        return;

  Location loc = pad.getLoc();
  Piece<OpFoldResult> whole, high,
      interior{llvm::to_vector<4>(pad.getMixedLowPad()),
               getSizes(rewriter, loc, pad.getSource())};
  for (auto [low, size, amount] : llvm::zip_equal(
           interior.offsets, interior.sizes, pad.getMixedHighPad())) {
    high.offsets.push_back(add(rewriter, loc, low, size));
    high.sizes.push_back(amount);
    whole.offsets.push_back(rewriter.getIndexAttr(0));
    whole.sizes.push_back(add(rewriter, loc, high.offsets.back(), amount));
  }
  Value dest = fillBorder(
      rewriter, loc, element, createEmpty(rewriter, loc, type, whole.sizes),
      getBorder<OpFoldResult>(whole, interior, high, isZeroInteger));
  rewriter.replaceOp(pad,
                     createInsert(rewriter, loc, pad.getSource(), dest, interior));
}

static void lowerConcat(tensor::ConcatOp concat, RewriterBase &rewriter) {
  // Past this, sums of sizes are too long to show that the pieces are disjoint.
  constexpr unsigned kMaxDynamicPieces = 8;
  unsigned dim = concat.getDim();
  RankedTensorType type = concat.getResultType();
  auto getType = [](Value input) {
    return cast<RankedTensorType>(input.getType());
  };
  // Upstream's model gives invalid IR for an operand without elements.
  SmallVector<Value> inputs = llvm::filter_to_vector(
      concat.getInputs(),
      [&](Value input) { return getType(input).getDimSize(dim) != 0; });
  if (!inputs.empty() && inputs.size() < concat.getInputs().size())
    rewriter.modifyOpInPlace(concat,
                             [&] { concat.getInputsMutable().assign(inputs); });
  unsigned numDynamic = llvm::count_if(
      inputs, [&](Value input) { return getType(input).isDynamicDim(dim); });
  if (type.getEncoding() ||
      numDynamic > (type.isDynamicDim(dim) ? kMaxDynamicPieces : 0) ||
      llvm::any_of(inputs,
                   [&](Value input) { return getType(input).getEncoding(); }))
    return;

  Location loc = concat.getLoc();
  OpFoldResult zero = rewriter.getIndexAttr(0), total = zero;
  SmallVector<Piece<OpFoldResult>> boxes;
  for (Value input : inputs) {
    boxes.push_back({SmallVector<OpFoldResult, 4>(type.getRank(), zero),
                     getSizes(rewriter, loc, input)});
    boxes.back().offsets[dim] = total;
    total = add(rewriter, loc, total, boxes.back().sizes[dim]);
  }
  SmallVector<OpFoldResult, 4> sizes =
      boxes.empty() ? getSizes(rewriter, loc, concat.getInputs().front())
                    : boxes.front().sizes;
  sizes[dim] = total;
  Value dest = createEmpty(rewriter, loc, type, sizes);
  if (!llvm::is_contained(type.getShape(), 0))
    for (auto [input, box] : llvm::zip_equal(inputs, boxes))
      dest = createInsert(rewriter, loc, input, dest, box);
  rewriter.replaceOp(concat, dest);
}

void kerf::lowerToInserts(Operation *op, RewriterBase &rewriter) {
  rewriter.setInsertionPoint(op);
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return lowerPad(pad, rewriter);
  lowerConcat(cast<tensor::ConcatOp>(op), rewriter);
}

//===----------------------------------------------------------------------===//
// Copies that are reshapes
//===----------------------------------------------------------------------===//

void kerf::replaceByReshape(Operation *op, RewriterBase &rewriter) {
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

  // Each unit dimension joins the long one before it, or else the first.
  auto getGroups = [&](RankedTensorType type) {
    SmallVector<ReassociationIndices> groups(dims.size());
    unsigned numLong = 0;
    for (auto [dim, size] : llvm::enumerate(type.getShape())) {
      numLong += size != 1;
      if (!groups.empty())
        groups[std::max(numLong, 1U) - 1].push_back(int64_t(dim));
    }
    return groups;
  };
  rewriter.setInsertionPoint(op);
  auto squeezed = from.clone(llvm::to_vector(llvm::make_second_range(dims)));
  if (from != to && from != squeezed)
    source = tensor::CollapseShapeOp::create(rewriter, op->getLoc(), squeezed,
                                             source, getGroups(from));
  if (from != to && to != squeezed)
    source = tensor::ExpandShapeOp::create(rewriter, op->getLoc(), to, source,
                                           getGroups(to));
  rewriter.replaceOp(op, source);
}
