//===- AffineMaps.h - Evaluate affine expressions ---------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_AFFINEMAPS_H
#define KERF_LIB_INTERPRETER_OPS_AFFINEMAPS_H

#include "Scalars.h"
#include "Storage.h"
#include "mlir/IR/AffineMap.h"

namespace mlir::kerf::interpreter {

/// The results of `map` for `operands`: its dimensions, then its symbols. They
/// mean nothing if this sets `fault`.
Shape evaluate(AffineMap map, ArrayRef<int64_t> operands, Fault &fault);

/// An index, unless it is poison or unspecified.
using MaybeIndex = std::optional<int64_t>;

/// Whether `map` may divide by less than 1, for some values of the missing
/// operands.
bool mayTrap(AffineMap map, ArrayRef<MaybeIndex> operands);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_AFFINEMAPS_H
