//===- BoxAccessOpInterface.h - The box that an op touches ------*- C++ -*-===//

#ifndef KERF_INTERFACES_BOXACCESSOPINTERFACE_H
#define KERF_INTERFACES_BOXACCESSOPINTERFACE_H

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"

#include "kerf/Interfaces/BoxAccessOpInterface.h.inc"

#endif // KERF_INTERFACES_BOXACCESSOPINTERFACE_H
