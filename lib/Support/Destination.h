//===- Destination.h - The init that a result is tied to --------*- C++ -*-===//

#ifndef KERF_LIB_SUPPORT_DESTINATION_H
#define KERF_LIB_SUPPORT_DESTINATION_H

#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace mlir::kerf {

/// The init of the destination-style op that gives `value`, or null. Not every
/// result of such an op has one: that of `vector.transfer_read` does not.
inline OpOperand *getTiedDestination(Value value) {
  auto op = value.getDefiningOp<DestinationStyleOpInterface>();
  if (!op || cast<OpResult>(value).getResultNumber() >= op.getNumDpsInits())
    return nullptr;
  return op.getTiedOpOperand(cast<OpResult>(value));
}

} // namespace mlir::kerf

#endif // KERF_LIB_SUPPORT_DESTINATION_H
