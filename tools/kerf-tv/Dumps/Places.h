//===- Places.h - Which op a dump is of -------------------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_DUMPS_PLACES_H
#define KERF_TOOLS_TV_DUMPS_PLACES_H

#include "Reader.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::kerf::tv {

/// Empty if `op` is no symbol.
StringRef getName(Operation *op);

/// Calls `visit` with `root` and all that it holds outside functions.
void walkOutsideFunctions(Operation *root,
                          function_ref<void(Operation *)> visit);

/// The ops in `top`, itself included, of which `dump` may be a later version.
/// `op` is the dump's own, or null if that has not been parsed.
SmallVector<Operation *, 1> findPlaces(ModuleOp top, const Dump &dump,
                                       Operation *op);

/// Whether `op` holds `known`, or what that holds, going by names.
bool seemsToHold(Operation *op, ModuleOp known);

/// The module in `top` for the op of `dump`. Makes those that its folders name.
ModuleOp getOrCreateParent(ModuleOp top, const Dump &dump);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_DUMPS_PLACES_H
