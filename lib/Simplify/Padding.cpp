//===- Padding.cpp - Reads and changes pads and concats -------------------===//

#include "Padding.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

std::optional<Padding> Padding::get(tensor::PadOp pad, IndexAnalysis &indices) {
  Padding padding{pad, indices.getValues(pad.getStaticLow(), pad.getLow()),
                  indices.getValues(pad.getStaticHigh(), pad.getHigh()),
                  getWholeBox(indices.getShape(pad.getSource())),
                  indices.getShape(pad)};
  for (auto [span, low, high] :
       llvm::zip_equal(padding.interior, padding.low, padding.high)) {
    if (Facts().provesLess(low, 0) || Facts().provesLess(high, 0))
      return std::nullopt;
    span.offset = low;
  }
  return padding;
}

std::optional<Padding> Padding::getFoldable(Value value,
                                            IndexAnalysis &indices) {
  auto pad = value.getDefiningOp<tensor::PadOp>();
  if (!pad || pad.getNofold())
    return std::nullopt;
  return get(pad, indices);
}

void Padding::assumeValid(Facts &facts) const {
  for (auto [span, after, size] : llvm::zip_equal(interior, high, shape)) {
    for (SymInt part : {span.offset, span.size, after})
      facts.assumeNonNegative(part);
    SymInt slack = size - span.offset - span.size - after;
    facts.assumeNonNegative(slack);
    facts.assumeNonNegative(-slack);
  }
}

FailureOr<RankedTensorType> kerf::inferResultType(tensor::PadOp pad,
                                                  RankedTensorType source,
                                                  ArrayRef<int64_t> low,
                                                  ArrayRef<int64_t> high) {
  RankedTensorType old = pad.getResultType();
  FailureOr<RankedTensorType> inferred = inferPadResultType(
      source.cloneWithEncoding({}), low, high, old.getShape());
  if (failed(inferred))
    return failure();
  return getWithShape(old, inferred->getShape());
}

void kerf::setPadding(RuleContext &ctx, tensor::PadOp pad, Value source,
                      ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high) {
  SmallVector<int64_t> staticLow, staticHigh;
  SmallVector<Value> dynamicLow, dynamicHigh;
  dispatchIndexOpFoldResults(low, dynamicLow, staticLow);
  dispatchIndexOpFoldResults(high, dynamicHigh, staticHigh);
  ctx.modifyOpInPlace(pad, [&] {
    pad.getSourceMutable().set(source);
    pad.setStaticLow(staticLow);
    pad.setStaticHigh(staticHigh);
    pad.getLowMutable().assign(dynamicLow);
    pad.getHighMutable().assign(dynamicHigh);
  });
}

SmallVector<Box, 2> kerf::getOperandPlaces(tensor::ConcatOp concat,
                                           IndexAnalysis &indices) {
  SmallVector<Box, 2> places;
  SymInt offset = 0;
  for (Value input : concat.getInputs()) {
    Span &span = places.emplace_back(
        getWholeBox(indices.getShape(input)))[concat.getDim()];
    span.offset = std::exchange(offset, offset + span.size);
  }
  return places;
}

Value kerf::createFill(RuleContext &ctx, Uniform element, RankedTensorType type,
                       ArrayRef<SymInt> sizes, IndexBuilder &builder) {
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(builder.getAnchor());
  Location loc = builder.getAnchor()->getLoc();
  SmallVector<Value> dynamicSizes = builder.buildDynamicSizes(type, sizes);
  Value scalar = createElement(ctx, element, loc);
  if (!ctx.savesBytes() || !scalar.getType().isIntOrIndexOrFloat())
    return tensor::SplatOp::create(ctx, loc, scalar, type, dynamicSizes);
  Value empty = tensor::EmptyOp::create(ctx, loc, type, dynamicSizes);
  return linalg::FillOp::create(ctx, loc, scalar, empty).getResult(0);
}
