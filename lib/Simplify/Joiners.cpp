//===- Joiners.cpp - Changes pads and concats, and makes fills ------------===//

#include "Joiners.h"

using namespace mlir;
using namespace mlir::kerf;

FailureOr<RankedTensorType>
kerf::inferResultType(tensor::PadOp pad, Type source, ArrayRef<SymInt> low,
                      ArrayRef<SymInt> high, ArrayRef<int64_t> known) {
  FailureOr<RankedTensorType> inferred =
      inferPadResultType(cast<RankedTensorType>(source).cloneWithEncoding({}),
                         llvm::map_to_vector(low, toStatic),
                         llvm::map_to_vector(high, toStatic), known);
  if (failed(inferred))
    return failure();
  return getWithShape(pad.getResultType(), inferred->getShape());
}

void kerf::setPadding(RuleContext &ctx, tensor::PadOp pad, Value source,
                      ArrayRef<SymInt> low, ArrayRef<SymInt> high,
                      IndexBuilder &builder) {
  auto build = [&](ArrayRef<SymInt> amounts) {
    SmallVector<Value> values;
    for (SymInt amount : amounts)
      if (!amount.isConstant())
        values.push_back(builder.buildValue(amount));
    return values;
  };
  SmallVector<Value> dynamicLow = build(low), dynamicHigh = build(high);
  ctx.modifyOpInPlace(pad, [&] {
    pad.getSourceMutable().set(source);
    pad.setStaticLow(llvm::map_to_vector(low, toStatic));
    pad.setStaticHigh(llvm::map_to_vector(high, toStatic));
    pad.getLowMutable().assign(dynamicLow);
    pad.getHighMutable().assign(dynamicHigh);
    Block &body = pad.getRegion().front();
    while (body.getNumArguments() > low.size()) {
      ctx.indices.forget(body.getArguments().back());
      body.eraseArgument(body.getNumArguments() - 1);
    }
  });
}

void kerf::setInputs(RuleContext &ctx, tensor::ConcatOp concat,
                     ValueRange inputs) {
  ctx.modifyOpInPlace(concat, [&] { concat->setOperands(inputs); });
  ctx.pieces.forget(concat);
}

Value kerf::createFill(RuleContext &ctx, Uniform element, RankedTensorType type,
                       ArrayRef<SymInt> sizes, IndexBuilder &builder,
                       bool keepsFill) {
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(builder.getAnchor());
  Location loc = builder.getAnchor()->getLoc();
  SmallVector<Value> dynamicSizes = builder.buildDynamicSizes(type, sizes);
  return ctx.createFill(loc, createElement(ctx, element, loc), type,
                        dynamicSizes, keepsFill);
}
