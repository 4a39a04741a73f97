//===- Assemble.cpp - Turns pads and concats into inserts -----------------===//

#include "../Support/Destination.h"
#include "Prepare.h"
#include "kerf/Analysis/Contents.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf;

using MixedBox = Piece<OpFoldResult>;

static bool isZeroAttr(OpFoldResult size) {
  return isa<Attribute>(size) && isZeroInteger(size);
}

/// A slice without elements may not verify, and is not needed.
static bool isEmptyBox(const MixedBox &box) {
  return llvm::any_of(box.sizes, isZeroAttr);
}

Value kerf::materialize(OpBuilder &builder, Location loc,
                        OpFoldResult element) {
  if (auto value = dyn_cast<Value>(element))
    return value;
  return arith::ConstantOp::create(builder, loc,
                                   cast<TypedAttr>(cast<Attribute>(element)));
}

Value kerf::createFill(OpBuilder &builder, Location loc, OpFoldResult element,
                       Value init) {
  return linalg::FillOp::create(builder, loc,
                                materialize(builder, loc, element), init)
      .getResult(0);
}

Value kerf::createInsert(OpBuilder &builder, Location loc, Value source,
                         Value dest, const MixedBox &box) {
  if (isEmptyBox(box))
    return dest;
  SmallVector<OpFoldResult> strides(box.sizes.size(), builder.getIndexAttr(1));
  return tensor::InsertSliceOp::create(builder, loc, source, dest, box.offsets,
                                       box.sizes, strides);
}

Value kerf::insertFill(OpBuilder &builder, Location loc, OpFoldResult element,
                       Value dest, const MixedBox &box) {
  Value empty = tensor::EmptyOp::create(builder, loc, box.sizes,
                                        getElementTypeOrSelf(dest));
  return createInsert(builder, loc, createFill(builder, loc, element, empty),
                      dest, box);
}

/// The sizes of `tensor`, taken if possible from what it is computed in, so
/// that they are available before it is.
static SmallVector<OpFoldResult, 4> getSizes(OpBuilder &builder, Location loc,
                                             Value tensor) {
  constexpr unsigned kMaxSteps = 16;
  for (unsigned step = 0; step < kMaxSteps; ++step)
    if (OpOperand *init = getTiedDestination(tensor))
      tensor = init->get();
  if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    return llvm::to_vector<4>(empty.getMixedSizes());
  return llvm::to_vector<4>(tensor::getMixedSizes(builder, loc, tensor));
}

static OpFoldResult add(OpBuilder &builder, Location loc, OpFoldResult lhs,
                        OpFoldResult rhs) {
  if (isZeroAttr(lhs) || isZeroAttr(rhs))
    return isZeroAttr(lhs) ? rhs : lhs;
  if (isa<Attribute>(lhs) && isa<Attribute>(rhs))
    if (std::optional<int64_t> sum = llvm::checkedAdd(
            *getConstantIntValue(lhs), *getConstantIntValue(rhs)))
      return builder.getIndexAttr(*sum);
  return arith::AddIOp::create(
             builder, loc, getValueOrCreateConstantIndexOp(builder, loc, lhs),
             getValueOrCreateConstantIndexOp(builder, loc, rhs))
      .getResult();
}

/// The sizes of `assembly` follow from its pieces, which may know more or less
/// than the type of `op`.
static void replace(Operation *op, Value assembly, RewriterBase &rewriter) {
  Type type = op->getResult(0).getType();
  if (assembly.getType() != type)
    assembly = tensor::CastOp::create(rewriter, op->getLoc(), type, assembly);
  rewriter.replaceOp(op, assembly);
}

/// Runs the region of `pad` for just the elements of `box`.
static Value generatePadding(tensor::PadOp pad, const MixedBox &box,
                             OpBuilder &builder) {
  unsigned rank = box.sizes.size();
  Value empty = tensor::EmptyOp::create(builder, pad.getLoc(), box.sizes,
                                        pad.getResultType().getElementType());
  auto buildBody = [&](OpBuilder &inner, Location loc, ValueRange) {
    IRMapping mapping;
    for (BlockArgument argument : pad.getBody()->getArguments()) {
      unsigned dim = argument.getArgNumber();
      Value index = linalg::IndexOp::create(inner, loc, dim);
      mapping.map(argument,
                  cast<Value>(add(inner, loc, index, box.offsets[dim])));
    }
    for (Operation &op : pad.getBody()->without_terminator())
      inner.clone(op, mapping);
    linalg::YieldOp::create(
        inner, loc,
        mapping.lookupOrDefault(pad.getBody()->getTerminator()->getOperand(0)));
  };
  return linalg::GenericOp::create(
             builder, pad.getLoc(), empty.getType(), ValueRange(), empty,
             builder.getMultiDimIdentityMap(rank),
             SmallVector(rank, utils::IteratorType::parallel), buildBody)
      .getResult(0);
}

