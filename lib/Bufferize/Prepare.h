//===- Prepare.h - Rewrites that leave a plan more choice -------*- C++ -*-===//
//
// Each keeps the values of tensors, so none can make a plan wrong.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERIZE_PREPARE_H
#define KERF_LIB_BUFFERIZE_PREPARE_H

#include "../Buffers/Effects.h"
#include "Pieces.h"
#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf {

/// Lets the body of `loop` use the initial value of each tensor that it only
/// passes on, so that the loop need not own it.
void bypassUnchanged(LoopLikeOpInterface loop, RewriterBase &rewriter);

/// Lets the body of `loop` slice an iter_arg in place of its init, where no
/// other iteration writes the slice. The loop then need not keep both.
void sliceCarriedInstead(scf::ForOp loop, IndexAnalysis &indices,
                         RewriterBase &rewriter);

/// Moves a concat that gives the same in every iteration out of its loops.
void hoistInvariantAssembly(Operation *op, IndexAnalysis &indices,
                            RewriterBase &rewriter);

/// Replaces a pad or a concat by inserts into an empty tensor.
void lowerToInserts(Operation *op, RewriterBase &rewriter);

/// Replaces a structured op that only adds or drops unit dimensions by views.
void replaceByReshape(Operation *op, Effects &effects, RewriterBase &rewriter);

/// Gives each op that writes an empty or uniform tensor one of its own, and
/// lets elementwise ops take the element in place of a uniform tensor.
void unshareUniformTensors(ArrayRef<Operation *> ops, Effects &effects,
                           RewriterBase &rewriter);

/// Computes elementwise ops piece by piece where an input is only assembled for
/// them.
void splitConsumers(ArrayRef<Operation *> ops, RewriterBase &rewriter);

/// Gives each `tensor.extract` of a tensor that was made from one element that
/// element. Front ends leave these in the bodies of structured ops, where each
/// would be an allocation in a loop.
void forwardSingleElements(ArrayRef<Operation *> ops, RewriterBase &rewriter);

/// Erases the ops of `ops` that have no effect and whose results are not used,
/// but for those that update an argument or a memref: callers of one-shot
/// bufferization count on such a write.
void eraseDeadOps(ArrayRef<Operation *> ops, RewriterBase &rewriter);

/// Erases the views and empty tensors in `scope` that nothing uses.
void eraseUnusedViews(Operation *scope, RewriterBase &rewriter);

/// The ops in `scope` that have a tensor as an operand or a result, in order,
/// without those in other scopes.
SmallVector<Operation *> collectTensorOps(Operation *scope);

/// `element` is a value, or the attribute of a constant.
Value materialize(OpBuilder &builder, Location loc, OpFoldResult element);
Value createFill(OpBuilder &builder, Location loc, OpFoldResult element,
                 Value init);
/// Gives `dest` itself for a box that is statically empty.
Value createInsert(OpBuilder &builder, Location loc, Value source, Value dest,
                   const Piece<OpFoldResult> &box);
Value insertFill(OpBuilder &builder, Location loc, OpFoldResult element,
                 Value dest, const Piece<OpFoldResult> &box);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_PREPARE_H
