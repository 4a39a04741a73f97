//===- Workarounds.h - Get around known faults of upstream ------*- C++ -*-===//

#ifndef KERF_LIB_EXECUTE_WORKAROUNDS_H
#define KERF_LIB_EXECUTE_WORKAROUNDS_H

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::kerf::execute {

/// Gives each `tensor.parallel_insert_slice` a copy of its source. Upstream
/// reads a source that views a shared output after the inserts before it.
void copyParallelSources(ModuleOp module);

/// Hides the shape of what each `vector.transfer_write` writes into. Upstream
/// copies nothing that the vector seems to cover, and so overlooks its mask,
/// its map and its rank.
void hideTransferDestinations(ModuleOp module);

/// Replaces each `memref.subview` that drops some of its unit dimensions, but
/// not all, by one that drops none and a `memref.reinterpret_cast`.
void spellOutRankReductions(ModuleOp module);

/// Starts a block at each division. Within a block, LLVM may select one ahead
/// of a call that does not return.
void pinDivisions(llvm::Function &function);

} // namespace mlir::kerf::execute

#endif // KERF_LIB_EXECUTE_WORKAROUNDS_H
