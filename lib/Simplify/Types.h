//===- Types.h - The one place where rules change types ---------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_TYPES_H
#define KERF_LIB_SIMPLIFY_TYPES_H

#include "RuleContext.h"
#include "kerf/Analysis/ShapeInference.h"

namespace mlir::kerf {

inline RankedTensorType getTensorType(Value value) {
  return cast<RankedTensorType>(value.getType());
}

/// The constant, or ShapedType::kDynamic.
inline int64_t toStatic(SymInt value) {
  return value.getConstant().value_or(ShapedType::kDynamic);
}

/// The sizes as a type has them: a negative constant stays dynamic.
SmallVector<int64_t, 4> toStaticShape(ArrayRef<SymInt> sizes);

/// Whether MLIR's verifier accepts these static entries for one dimension.
bool verifiesAsSlice(int64_t extent, int64_t offset, int64_t size,
                     int64_t stride);
/// Whether `slice` would verify on a whole tensor of `shape`.
bool verifiesOnShape(SliceOp slice, ArrayRef<int64_t> shape);

/// Whether the encoding constrains the shape, as a sparse one does. Rules make
/// no new slices of such a tensor.
bool hasStructuralEncoding(Value tensor);

/// Whether `castTo` can make `value` stand for one of `type`: it has the same
/// encoding, and no size that contradicts.
bool canStandFor(Value value, Type type);

/// `value`, through a cast if it has another type.
Value castTo(RuleContext &ctx, Value value, Type type, Location loc);

/// The source of a cast that only erases static sizes; otherwise null.
Value getErasedSource(Value value);

/// Gives `value`, a result or a block argument, a more static type. Its users
/// get a cast back, but for those that `keepsUse` accepts.
void refineType(RuleContext &ctx, Value value, RankedTensorType type,
                function_ref<bool(OpOperand &)> keepsUse = nullptr);

/// Gives a `tensor.empty` or `tensor.splat` a more static type, and drops the
/// operands that held those sizes.
void refineSizedOp(RuleContext &ctx, Operation *op, RankedTensorType type);

/// Gives the part of `slice` the static sizes of `type`, which must verify,
/// and drops the operands that held them. The source of an insert becomes
/// `source` if that is given, and is cast otherwise.
void refinePart(RuleContext &ctx, SliceOp slice, RankedTensorType type,
                Value source = {});
/// Whether the slice would verify after `refinePart`.
bool canRefinePart(SliceOp slice, ArrayRef<int64_t> shape);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_TYPES_H
