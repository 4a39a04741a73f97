//===- Nesting.h - Refuse input that would overflow the stack ---*- C++ -*-===//

#ifndef KERF_LIB_TOOL_NESTING_H
#define KERF_LIB_TOOL_NESTING_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::kerf {

/// Prints a located error and fails if `input` nests regions more than 1,000
/// deep in the body of a top-level op, or brackets more than 1,000 deep. MLIR
/// parses, walks and prints by recursion, and crashes at a few times that.
/// Other faults of the input are left to the parser.
LogicalResult checkNesting(llvm::MemoryBufferRef input,
                           const DialectRegistry &registry);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_NESTING_H
