//===- Window.h - Points reads and writes at other tensors ------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_WINDOW_H
#define KERF_LIB_SIMPLIFY_WINDOW_H

#include "../Geometry/Coordinates.h"
#include "IndexBuilder.h"
#include "Types.h"

namespace mlir::kerf {

/// Where the data of an access lies in some tensor. Unit dimensions of the data
/// play no part, so a window means the same at any rank.
struct Window {
  /// The window of `access` on its own tensor.
  static Window get(const Access &access) {
    return {access.getTensor(), access.box, access.getExtentDims()};
  }

  /// The window of a slice at `box` with `staticSizes`.
  static Window getBox(Value tensor, BoxRef box, ArrayRef<int64_t> staticSizes);

  /// The same data within `piece` of this tensor, which must itself be one;
  /// none unless it provably lies inside.
  std::optional<Window> enter(const Piece &piece, const Facts &facts) const;

  /// The same data within `whole`, of which this tensor is the box `place` with
  /// the dimensions `keptDims`. None if that could put an empty window out of
  /// bounds.
  std::optional<Window> leave(Value whole, BoxRef place,
                              ArrayRef<unsigned> keptDims, const Facts &facts,
                              IndexAnalysis &indices) const;

  /// Whether this is all of the tensor, in order.
  bool isWhole(const Facts &facts, IndexAnalysis &indices) const;

  /// The sizes of the data, but for those that are a static 1.
  Shape getExtents() const {
    return llvm::map_to_vector<4>(extentDims,
                                  [&](unsigned dim) { return box[dim].size; });
  }

  /// The static sizes of a slice of this window whose data has `shape`.
  SmallVector<int64_t, 4> getStaticSizes(ArrayRef<int64_t> shape) const;

  Value tensor;
  Box box;
  /// For each dimension of the data that is not a static 1, its dimension here.
  SmallVector<unsigned, 4> extentDims;
};

/// Whether the sizes of `part` are provably those that `slice` asks for.
bool hasSizesOf(Value part, SliceOp slice, IndexAnalysis &indices);

/// Whether a rule may turn `write` from invalid into valid at some other place.
/// It may not for a parallel insert that could then race with a read on which
/// another result depends.
bool mayRepairWrite(Operation *write);

/// Whether the op of `access` can be made to use `window` instead.
bool canRedirect(const Access &access, const Window &window,
                 IndexBuilder &builder);

/// Makes `read` read `window`. The op is changed in place where it can be.
void redirectRead(RuleContext &ctx, const Access &read, const Window &window,
                  IndexBuilder &builder);

/// Makes the op of `write`, which must have no use yet or keep its type, write
/// `data` to `window`. Only a slice can take data of another type.
void redirectWrite(RuleContext &ctx, const Access &write, Value data,
                   const Window &window, IndexBuilder &builder);

/// Replaces `write` by its destination, if the judge agrees.
LogicalResult dropWrite(RuleContext &ctx, Operation *write);

/// Creates a slice of `window` with `type`, before the builder's anchor.
Value createExtract(RuleContext &ctx, const Window &window,
                    RankedTensorType type, IndexBuilder &builder);

/// The box `box` of `tensor` at full rank, with the sizes `staticSizes`; the
/// tensor itself if that is all of it.
Value createExtract(RuleContext &ctx, Value tensor, BoxRef box,
                    ArrayRef<int64_t> staticSizes, IndexBuilder &builder);

/// Creates an insert of `source`, at full rank, before the builder's anchor.
Value createInsert(RuleContext &ctx, Value source, Value destination,
                   BoxRef box, IndexBuilder &builder);

/// The element as an SSA value.
Value createElement(RuleContext &ctx, Uniform element, Location loc);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_WINDOW_H
