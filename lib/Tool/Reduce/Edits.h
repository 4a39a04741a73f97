//===- Edits.h - Ways to make a program smaller -----------------*- C++ -*-===//
//
// An edit changes one op, in the variant that its last argument names. It
// returns false if it has changed nothing. The result need not verify.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_TOOL_REDUCE_EDITS_H
#define KERF_LIB_TOOL_REDUCE_EDITS_H

#include "Tool/Reduce/Reducer.h"

namespace mlir::kerf::reduce {

bool dropResult(Specimen &subject, Operation *op, size_t operand);
bool returnOnly(Specimen &subject, Operation *op, size_t result);
/// Returns the operands of an op in place of its result.
bool returnOperands(Specimen &subject, Operation *op, size_t result);
/// Replaces a result by an operand. `pair` numbers both.
bool bypass(Specimen &, Operation *op, size_t pair);
bool replaceByArgument(Specimen &subject, Operation *op, size_t result);
bool replaceByConstant(Specimen &subject, Operation *op, size_t operand);
bool makeStatic(Specimen &, Operation *op, size_t);
/// Removes an op that is there for its effects.
bool dropStatement(Specimen &, Operation *op, size_t);
bool dropAttribute(Specimen &, Operation *op, size_t attribute);

/// Replaces a branch by one side, or a loop by its first iteration.
bool inlineRegion(Specimen &, Operation *op, size_t region);
/// Removes one carried tensor or shared output of a loop.
bool dropCarried(Specimen &, Operation *op, size_t result);
bool inlineCall(Specimen &, Operation *op, size_t);

/// Removes ops of one block, given last first, and keeps the rest alive.
void cutOut(Specimen &subject, ArrayRef<Operation *> ops);

} // namespace mlir::kerf::reduce

#endif // KERF_LIB_TOOL_REDUCE_EDITS_H
