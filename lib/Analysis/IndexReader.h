//===- IndexReader.h - The state behind IndexAnalysis -----------*- C++ -*-===//

#ifndef KERF_LIB_ANALYSIS_INDEXREADER_H
#define KERF_LIB_ANALYSIS_INDEXREADER_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "llvm/ADT/DenseSet.h"

#include <map>

namespace mlir::kerf {

/// Casts `op`, but does not abort if its host has not registered a model that
/// its dialect promises.
template <typename Interface>
Interface askOp(Operation *op) {
  return op->getName().hasInterface<Interface>() ? cast<Interface>(op)
                                                 : Interface();
}

/// Whether `op` is of the `arith` or the `index` dialect.
bool isArithmetic(Operation *op);
/// Whether `op` is a sum or product of indices, which does not wrap.
bool isExactOnIndices(Operation *op);
/// Zero for anything but an integer of up to 64 bits.
unsigned getIntegerWidth(Value value);

/// The `read` methods recurse through `lookUp`, which bounds the depth: past
/// it, the value reached is set aside and read first, and the reading that was
/// cut short starts again. So a chain of any length needs little stack.
class IndexAnalysis::Reader {
public:
  /// An integer value, with dimension kScalar, or a size of a tensor.
  using Key = std::pair<Value, unsigned>;
  static constexpr unsigned kScalar = ~0U - 2;

  /// Reads `key` to the end.
  SymInt resolve(Key key);
  /// `key` is the value that has `form`, if one does.
  SymInt abbreviate(SymInt form, Key key = {});
  void forget(Value value);

  Extras extras;
  SymContext context;
  /// By the id of the symbol.
  DenseMap<unsigned, Key> origins;

private:
  SymInt lookUp(Key key);
  SymInt valueOf(Value value) { return lookUp({value, kScalar}); }
  SymInt valueOf(OpFoldResult value);
  SymInt dimOf(Value tensor, unsigned dim) { return lookUp({tensor, dim}); }
  void remember(Key key, SymInt form);
  SymInt createSymbol(Key key, SymInt lower = SymInt::unknown(),
                      SymInt upper = SymInt::unknown());

  // These give the unknown value for what should become a symbol.
  SymInt readValue(Value value);
  SymInt readArith(Operation *op);
  SymInt readAffine(OpResult result);
  SymInt readOpaque(Operation *op);
  SymInt readInductionVariable(BlockArgument variable);
  SymInt readDim(Value tensor, unsigned dim);
  SymInt readTensorOpDim(Operation *op, unsigned dim);
  SymInt readConcatDim(ValueRange inputs, unsigned dim, bool isSum);
  SymInt readMemRefOpDim(Operation *op, unsigned dim);
  SymInt readWrapping(Operation *op);
  SymInt readCarriedDim(BlockArgument carried, unsigned dim, Value init,
                        Value yielded);

  // These ask upstream's interfaces about an op that the others do not know.
  bool mayAsk(Operation *op) const;
  SymInt readForeignDim(OpResult result, unsigned dim);
  SymInt readReifiedDim(OpResult result, unsigned dim);
  SymInt readForeignBounds(Key key);

  DenseMap<Key, SymInt> forms;
  /// The symbols made for pure ops, by what the op does and to what.
  std::map<SmallVector<uintptr_t, 7>, SymInt> opaqueResults;

  /// Set while ops are read that are no part of the program, and so can be the
  /// origin of no symbol.
  bool isReadingScratch = false;

  unsigned depth = 0;
  /// Set while a reading that went too deep unwinds.
  std::optional<Key> setAside;
  /// What that reading would have asked for next. It is read before the new
  /// start, or an op would start again for each of its operands.
  SmallVector<Key> neededNext;
  /// Abbreviations with a lower id have been seen before.
  unsigned nextAbbreviation = 0;

  /// The forms found while a guess about a carried size is tried.
  SmallVector<Key> trail;
  unsigned numOpenGuesses = 0;
  DenseSet<Key> wrongGuesses;
};

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_INDEXREADER_H
