//===- ModuleLoader.cpp - Parse a tool's input files ----------------------===//

#include "Tool/ModuleLoader.h"

#include "Support/Compat.h"
#include "Tool/Input.h"
#include "Tool/Tool.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"

using namespace mlir;
using namespace mlir::kerf;
using llvm::MemoryBuffer;

ModuleLoader::ModuleLoader(bool allowUnregisteredDialects)
    : diagnostics(files, &context) {
  DialectRegistry registry;
  registerAllToolDialects(registry);
  context.appendDialectRegistry(registry);
  context.allowUnregisteredDialects(allowUnregisteredDialects);
}

OwningOpRef<ModuleOp> ModuleLoader::load(StringRef path) {
  return std::move(loadParts(path, /*marker=*/"").front());
}

SmallVector<OwningOpRef<ModuleOp>> ModuleLoader::loadParts(StringRef path,
                                                           StringRef marker) {
  std::unique_ptr<MemoryBuffer> buffer =
      readInput(path, context.getDialectRegistry());
  if (!buffer)
    return SmallVector<OwningOpRef<ModuleOp>>(1);
  llvm::MemoryBufferRef input = *buffer;
  files.AddNewSourceBuffer(std::move(buffer), SMLoc());
  ParserConfig config(&context, /*verifyAfterParse=*/true, &foreignResources);
  return parseModules(input, config, marker,
                      resourceNames ? &*resourceNames : nullptr);
}

SmallVector<OwningOpRef<ModuleOp>>
kerf::parseModules(llvm::MemoryBufferRef input, const ParserConfig &config,
                   StringRef marker, ResourceNames *resourceNames) {
  SmallVector<OwningOpRef<ModuleOp>> modules;
  auto parsePart = [&](std::unique_ptr<MemoryBuffer> part, raw_ostream &) {
    auto sources = std::make_shared<llvm::SourceMgr>();
    compat::addPart(*sources, input, std::move(part));
    modules.push_back(parseSourceFile<ModuleOp>(sources, config));
    if (resourceNames && modules.back())
      resourceNames->unify(*modules.back(), [&](MLIRContext &fresh) {
        FallbackAsmResourceMap foreign;
        return parseSourceFile<ModuleOp>(
            sources,
            ParserConfig(&fresh, /*verifyAfterParse=*/false, &foreign));
      });
    return success();
  };
  (void)splitAndProcessBuffer(MemoryBuffer::getMemBuffer(input), parsePart,
                              llvm::nulls(), isBytecode(input) ? "" : marker);
  return modules;
}
