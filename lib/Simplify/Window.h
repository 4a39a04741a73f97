//===- Window.h - Points reads and writes at other tensors ------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_WINDOW_H
#define KERF_LIB_SIMPLIFY_WINDOW_H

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

  /// The same data within `piece`, a tensor that lies at `place` in this one
  /// and has its dimensions `keptDims`; none unless it provably lies inside.
  std::optional<Window> enter(Value piece, BoxRef place,
                              ArrayRef<unsigned> keptDims,
                              const Facts &facts) const;

  /// The same data within `whole`, of which this tensor is the box `place` with
  /// the dimensions `keptDims`. None if that could put an empty window out of
  /// bounds.
  std::optional<Window> leave(Value whole, BoxRef place,
                              ArrayRef<unsigned> keptDims, const Facts &facts,
                              IndexAnalysis &indices) const;

  /// Whether this is all of the tensor, in order.
  bool isWhole(const Facts &facts, IndexAnalysis &indices) const;

  /// The static sizes of a slice of this window whose data has `shape`.
  SmallVector<int64_t, 4> getStaticSizes(ArrayRef<int64_t> shape) const;

  Value tensor;
  Box box;
  /// For each dimension of the data that is not a static 1, its dimension here.
  SmallVector<unsigned, 4> extentDims;
};

/// 0, 1, ..., rank - 1.
SmallVector<unsigned, 4> getAllDims(unsigned rank);

/// Whether no stride of `box` may be zero where that repeats a position.
bool hasDistinctPositions(BoxRef box, const Facts &facts);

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
/// `data` to `window`.
void redirectWrite(RuleContext &ctx, const Access &write, Value data,
                   const Window &window, IndexBuilder &builder);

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
