//===- ShapeInference.cpp - Static shapes that lose nothing ---------------===//

#include "kerf/Analysis/ShapeInference.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TensorEncoding.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

FailureOr<RankedTensorType> kerf::getWithShape(RankedTensorType type,
                                               ArrayRef<int64_t> shape) {
  if (type.getShape() == shape)
    return type;
  auto encoding =
      dyn_cast_if_present<VerifiableTensorEncoding>(type.getEncoding());
  auto dropError = [&] {
    InFlightDiagnostic error = type.getContext()->getDiagEngine().emit(
        UnknownLoc::get(type.getContext()), DiagnosticSeverity::Error);
    error.abandon();
    return error;
  };
  if (encoding &&
      failed(encoding.verifyEncoding(shape, type.getElementType(), dropError)))
    return failure();
  return RankedTensorType::get(shape, type.getElementType(),
                               type.getEncoding());
}

FailureOr<SmallVector<int64_t, 4>> kerf::mergeShapes(ArrayRef<int64_t> lhs,
                                                     ArrayRef<int64_t> rhs) {
  if (lhs.size() != rhs.size())
    return failure();
  SmallVector<int64_t, 4> merged(lhs);
  for (auto [size, other] : llvm::zip_equal(merged, rhs)) {
    if (ShapedType::isDynamic(size))
      size = other;
    else if (ShapedType::isStatic(other) && other != size)
      return failure();
  }
  return merged;
}

FailureOr<RankedTensorType>
kerf::inferPadResultType(RankedTensorType source, ArrayRef<int64_t> low,
                         ArrayRef<int64_t> high, ArrayRef<int64_t> knownShape) {
  size_t rank = source.getRank();
  if (low.size() != rank || high.size() != rank ||
      (!knownShape.empty() && knownShape.size() != rank))
    return failure();

  SmallVector<int64_t, 4> shape;
  for (size_t dim = 0; dim < rank; ++dim) {
    int64_t least = 0;
    bool isExact = true;
    for (int64_t part : {low[dim], source.getDimSize(dim), high[dim]}) {
      if (ShapedType::isDynamic(part))
        isExact = false;
      else if (part < 0 || llvm::AddOverflow(least, part, least))
        return failure();
    }
    int64_t known = knownShape.empty() ? ShapedType::kDynamic : knownShape[dim];
    if (ShapedType::isStatic(known) &&
        (isExact ? known != least : known < least))
      return failure();
    shape.push_back(isExact ? least : known);
  }
  return getWithShape(source, shape);
}

FailureOr<SmallVector<int64_t, 4>>
kerf::inferConcatShape(unsigned dim, TypeRange inputs,
                       ArrayRef<int64_t> knownShape) {
  FailureOr<SmallVector<int64_t, 4>> shape =
      SmallVector<int64_t, 4>(knownShape);
  int64_t total = 0;
  bool isExact = true;
  for (Type input : inputs) {
    SmallVector<int64_t, 4> sizes(cast<RankedTensorType>(input).getShape());
    int64_t length = std::exchange(sizes[dim], ShapedType::kDynamic);
    isExact &= ShapedType::isStatic(length);
    shape = mergeShapes(*shape, sizes);
    if (failed(shape) || (ShapedType::isStatic(length) &&
                          llvm::AddOverflow(total, length, total)))
      return failure();
  }
  if (isExact && ShapedType::isStatic(knownShape[dim]) &&
      knownShape[dim] != total)
    return failure();
  if (isExact)
    (*shape)[dim] = total;
  return shape;
}
