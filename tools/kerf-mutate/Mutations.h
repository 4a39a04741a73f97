//===- Mutations.h - Make one small mistake in a function -------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_MUTATE_MUTATIONS_H
#define KERF_TOOLS_KERF_MUTATE_MUTATIONS_H

#include "mlir/IR/Operation.h"

#include <random>

namespace mlir::kerf::mutate {

/// Changes an offset, a size, a stride, an operand or a dropped dimension of
/// one op in `function`. Returns false if the op that it picked has none. The
/// result may not verify.
bool mutate(Operation *function, std::mt19937_64 &random);

/// Drops or weakens a branch, an assertion, a clamp or a loop bound, or moves
/// an op out from under one. Returns false if there is none of the kind that it
/// picked.
bool mutateGuard(Operation *function, std::mt19937_64 &random);

/// Erases a copy, has two buffers share memory, moves a view, or frees a buffer
/// at one of its uses. Returns false if there is none of the kind that it
/// picked.
bool mutateBuffers(Operation *function, std::mt19937_64 &random);

/// Offers the ops in `function` to `mutation` in a random order, until it
/// returns true. It must change nothing before that.
bool mutateAnyOp(Operation *function,
                 function_ref<bool(Operation *, std::mt19937_64 &)> mutation,
                 std::mt19937_64 &random);

/// The other values in `function` that have the type of `value` and that `op`
/// could use.
SmallVector<Value> findSubstitutes(Value value, Operation *op,
                                   Operation *function);

} // namespace mlir::kerf::mutate

#endif // KERF_TOOLS_KERF_MUTATE_MUTATIONS_H
