//===- Layout.h - The buffer types that conversion will give ----*- C++ -*-===//
//
// Upstream's models copy without a word where a layout does not suit them. A
// plan relies on two names for one place only where these functions rule that
// out. A null type is one that is not known.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_LAYOUT_H
#define KERF_LIB_BUFFERS_LAYOUT_H

#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace mlir::kerf {

/// The type of a new buffer for `tensor`.
MemRefType getIdentityType(Type tensor, Attribute memorySpace);

MemRefType getSliceType(MemRefType whole, SliceOp slice);
MemRefType getExpandedType(MemRefType source, Type result,
                           ArrayRef<ReassociationIndices> groups);
/// Null unless the groups are sure to be contiguous.
MemRefType getCollapsedType(MemRefType source,
                            ArrayRef<ReassociationIndices> groups);
MemRefType getCastType(MemRefType source, Type result);
/// The type of the result of the slice, cast or reshape `op`.
MemRefType getViewType(MemRefType source, Operation *op);

/// The type of a buffer that has one of the two.
MemRefType getCommonType(MemRefType lhs, MemRefType rhs);

/// Whether a buffer of type `source` needs a copy to have the identity layout
/// `target`. Upstream does not see that strides which are dynamic in both may
/// still differ.
bool needsCopy(MemRefType source, MemRefType target);

/// Whether `type` suits a buffer of any strides.
bool hasDynamicLayout(MemRefType type);
/// Whether a buffer of type `source` is sure to have type `target` too.
bool isSureToCast(MemRefType source, MemRefType target);

/// The size of a tensor, with a guess for each dynamic dimension.
double estimateBytes(Type tensor);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_LAYOUT_H
