//===- Locations.h - Name an op in a message --------------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_LOCATIONS_H
#define KERF_LIB_VALIDATE_LOCATIONS_H

#include "Interpreter/Origins.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::kerf::validate {

/// As in `'tensor.pad' at kernel.mlir:12`.
inline std::string describeOp(Operation *op) {
  op = interpreter::getOrigin(op);
  std::string text = ("'" + op->getName().getStringRef() + "'").str();
  if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>())
    text += llvm::formatv(" at {0}:{1}", place.getFilename().getValue(),
                          place.getLine());
  return text;
}

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_LOCATIONS_H
