//===- Entry.h - Prepare LLVM IR to be called with words --------*- C++ -*-===//

#ifndef KERF_LIB_EXECUTE_ENTRY_H
#define KERF_LIB_EXECUTE_ENTRY_H

#include "llvm/IR/Function.h"

namespace mlir::kerf::execute {

inline constexpr llvm::StringLiteral kEntryFunction = "kerf.entry";

/// Defines `void kEntryFunction(const uint64_t *arguments, uint64_t *results)`
/// to do what `function` does, and may erase that. Each scalar in a struct,
/// array or vector has a word of its own.
void defineEntry(llvm::Function &function);

/// Gives `declaration` a body that records an event. False if it takes more
/// than scalars, or returns something.
bool defineAsEvent(llvm::Function &declaration);

/// Replaces structs and arrays by their members where it can. Fast instruction
/// selection gives up on a block that builds one, as each memref does.
void splitAggregates(llvm::Function &function);

} // namespace mlir::kerf::execute

#endif // KERF_LIB_EXECUTE_ENTRY_H
