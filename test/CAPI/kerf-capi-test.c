//===- kerf-capi-test.c - Run a pipeline through the C API ----------------===//
//
// Usage: kerf-capi-test PIPELINE IR
//
//===----------------------------------------------------------------------===//

#include "kerf-c/Registration.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>

static void print(MlirStringRef text, void *stream) {
  fwrite(text.data, 1, text.length, stream);
}

static bool runPipeline(MlirOperation op, const char *pipeline) {
  MlirPassManager passes = mlirPassManagerCreate(mlirOperationGetContext(op));
  bool succeeded =
      mlirLogicalResultIsSuccess(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(passes),
          mlirStringRefCreateFromCString(pipeline), print, stderr)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, op));
  mlirPassManagerDestroy(passes);
  if (succeeded)
    mlirOperationPrint(op, print, stdout);
  return succeeded;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  kerfRegisterExtensions(registry);
  kerfRegisterPasses();

  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(argv[2]));
  bool succeeded = false;
  if (!mlirModuleIsNull(module)) {
    succeeded = runPipeline(mlirModuleGetOperation(module), argv[1]);
    mlirModuleDestroy(module);
  }
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return succeeded ? 0 : 1;
}
