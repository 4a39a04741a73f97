//===- Program.h - Functions, prepared to be run ----------------*- C++ -*-===//

// Values get numbered slots and ops their handlers once, so that a loop looks
// nothing up. Last uses are found too: a tensor that nothing else holds is
// updated in place, which keeps a chain of writes linear.

#ifndef KERF_LIB_INTERPRETER_PROGRAM_H
#define KERF_LIB_INTERPRETER_PROGRAM_H

#include "OpTable.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/DenseSet.h"

#include <vector>

namespace mlir::kerf::interpreter {

using Slots = SmallVector<unsigned, 3>;

struct Instruction {
  Operation *op = nullptr;
  Handler handler = nullptr;
  OnPoison onPoison = OnPoison::Spread;
  Slots operands, results;
  /// Tensors and vectors that nothing after this op uses.
  Slots dying;
  /// Set for an op with a kernel.
  ScalarOp scalar;
  /// Set for a scalar constant.
  RuntimeValue constant;
};

struct PreparedBlock {
  Slots arguments;
  std::vector<Instruction> body;
  /// Has no handler: the op around the block reads it.
  Instruction terminator;
};

/// One function with a body.
class Routine {
public:
  explicit Routine(FunctionOpInterface function);

  unsigned getNumSlots() const { return slots.size(); }
  unsigned getSlot(Value value) const { return slots.at(value); }
  const PreparedBlock &getBlock(Block &block) const {
    return *blocks.at(&block);
  }
  /// Whether the op may take the value away from its slot.
  bool isLastUse(OpOperand &use) const { return lastUses.contains(&use); }

private:
  void prepare(Block &block, SmallVectorImpl<Region *> &pending);
  Instruction prepare(Operation &op, SmallVectorImpl<Region *> &pending);
  Slots assignSlots(ValueRange values);
  Operation *findLastUser(Value value);

  DenseMap<Value, unsigned> slots;
  DenseMap<Block *, std::unique_ptr<PreparedBlock>> blocks;
  DenseSet<OpOperand *> lastUses;
};

/// The routines that runs have reached.
class Program {
public:
  const Routine &getRoutine(FunctionOpInterface function);
  /// The `memref.global` ops beside `function` that a run could write.
  ArrayRef<Operation *> getMutableGlobals(FunctionOpInterface function);

  SymbolTableCollection symbols;

private:
  DenseMap<Operation *, std::unique_ptr<Routine>> routines;
  DenseMap<Block *, std::vector<Operation *>> mutableGlobals;
};

/// The bits of an integer, float or complex attribute.
std::optional<APInt> getConstantBits(Attribute attribute);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_PROGRAM_H
