//===- Identities.cpp - Rules for slices that change nothing --------------===//

#include "../Window.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether the slice is all of its whole tensor, in order.
static bool isWholeSlice(SliceOp slice, RuleContext &ctx) {
  // Most slices fail on their static sizes alone.
  if (failed(verifyCompatibleShape(slice.getStaticSizes(),
                                   slice.getWholeType().getShape())))
    return false;
  Site *site = ctx.getSite(slice.getOperation());
  return Window::get(*site).isWhole(site->facts, ctx.indices);
}

///   %r = extract_slice %t[0] [8] : tensor<8xf32> to tensor<8xf32>
/// =>
///   %t
LogicalResult rules::dropWholeExtract(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value part = slice.getPart(), whole = slice.getWhole();
  if (slice.getPartType().getRank() != slice.getWholeType().getRank() ||
      !isWholeSlice(slice, ctx))
    return failure();
  if (!canStandFor(whole, part.getType()))
    return ctx.decline("the slice changes the encoding");
  return ctx.rewrite(
      {edit::Bypass{part, whole}, edit::Refine{part, slice.getWholeType()}},
      [&] {
        ctx.replaceOp(op, castTo(ctx, whole, part.getType(), op->getLoc()));
      });
}

///   %r = insert_slice %x into %t[0] [8] : tensor<8xf32> into tensor<8xf32>
/// =>
///   %x
LogicalResult rules::dropWholeInsert(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value source = slice.getPart();
  RankedTensorType type = slice.getWholeType();
  // An update of the destination has its shape, whatever the sizes say.
  if (slice.getPartType().getRank() != type.getRank() ||
      !(isWholeSlice(slice, ctx) ||
        (llvm::count(slice.getStaticStrides(), 1) == type.getRank() &&
         isUpdateOf(source, slice.getWhole()))))
    return failure();
  if (!canStandFor(source, type))
    return ctx.decline("the source has another encoding");
  return ctx.rewrite({edit::Forward{op->getResult(0), source, op}}, [&] {
    ctx.replaceOp(op, castTo(ctx, source, type, op->getLoc()));
  });
}

///   %s = extract_slice %t[2, 0] [1, 4] : tensor<4xf32>
///   %r = insert_slice %s into %u[0, 0] [1, 4] : into tensor<1x4xf32>
/// =>
///   %r = extract_slice %t[2, 0] [1, 4] : tensor<1x4xf32>
LogicalResult rules::undoRankRoundTrip(Operation *op, RuleContext &ctx) {
  SliceOp insert = SliceOp::get(op);
  auto extract = insert.getPart().getDefiningOp<tensor::ExtractSliceOp>();
  RankedTensorType type = insert.getWholeType();
  if (!extract || type.getRank() == extract.getType().getRank() ||
      extract.getType().getEncoding() != type.getEncoding() ||
      hasStructuralEncoding(insert.getWhole()) || !isWholeSlice(insert, ctx) ||
      !matchKeptDims(extract.getStaticSizes(), insert.getStaticSizes()))
    return failure();
  Window window = Window::get(*Access::get(extract, ctx.indices));
  IndexBuilder builder(ctx, op, extract.getOperation());
  if (!builder.canBuild(window.box))
    return failure();
  return ctx.rewrite(
      {edit::ReadLater{window.tensor, extract, op},
       edit::Forward{op->getResult(0), window.tensor, op, window.box}},
      [&] {
        Value part = createExtract(
            ctx, window, *getWithShape(type, insert.getStaticSizes()), builder);
        ctx.replaceOp(op, castTo(ctx, part, type, op->getLoc()));
      });
}

///   %r = insert_slice %x into %t[2] [0]    (or %x is a tensor.empty)
/// =>
///   %t
LogicalResult rules::dropEmptyWrite(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  bool hasNoElement = slice.getPartType().hasStaticShape()
                          ? llvm::is_contained(slice.getStaticSizes(), 0)
                          : isEmpty(ctx.getSite(op)->box) == Truth::Yes;
  if (!hasNoElement && !slice.getPart().getDefiningOp<tensor::EmptyOp>())
    return failure();
  return dropWrite(ctx, op);
}

///   %x = extract_slice %t[2] [4]    (or %t = insert_slice %x into %u[2] [4])
///   %r = insert_slice %x into %t[2] [4]
/// =>
///   %t
LogicalResult rules::dropWriteBack(Operation *op, RuleContext &ctx) {
  Value data = cast<BoxAccessOpInterface>(op).getWrittenData()->get();
  // With no read of the destination, the earlier of two equal writes is dead.
  bool mayRepeat =
      !data.hasOneUse() && !getWrittenTensor(op)->get().hasOneUse();
  Operation *read =
      getReadTensor(data.getDefiningOp()) ? data.getDefiningOp() : nullptr;
  Site *site = read || mayRepeat ? ctx.getSite(op) : nullptr;
  if (!site)
    return failure();
  auto holdsData = [&](Operation *other) {
    std::optional<Access> access = Access::get(other, ctx.indices);
    if (!access || access->getData() != data ||
        access->getTensor().getType() != site->getTensor().getType() ||
        !provesSame(access->box, site->box, site->facts))
      return false;
    return access->isWrite || access->getTensor() == site->getTensor() ||
           ctx.contents.skipDisjointWrites(access->getTensor(), site->box,
                                           site->facts) == ctx.getOrigin(*site);
  };
  if (!holdsData(read) &&
      !(mayRepeat && holdsData(ctx.getOrigin(*site).getDefiningOp())))
    return failure();
  return dropWrite(ctx, op);
}

///   %t = linalg.fill %v
///   %r = insert %v into %t[%i]
/// =>
///   %t
LogicalResult rules::dropUniformWrite(Operation *op, RuleContext &ctx) {
  Uniform element = getWrittenElement(op);
  Site *site = element ? ctx.getSite(op) : nullptr;
  if (!site || ctx.contents.findUniformElement(ctx.getOrigin(*site), site->box,
                                               site->facts) != element)
    return failure();
  return dropWrite(ctx, op);
}
