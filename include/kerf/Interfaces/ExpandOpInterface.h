//===- ExpandOpInterface.h - What a downstream op means ---------*- C++ -*-===//

#ifndef KERF_INTERFACES_EXPANDOPINTERFACE_H
#define KERF_INTERFACES_EXPANDOPINTERFACE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"

#include "kerf/Interfaces/ExpandOpInterface.h.inc"

#endif // KERF_INTERFACES_EXPANDOPINTERFACE_H
