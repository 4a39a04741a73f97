//===- Conflicts.cpp - What one-shot analysis finds, and what it costs ----===//

#include "Conflicts.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SetVector.h"

#include <map>

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

namespace {
struct Conflict {
  OpOperand *write = nullptr;
  OpOperand *read = nullptr;
  bool claimed = false;
};
} // namespace

/// The analysis marks ops with attributes such as `C_7[CONFL-WRITE: 1]`,
/// `C_7[READ: 0]` and `W_2[NOT-WRITABLE: bbArg 0]`. Records the first two, and
/// returns whether `name` is any such mark.
static bool readMark(StringRef name, Operation *op,
                     std::map<uint64_t, Conflict> &conflicts) {
  uint64_t id = 0;
  if (!(name.consume_front("C_") || name.consume_front("W_")) ||
      name.consumeInteger(10, id) || !name.consume_front("[") ||
      !name.consume_back("]"))
    return false;
  auto [role, position] = name.split(": ");
  unsigned number = 0;
  if (position.getAsInteger(10, number) || number >= op->getNumOperands())
    return true;
  if (role == "CONFL-WRITE")
    conflicts[id].write = &op->getOpOperand(number);
  else if (role == "READ")
    conflicts[id].read = &op->getOpOperand(number);
  return true;
}

/// Whether `access` goes to the buffer that `operand` was given.
static bool usesNewBuffer(OpOperand &access, OpOperand &operand,
                          const OneShotAnalysisState &state) {
  return llvm::any_of(
      state.getAliasingValues(operand), [&](AliasingValue alias) {
        return state.areAliasingBufferizedValues(alias.value, access.get());
      });
}

/// The analysis may blame a view, for a read that is made through it.
static Operation *findReader(OpOperand &read,
                             const OneShotAnalysisState &state) {
  SetVector<OpOperand *> uses;
  uses.insert(&read);
  for (size_t i = 0; i < uses.size(); ++i) {
    if (state.bufferizesToMemoryRead(*uses[i]))
      return uses[i]->getOwner();
    if (!state.bufferizesToMemoryWrite(*uses[i]))
      for (AliasingValue alias : state.getAliasingValues(*uses[i]))
        uses.insert_range(llvm::make_pointer_range(alias.value.getUses()));
  }
  return read.getOwner();
}

SmallVector<OutOfPlaceUse>
cost::takeOutOfPlaceUses(ModuleOp module, const OneShotAnalysisState &state) {
  std::map<uint64_t, Conflict> conflicts;
  SmallVector<OutOfPlaceUse> uses;
  module.walk([&](Operation *op) {
    for (NamedAttribute attr : llvm::to_vector(op->getDiscardableAttrs()))
      if (readMark(attr.getName(), op, conflicts))
        op->removeDiscardableAttr(attr.getName());
    if (!state.getOptions().dynCastBufferizableOp(op))
      return;
    for (OpOperand &operand : op->getOpOperands())
      if (isa<TensorType>(operand.get().getType()) && !state.isInPlace(operand))
        uses.push_back({&operand});
  });

  // Each conflict put one operand out of place, but its marks do not say which.
  // Pair them up, the surest matches first.
  auto pairUp = [&](function_ref<bool(Conflict &, OpOperand &)> matches) {
    for (OutOfPlaceUse &use : uses)
      for (Conflict &conflict : llvm::make_second_range(conflicts)) {
        if (use.write || conflict.claimed || !conflict.write ||
            !conflict.read || !matches(conflict, *use.operand))
          continue;
        conflict.claimed = true;
        use.write = conflict.write->getOwner();
        use.read = findReader(*conflict.read, state);
      }
  };
  pairUp([](Conflict &conflict, OpOperand &operand) {
    return conflict.write == &operand;
  });
  pairUp([&](Conflict &conflict, OpOperand &operand) {
    return usesNewBuffer(*conflict.write, operand, state);
  });
  pairUp([&](Conflict &conflict, OpOperand &operand) {
    return conflict.read == &operand ||
           usesNewBuffer(*conflict.read, operand, state);
  });
  return uses;
}

const OutOfPlaceUse *cost::findCauseOfYield(Operation *yield,
                                            ArrayRef<OutOfPlaceUse> uses,
                                            const OneShotAnalysisState &state) {
  Block *body = yield->getBlock();
  auto iterArgs = body->getArguments().take_back(yield->getNumOperands());
  SetVector<OpOperand *> chain;
  for (auto [yielded, iterArg] : llvm::zip(
           llvm::reverse(yield->getOpOperands()), llvm::reverse(iterArgs)))
    if (isa<TensorType>(iterArg.getType()) &&
        isa<TensorType>(yielded.get().getType()) &&
        !state.areEquivalentBufferizedValues(yielded.get(), iterArg)) {
      // The error is about the first such operand.
      chain.clear();
      chain.insert(&yielded);
    }
  for (size_t i = 0; i < chain.size(); ++i) {
    for (const OutOfPlaceUse &use : uses)
      if (use.operand == chain[i] && use.write)
        return &use;
    Value value = chain[i]->get();
    if (isa<OpResult>(value) &&
        body->findAncestorOpInBlock(*value.getDefiningOp()))
      for (AliasingOpOperand alias : state.getAliasingOpOperands(value))
        chain.insert(alias.opOperand);
  }
  return nullptr;
}

Chain cost::findLongestChain(ModuleOp module, bool joinsAtStart) {
  BufferizationOptions options;
  AnalysisState state(options);
  llvm::EquivalenceClasses<const void *> buffers;
  SmallVector<Value> writes;
  module.walk([&](BufferizableOpInterface op) {
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isa<TensorType>(operand.get().getType()) ||
          !options.isOpAllowed(op) || op->hasTrait<OpTrait::IsTerminator>() ||
          isa<CallOpInterface>(*op))
        continue;
      for (AliasingValue alias : op.getAliasingValues(operand, state)) {
        bool isStart = isa_and_present<tensor::EmptyOp, linalg::FillOp>(
            operand.get().getDefiningOp());
        buffers.unionSets(
            (isStart && !joinsAtStart ? alias.value : operand.get())
                .getAsOpaquePointer(),
            alias.value.getAsOpaquePointer());
        if (op.bufferizesToMemoryWrite(operand, state))
          writes.push_back(alias.value);
      }
    }
  });
  Chain longest;
  DenseMap<const void *, int64_t> lengths;
  for (Value written : writes) {
    int64_t length =
        ++lengths[buffers.getLeaderValue(written.getAsOpaquePointer())];
    if (length > longest.length && written.getDefiningOp())
      longest = {length, written.getDefiningOp()};
  }
  return longest;
}
