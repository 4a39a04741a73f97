//===- ShapeInference.h - Static shapes that lose nothing -------*- C++ -*-===//

#ifndef KERF_ANALYSIS_SHAPEINFERENCE_H
#define KERF_ANALYSIS_SHAPEINFERENCE_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeRange.h"

namespace mlir::kerf {

/// `type` with another shape, and its own element type and encoding. Fails if
/// the encoding does not verify on that shape.
FailureOr<RankedTensorType> getWithShape(RankedTensorType type,
                                         ArrayRef<int64_t> shape);

/// The shape with every static size of either. Fails if they contradict.
FailureOr<SmallVector<int64_t, 4>> mergeShapes(ArrayRef<int64_t> lhs,
                                               ArrayRef<int64_t> rhs);

/// The type of `source` padded by `low` and `high`, whose dynamic entries are
/// ShapedType::kDynamic. It keeps every static size of `knownShape`, even one
/// that the padding cannot give; an empty `knownShape` knows nothing.
///
/// Fails if the ranks differ, an amount is negative, a size overflows, or the
/// source and padding contradict `knownShape`.
FailureOr<RankedTensorType> inferPadResultType(RankedTensorType source,
                                               ArrayRef<int64_t> low,
                                               ArrayRef<int64_t> high,
                                               ArrayRef<int64_t> knownShape);

/// The shape of `inputs` joined along `dim`, with every static size of
/// `knownShape`. Fails if any two of them contradict, or a size overflows.
FailureOr<SmallVector<int64_t, 4>>
inferConcatShape(unsigned dim, TypeRange inputs, ArrayRef<int64_t> knownShape);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_SHAPEINFERENCE_H
