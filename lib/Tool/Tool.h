//===- Tool.h - What every Kerf tool does at start-up -----------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_TOOL_H
#define KERF_LIB_TOOL_TOOL_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

#include <optional>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::kerf {

/// The first object of a tool's `main`. Makes `--version` and the crash banner
/// name Kerf. On an interrupt, or when memory or threads run out, the tool says
/// so and removes its unfinished output; in the latter case it exits with
/// `errorStatus`, as it does on a bad command line.
class InitTool {
public:
  InitTool(int &argc, char **&argv, int errorStatus = 1);

  /// Parses the command line. `--help` shows `overview` and the options in
  /// `getToolCategory()`.
  void parseCommandLine(StringRef overview) const;

  /// If the command line asks for help, prints `overview`, the options in
  /// `getToolCategory()` and Kerf's passes, and returns true.
  bool printOwnHelpIfAsked(StringRef overview, bool listPasses) const;

private:
  std::optional<llvm::InitLLVM> initLLVM;
  ArrayRef<char *> arguments;
};

/// The category of a tool's own options: `llvm::cl::cat(getToolCategory())`.
llvm::cl::OptionCategory &getToolCategory();

/// Adds all upstream dialects and extensions, and Kerf's, to `registry`.
void registerAllToolDialects(DialectRegistry &registry);

/// Registers all upstream passes and Kerf's.
void registerAllToolPasses();

/// Prints "TOOL: error: `message`" to standard error and returns failure.
LogicalResult reportToolError(const Twine &message);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_TOOL_H
