//===- Padding.h - Reads and changes pads and concats -----------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_PADDING_H
#define KERF_LIB_SIMPLIFY_PADDING_H

#include "Window.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf {

/// A pad as geometry.
struct Padding {
  /// None if an amount is provably negative: some compilers crop with that, so
  /// no rule touches it.
  static std::optional<Padding> get(tensor::PadOp pad, IndexAnalysis &indices);
  /// The same for the pad that makes `value`, unless it is marked `nofold`.
  static std::optional<Padding> getFoldable(Value value,
                                            IndexAnalysis &indices);

  /// Adds what holds wherever the pad's result is not poison.
  void assumeValid(Facts &facts) const;

  tensor::PadOp op;
  Shape low, high;
  /// Where the source lies in the result.
  Box interior;
  Shape shape;
};

inline bool hasNegativePadding(tensor::PadOp pad, IndexAnalysis &indices) {
  return !Padding::get(pad, indices);
}

/// The type of `pad` with this source and these amounts. It keeps the static
/// sizes and the encoding that the result has now.
FailureOr<RankedTensorType> inferResultType(tensor::PadOp pad,
                                            RankedTensorType source,
                                            ArrayRef<int64_t> low,
                                            ArrayRef<int64_t> high);

/// Changes the source and the amounts of `pad`, but not its type.
void setPadding(RuleContext &ctx, tensor::PadOp pad, Value source,
                ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high);

/// Where each operand of `concat` lies in its result.
SmallVector<Box, 2> getOperandPlaces(tensor::ConcatOp concat,
                                     IndexAnalysis &indices);

/// Creates a tensor of `type` and `sizes` that is filled with `element`.
Value createFill(RuleContext &ctx, Uniform element, RankedTensorType type,
                 ArrayRef<SymInt> sizes, IndexBuilder &builder);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_PADDING_H
