//===- Races.h - Require that iterations write apart ------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_RACES_H
#define KERF_LIB_VALIDATE_BUFFERS_RACES_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

/// Adds an op before `loop` that is undefined if two iterations insert one
/// element into `output`. On tensors, each would still see its own write. Null
/// if the positions depend on what an iteration computes.
Operation *requireNoRace(scf::ForallOp loop, BlockArgument output);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_RACES_H
