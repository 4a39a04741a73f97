//===- Guards.h - Where an upstream pattern is right ------------*- C++ -*-===//
//
// A guard takes the root of a pattern of Overrides.def, and says whether the
// pattern may run on it. Where the pattern would not match, either answer does.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_CANONICALIZE_GUARDS_H
#define KERF_LIB_CANONICALIZE_GUARDS_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::kerf::guards {

/// No result or operand has an encoding.
bool hasNoEncoding(Operation *op);

/// The operands have the same encoding.
bool hasNoOtherEncoding(Operation *op);

/// The operands have the same encoding, or one is sparse, for which upstream
/// has a conversion.
bool hasOneEncoding(Operation *op);

bool hasOneElementType(Operation *op);

/// The structured op has one encoding, and writes all of each init.
bool copiesAllAlike(Operation *op);

/// The op is not the one that a `vector.mask` masks.
bool isOutsideMask(Operation *op);

/// The expand has no encoding and no negative constant size.
bool mayRefineExpand(Operation *op);

/// The concat has the type that its operands alone give it.
bool hasInferredConcatType(Operation *op);

/// The op verifies once it reads past the casts that erase sizes.
bool verifiesWithoutCasts(Operation *op);

/// The pack or unpack fits its tiles once it reads past such casts.
bool packsWithoutCasts(Operation *op);

/// The cast is the only use of its producer, which verifies with its type and
/// may rely on it.
bool mayRefineProducer(Operation *op);

/// A fill of the reshaped tensor may run where the reshape is.
bool reshapesSafely(Operation *op);

/// The reshape is of no other, or its result has no dynamic size beside a size
/// of 0. There, the number of elements would not tell the dynamic size.
bool hasNoFreeSize(Operation *op);

/// The dim asks for a dimension that its tensor is known to have.
bool hasConstantDimInRange(Operation *op);

/// The dim is of a cast whose source has a rank.
bool bypassesRankedCast(Operation *op);

/// Each constant operand is a number of its own type.
bool hasPlainConstants(Operation *op);

/// The source of the index cast, if another makes it, lost no bit there.
bool keepsAllBits(Operation *op);

/// The linearization's first index is not dropped, or is 0.
bool keepsFirstIndex(Operation *op);

/// The `affine.apply` ops that lead to this one hold at most 16 divisions.
bool composesFewDivisions(Operation *op);

/// The condition of the while forwards no result of a branch twice.
bool forwardsBranchOnce(Operation *op);

/// A slice that would fold into the unpack cuts off only padding, and a pack
/// that it would undo has a source of the same sizes.
bool keepsUnpackedSizes(Operation *op);

/// The forall has no result, or is not known to run just once.
bool inlinesNoWrites(Operation *op);

/// No shared output of the forall is the source of a parallel insert.
bool insertsNoSharedOutput(Operation *op);

// The guard of a folder also takes what would replace the op.

/// No `scf.while` yields the result, or `folded` is made in that loop too.
bool keepsWhileYieldInside(Operation *op, OpFoldResult folded);

/// No amount of the pad is a negative constant.
bool cropsNothing(Operation *op, OpFoldResult folded);

/// The pack has no padding value, or a constant one.
bool padsWithConstant(Operation *op, OpFoldResult folded);

/// The read is outside `vector.mask`, and the writes after that of `folded`
/// span the last dimensions, as upstream's test for overlap assumes.
bool readsWhatWasWritten(Operation *op, OpFoldResult folded);

/// No mask of the write, or of the read that feeds it, makes it differ from
/// `folded`.
bool respectsMasks(Operation *op, OpFoldResult folded);

} // namespace mlir::kerf::guards

#endif // KERF_LIB_CANONICALIZE_GUARDS_H
