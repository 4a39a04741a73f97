//===- OpTable.h - The ops that the interpreter knows -----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPTABLE_H
#define KERF_LIB_INTERPRETER_OPTABLE_H

#include "Scalars.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::kerf::interpreter {

class Frame;
struct Instruction;

/// Runs an op: sets all of its results, or stops the run.
using Handler = void (*)(const Instruction &, Frame &);

/// Who deals with an op's poison operands.
enum class OnPoison {
  /// The frame spreads it to the results, and the handler sees only poison
  /// elements inside tensors and vectors.
  Spread,
  /// The op is an access. The frame rules on invalid views and on positions,
  /// and the handler takes any other poison scalar as an element.
  Access,
  /// The handler does.
  Run,
};

struct OpSemantics {
  Handler handler = nullptr;
  OnPoison onPoison = OnPoison::Spread;
  Kernel kernel = nullptr;
  Division division = Division::None;
};

class OpTable {
public:
  static const OpTable &get();

  /// Has a null handler if the op is unknown.
  OpSemantics lookup(Operation *op) const;

  template <typename Op>
  Kernel getKernel() const {
    return entries.lookup(TypeID::get<Op>()).kernel;
  }

  /// Adds a function `void run(SomeOp, Frame &)`.
  template <auto run>
  void add(OnPoison onPoison = OnPoison::Spread);

  /// Adds a handler that reads operands by slot, for ops in inner loops.
  template <typename Op>
  void add(Handler handler, OnPoison onPoison = OnPoison::Spread) {
    entries[TypeID::get<Op>()] = {handler, onPoison};
  }

  /// Adds ops that apply `kernel` to scalars, or to each element.
  template <typename... Ops>
  void addScalar(Kernel kernel, Division division = Division::None) {
    for (TypeID id : {TypeID::get<Ops>()...})
      entries[id] = {nullptr, OnPoison::Run, kernel, division};
  }

private:
  DenseMap<TypeID, OpSemantics> entries;
};

// One for each file of ops.
void addAffineOps(OpTable &table);
void addAllocationOps(OpTable &table);
void addBufferizationOps(OpTable &table);
void addComplexOps(OpTable &table);
void addControlFlowOps(OpTable &table);
void addEffectOps(OpTable &table);
void addFloatOps(OpTable &table);
void addForallOps(OpTable &table);
void addGatherOps(OpTable &table);
void addIntegerOps(OpTable &table);
void addLinalgOps(OpTable &table);
void addLoadAndStoreOps(OpTable &table);
void addLoopOps(OpTable &table);
void addMathOps(OpTable &table);
void addPackOps(OpTable &table);
void addSliceOps(OpTable &table);
void addSoftmaxOps(OpTable &table);
void addTensorOps(OpTable &table);
void addTransferOps(OpTable &table);
void addValueOps(OpTable &table);
void addVectorGatherOps(OpTable &table);
void addVectorOps(OpTable &table);
void addVectorReductionOps(OpTable &table);
void addViewOps(OpTable &table);

/// The handlers that serve many ops.
void runConstant(const Instruction &instruction, Frame &frame);
void runOnScalars(const Instruction &instruction, Frame &frame);
void runOnElements(const Instruction &instruction, Frame &frame);
void runStructured(const Instruction &instruction, Frame &frame);

/// Whether an operand of an access says where it goes, and not what it holds.
bool isPosition(OpOperand &use);

Operation *getOp(const Instruction &instruction);

template <auto run>
void OpTable::add(OnPoison onPoison) {
  using Op = typename llvm::function_traits<decltype(run)>::template arg_t<0>;
  add<Op>([](const Instruction &instruction,
             Frame &frame) { run(cast<Op>(getOp(instruction)), frame); },
          onPoison);
}

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPTABLE_H