static void lowerPad(tensor::PadOp pad, RewriterBase &rewriter) {
  SmallVector<OpFoldResult> lows = pad.getMixedLowPad();
  SmallVector<OpFoldResult> highs = pad.getMixedHighPad();
  for (OpFoldResult &amount : llvm::concat<OpFoldResult>(lows, highs)) {
    std::optional<int64_t> constant = getConstantIntValue(amount);
    if (constant && *constant < 0)
      return;
    // Sizes that contradict the type would not verify, even in dead code.
    if (constant &&
        llvm::all_of(pad.getResultType().getShape(), ShapedType::isDynamic))
      amount = rewriter.getIndexAttr(*constant);
  }
  Type elementType = pad.getResultType().getElementType();
  if (pad.getSourceType().getEncoding() || pad.getResultType().getEncoding())
    return;

  Location loc = pad.getLoc();
  MixedBox whole, high,
      interior{llvm::to_vector<4>(lows),
               getSizes(rewriter, loc, pad.getSource())};
  for (auto [low, size, amount] :
       llvm::zip_equal(interior.offsets, interior.sizes, highs)) {
    high.offsets.push_back(add(rewriter, loc, low, size));
    high.sizes.push_back(amount);
    whole.offsets.push_back(rewriter.getIndexAttr(0));
    whole.sizes.push_back(add(rewriter, loc, high.offsets.back(), amount));
  }
  OpFoldResult element = elementType.isSignlessIntOrIndexOrFloat()
                             ? getPaddingElement(pad)
                             : OpFoldResult();
  if (element) {
    Value value = pad.getBody()->getTerminator()->getOperand(0);
    element = value.getParentBlock() == pad.getBody()
                  ? materialize(rewriter, loc, element)
                  : value;
  }
  Value dest = tensor::EmptyOp::create(rewriter, loc, whole.sizes, elementType);
  SmallVector<MixedBox> points;
  for (const MixedBox &box :
       getBorder<OpFoldResult>(whole, interior, high, isZeroAttr)) {
    if (isEmptyBox(box))
      continue;
    if (!element)
      dest = createInsert(rewriter, loc, generatePadding(pad, box, rewriter),
                          dest, box);
    else if (llvm::all_of(box.sizes, isOneInteger))
      points.push_back(box);
    else
      dest = insertFill(rewriter, loc, element, dest, box);
  }
  dest = createInsert(rewriter, loc, pad.getSource(), dest, interior);
  // Stores come last, so that the slices stay one chain.
  for (const MixedBox &point : points)
    dest = tensor::InsertOp::create(
        rewriter, loc, cast<Value>(element), dest,
        getValueOrCreateConstantIndexOp(rewriter, loc, point.offsets));
  replace(pad, dest, rewriter);
}

static void lowerConcat(tensor::ConcatOp concat, RewriterBase &rewriter) {
  unsigned dim = concat.getDim();
  RankedTensorType type = concat.getResultType();
  auto getType = [](Value input) {
    return cast<RankedTensorType>(input.getType());
  };
  // Upstream's model gives invalid IR for an operand without elements.
  SmallVector<Value> inputs =
      llvm::filter_to_vector(concat.getInputs(), [&](Value input) {
        return getType(input).getDimSize(dim) != 0;
      });
  if (inputs.empty())
    inputs.push_back(concat.getInputs().front());
  rewriter.modifyOpInPlace(concat,
                           [&] { concat.getInputsMutable().assign(inputs); });
  if (type.getEncoding() || llvm::any_of(inputs, [&](Value input) {
        return getType(input).getEncoding();
      }))
    return;

  Location loc = concat.getLoc();
  OpFoldResult zero = rewriter.getIndexAttr(0), total = zero;
  SmallVector<MixedBox> boxes;
  for (Value input : inputs) {
    boxes.push_back({SmallVector<OpFoldResult, 4>(type.getRank(), zero),
                     getSizes(rewriter, loc, input)});
    boxes.back().offsets[dim] = total;
    total = add(rewriter, loc, total, boxes.back().sizes[dim]);
  }
  SmallVector<OpFoldResult, 4> sizes = boxes.front().sizes;
  sizes[dim] = total;
  Value dest =
      tensor::EmptyOp::create(rewriter, loc, sizes, type.getElementType());
  if (llvm::none_of(sizes, isZeroAttr))
    for (auto [input, box] : llvm::zip_equal(inputs, boxes))
      dest = createInsert(rewriter, loc, input, dest, box);
  replace(concat, dest, rewriter);
}

void kerf::lowerToInserts(Operation *op, RewriterBase &rewriter) {
  // Just before its insert, no other write stands between it and its box.
  if (op->hasOneUse() && isa<tensor::InsertSliceOp>(*op->user_begin()) &&
      op->use_begin()->getOperandNumber() == 0 &&
      op->user_begin()->getBlock() == op->getBlock() &&
      llvm::all_of(op->getOperands(), [](Value operand) {
        return !isa<TensorType>(operand.getType()) ||
               (isa<BlockArgument>(operand) && operand.hasOneUse());
      }))
    rewriter.moveOpBefore(op, *op->user_begin());
  rewriter.setInsertionPoint(op);
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return lowerPad(pad, rewriter);
  lowerConcat(cast<tensor::ConcatOp>(op), rewriter);
}
