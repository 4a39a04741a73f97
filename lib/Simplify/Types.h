//===- Types.h - The one place where rules change types ---------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_TYPES_H
#define KERF_LIB_SIMPLIFY_TYPES_H

#include "RuleContext.h"
#include "kerf/Analysis/ShapeInference.h"

namespace mlir::kerf {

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

/// Gives `value` the `type` of a tensor with other sizes. The caller sees to
/// its users.
void resize(RuleContext &ctx, Value value, RankedTensorType type);

/// `refineType` for the one result of `op`, which also drops the operands that
/// held those sizes, if it is a slice, a `tensor.empty` or a `tensor.splat`.
void refineResult(RuleContext &ctx, Operation *op, RankedTensorType type);

/// Gives the part of `slice` the static sizes of `type`, which must verify,
/// and drops the operands that held them. The source of an insert becomes
/// `source` if that is given, and is cast otherwise.
void refinePart(RuleContext &ctx, SliceOp slice, RankedTensorType type,
                Value source = {});
/// The types of the results of `op` if its operands had the more static
/// `operands`. Fails if it would not verify, or is no op that rules refine.
FailureOr<SmallVector<Type, 1>> inferRefinedResults(Operation *op,
                                                    ArrayRef<Type> operands);

/// Whether the slice would verify after `refinePart`.
bool canRefinePart(SliceOp slice, ArrayRef<int64_t> shape);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_TYPES_H
