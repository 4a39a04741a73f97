//===- UpstreamFaults.h - What bufferization gets wrong ---------*- C++ -*-===//
//
// Under any goal, each guard declines a right rewrite whose result upstream's
// bufferization would miscompile. test/Upstream/Miscompiles shows each fault.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_SIMPLIFY_UPSTREAMFAULTS_H
#define KERF_LIB_SIMPLIFY_UPSTREAMFAULTS_H

#include "RuleContext.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf {

/// May `source` get more readers? Bufferization does not see that the result of
/// an `scf.index_switch` shares a buffer with what its cases yield. It would
/// write over either while the other is needed, or into a constant. Nor does it
/// copy `source` for a vector write that only seems to cover it.
LogicalResult checkAliasesAreSeen(RuleContext &ctx, Value source);

/// May `value` become a view of `source`, if it is yielded? Bufferization would
/// write into a constant that a loop, a switch or a callee hands on, and into a
/// tensor from outside that an `scf.while` yields, and into anything that a
/// switch yields.
LogicalResult checkYield(RuleContext &ctx, Value value, Value source);

/// Whether one of those two forbids replacing `value` by `source`.
bool misleadsBufferization(Value value, Value source);

/// Bufferization takes a static destination for overwritten if the vector is as
/// large, whatever the mask, the map and the rank of the vector are. Whether it
/// may be wrong in that, if the destination of `write` has `type`.
bool seemsToCover(vector::TransferWriteOp write, ShapedType type);

/// May `write` get a destination of the more static `type`?
LogicalResult checkRefineDestination(RuleContext &ctx,
                                     vector::TransferWriteOp write,
                                     RankedTensorType type);

/// May `read` be taken from the source of `slice`, in place of its result? If
/// either is written, bufferization then copies `slice` where it stands, even
/// if only a later guard keeps it in bounds.
LogicalResult checkSliceIsNotCopied(RuleContext &ctx, Operation *slice,
                                    Value read);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_UPSTREAMFAULTS_H
