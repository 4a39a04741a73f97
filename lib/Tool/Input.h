//===- Input.h - Read a tool's input file -----------------------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_INPUT_H
#define KERF_LIB_TOOL_INPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::kerf {

/// Reads the text or bytecode at `path`, or standard input for "-", and drops a
/// UTF-8 byte-order mark. A large file is mapped, not copied. Prints an error
/// and returns null if it cannot be read or exceeds the limit on size or on
/// nesting. `registry` holds the dialects that the file may use.
std::unique_ptr<llvm::MemoryBuffer> readInput(StringRef path,
                                              const DialectRegistry &registry);

/// The same for a file that need not be IR, so with no limit on nesting.
std::unique_ptr<llvm::MemoryBuffer> readText(StringRef path);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_INPUT_H
