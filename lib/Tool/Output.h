//===- Output.h - Write a file whole or not at all --------------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_OUTPUT_H
#define KERF_LIB_TOOL_OUTPUT_H

#include "mlir/Support/LLVM.h"

namespace mlir::kerf {

/// Calls `write` with a stream to `path`, or to standard output for "-". A
/// regular file is replaced only once `write` has succeeded and every byte is
/// written; it keeps its permissions, and a link to it stays a link. Devices
/// and pipes are written directly. Prints an error if the output fails, but
/// leaves it to `write` to explain its own failure.
LogicalResult writeOutput(StringRef path,
                          function_ref<LogicalResult(raw_ostream &)> write);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_OUTPUT_H
