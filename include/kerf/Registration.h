//===- Registration.h - Make Kerf known to an MLIR tool ---------*- C++ -*-===//

#ifndef KERF_REGISTRATION_H
#define KERF_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::kerf {

/// Registers Kerf's passes, so that pipelines and command lines can name them.
void registerPasses();

/// Adds Kerf's dialect extensions to `registry`.
void registerExtensions(DialectRegistry &registry);

} // namespace mlir::kerf

#endif // KERF_REGISTRATION_H
