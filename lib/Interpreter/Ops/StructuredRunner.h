//===- StructuredRunner.h - One run of a structured op ----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_STRUCTUREDRUNNER_H
#define KERF_LIB_INTERPRETER_OPS_STRUCTUREDRUNNER_H

#include "Accessor.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::kerf::interpreter {

/// One operand, as the body sees it.
struct Access {
  RuntimeValue value;
  /// Set for a memref.
  std::optional<Accessor> memory;
  AffineMap map;
  /// The cell for each position of the loops, if `isLinear`; else for each
  /// position of the operand.
  Layout layout;
  bool isLinear = true;
  /// The argument of the body, if that uses it.
  std::optional<unsigned> slot;
  Type elementType;
  bool holdsVectors = false;
  /// Whether the body sees the value itself, as it does a scalar operand.
  bool isWhole = false;
  /// The cell of the current iteration.
  int64_t cell = 0;
  /// For an output on which iterations may race: the thread that wrote each
  /// cell.
  std::vector<int64_t> owners;
};

class StructuredRunner {
public:
  StructuredRunner(linalg::LinalgOp op, Frame &frame);
  void run();

private:
  /// Whether `expr` is a sum of multiples of dimensions and a constant.
  static bool isLinear(AffineExpr expr);
  bool findLoopSizes();
  bool planAccess(Access &access, const Layout &cells);
  bool checkPosition(const Access &access, ArrayRef<int64_t> loops);
  void loadArgument(Access &access, ArrayRef<int64_t> loops);
  bool runIteration(ArrayRef<int64_t> loops);
  bool runAsMultiplyAdd();
  bool canDefer();
  /// False if the op is still to be run.
  bool runOnDemand();
  void runIterations();
  void runInOrder();
  void runOnTensors();
  void runOnMemory();
  bool mayRaceInMemory(ArrayRef<Access> outputs);
  Shape getThreadSizes();
  bool repeatsElements(const Access &output);
  void planRaces(MutableArrayRef<Access> outputs);
  bool races(Access &output, const RuntimeValue &value,
             ArrayRef<int64_t> loops);

  linalg::LinalgOp op;
  Frame &frame;
  const PreparedBlock &body;
  SmallVector<Access, 4> accesses;
  Shape sizes, threadSizes;
  /// Numbers the positions of the parallel loops.
  Layout threads;
  /// Whether an access is invalid, which has dealt with the results.
  bool isOutOfRange = false;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_STRUCTUREDRUNNER_H
