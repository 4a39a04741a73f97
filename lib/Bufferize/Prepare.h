//===- Prepare.h - Rewrites that leave a plan more choice -------*- C++ -*-===//
//
// Each keeps the values of tensors, so none can make a plan wrong.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERIZE_PREPARE_H
#define KERF_LIB_BUFFERIZE_PREPARE_H

#include "../Buffers/Effects.h"
#include "Pieces.h"

namespace mlir::kerf {

/// Lets the body of `loop` use the initial value of each tensor that it only
/// passes on, so that the loop need not own it.
void bypassUnchanged(LoopLikeOpInterface loop, RewriterBase &rewriter);

/// Replaces a pad or a concat by inserts into an empty tensor.
void lowerToInserts(Operation *op, RewriterBase &rewriter);

/// Replaces a structured op that only adds or drops unit dimensions by views.
void replaceByReshape(Operation *op, RewriterBase &rewriter);

/// Gives each op that writes an empty or uniform tensor one of its own, and
/// lets elementwise ops take the element in place of a uniform tensor.
void unshareUniformTensors(ArrayRef<Operation *> ops, Effects &effects,
                           RewriterBase &rewriter);

/// Computes elementwise ops piece by piece where an input is only assembled for
/// them.
void splitConsumers(ArrayRef<Operation *> ops, RewriterBase &rewriter);

/// Erases the views, fills and empty tensors in `scope` that nothing uses.
void eraseUnusedViews(Operation *scope, RewriterBase &rewriter);

/// The ops in `scope` that have a tensor as an operand or a result, in order,
/// without those in other functions.
SmallVector<Operation *> collectTensorOps(Operation *scope);

/// `element` is a value, or the attribute of a constant.
Value createFill(OpBuilder &builder, Location loc, OpFoldResult element,
                 Value init);
/// Inserts a fill for each box of `border` into `dest`.
Value fillBorder(OpBuilder &builder, Location loc, OpFoldResult element,
                 Value dest, ArrayRef<Piece<OpFoldResult>> border);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_PREPARE_H
