//===- TinyOps.h - The dialect of the small compiler ------------*- C++ -*-===//

#ifndef TINY_TINYOPS_H
#define TINY_TINYOPS_H

#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "kerf/Interfaces/ExpandOpInterface.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/TilingInterface.h"

#include "TinyDialect.h.inc"
#define GET_OP_CLASSES
#include "TinyOps.h.inc"

namespace tiny {

/// Adds the dialect, with the models that convert its ops to buffers.
void registerTinyDialect(mlir::DialectRegistry &registry);

} // namespace tiny

#endif // TINY_TINYOPS_H
