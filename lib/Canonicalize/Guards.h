//===- Guards.h - Where an upstream pattern is right ------------*- C++ -*-===//
//
// A guard takes the root of a pattern of Overrides.def, and says whether the
// pattern may run on it. Where the pattern would not match, either answer does.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_CANONICALIZE_GUARDS_H
#define KERF_LIB_CANONICALIZE_GUARDS_H

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::kerf::guards {

/// No result or operand has an encoding, nor does what an operand is made from.
bool hasNoEncoding(Operation *op);

/// The concat has the type that its operands alone give it.
bool hasInferredConcatType(Operation *op);

/// The op verifies once it reads past the casts that erase sizes.
bool verifiesWithoutCasts(Operation *op);

/// The cast is the only use of its producer, which verifies with its type.
bool mayRefineProducer(Operation *op);

/// No slice would fold into the unpack, or it cuts off only padding.
bool keepsUnpackWhole(Operation *op);

/// The forall has no result, or is not known to run just once.
bool inlinesNoWrites(Operation *op);

/// No shared output of the forall is the source of a parallel insert.
bool insertsNoSharedOutput(Operation *op);

} // namespace mlir::kerf::guards

#endif // KERF_LIB_CANONICALIZE_GUARDS_H
