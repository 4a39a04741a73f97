//===- UpstreamFaults.h - What bufferization gets wrong ---------*- C++ -*-===//
//
// A right rewrite can lead a working program into a fault of one-shot
// bufferization. test/Upstream/Miscompiles shows each fault.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_JUDGE_UPSTREAMFAULTS_H
#define KERF_LIB_BUFFERS_JUDGE_UPSTREAMFAULTS_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf {

/// The op at which bufferization goes wrong if `source` gets more readers. It
/// does not see that the result of an `scf.index_switch` shares a buffer with
/// what its cases yield, and would write over either while the other is needed,
/// or into a constant. Nor does it copy `source` for a vector write that only
/// seems to cover it.
Operation *findUnseenAlias(Value source);

/// The op at which it goes wrong if `value` becomes a view of `source`. It
/// would write into a constant that a loop, a switch or a callee hands on, into
/// a tensor from outside that an `scf.while` yields, and into anything that a
/// switch yields.
Operation *findUnseenYield(Value value, Value source);

/// Bufferization takes a static destination for overwritten if the vector is as
/// large, whatever the mask, the map and the rank of the vector are. Whether it
/// may be wrong in that, if the destination of `write` has `type`.
bool seemsToCover(vector::TransferWriteOp write, ShapedType type);

/// A write to `tensor` that only seems to cover it.
Operation *findFalseCover(Value tensor);

bool isSwitchYield(Operation *op);

/// Whether `tensor` comes through a slice with a negative stride. The lowering
/// to LLVM may compute a wrong address for a load or a store in such a view.
bool isReversedView(Value tensor, IndexAnalysis &indices);

/// Whether `tensor` comes through a slice of stride 0 that repeats an element.
/// One-shot bufferization writes to such a view in place.
bool isRepeatingView(Value tensor, IndexAnalysis &indices);

/// Whether `op` is a parallel insert, and `source` a view of another shared
/// output of its loop. One-shot analysis lets an earlier insert overwrite that.
bool readsOtherOutput(Operation *op, Value source);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_JUDGE_UPSTREAMFAULTS_H
