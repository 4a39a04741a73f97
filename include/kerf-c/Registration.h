//===- Registration.h - Make Kerf known to MLIR's C API -----------*- C -*-===//

#ifndef KERF_C_REGISTRATION_H
#define KERF_C_REGISTRATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers Kerf's passes, so that `mlirParsePassPipeline` can name them.
MLIR_CAPI_EXPORTED void kerfRegisterPasses(void);

/// Adds Kerf's dialect extensions, such as its transform ops, to `registry`.
MLIR_CAPI_EXPORTED void kerfRegisterExtensions(MlirDialectRegistry registry);

#ifdef __cplusplus
}
#endif

#endif // KERF_C_REGISTRATION_H
