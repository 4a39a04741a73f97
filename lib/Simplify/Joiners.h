//===- Joiners.h - Changes pads and concats, and makes fills ----*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_JOINERS_H
#define KERF_LIB_SIMPLIFY_JOINERS_H

#include "Window.h"

namespace mlir::kerf {

/// The type of `pad` with this source and these amounts. It keeps the encoding
/// that the result has now, and the static sizes of `known`.
FailureOr<RankedTensorType> inferResultType(tensor::PadOp pad, Type source,
                                            ArrayRef<SymInt> low,
                                            ArrayRef<SymInt> high,
                                            ArrayRef<int64_t> known);

/// Changes the source and the amounts of `pad`, but not its type. The rank may
/// fall if the padding is uniform.
void setPadding(RuleContext &ctx, tensor::PadOp pad, Value source,
                ArrayRef<SymInt> low, ArrayRef<SymInt> high,
                IndexBuilder &builder);

/// Gives `concat` other pieces.
void setInputs(RuleContext &ctx, tensor::ConcatOp concat, ValueRange inputs);

/// Creates a tensor of `type` and `sizes` that is filled with `element`.
Value createFill(RuleContext &ctx, Uniform element, RankedTensorType type,
                 ArrayRef<SymInt> sizes, IndexBuilder &builder,
                 bool keepsFill = false);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_JOINERS_H
