//===- Effects.h - What an op does to a tensor's buffer ---------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERS_EFFECTS_H
#define KERF_LIB_BUFFERS_EFFECTS_H

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::kerf {

/// What an op does to the buffer of an operand if no copy is made.
struct OperandEffect {
  /// Whether the old elements matter. Without this, a write covers them all.
  bool reads = false;
  bool writes = false;
};

/// What a caller needs to know of a function.
struct CallSummary {
  struct Result {
    /// The arguments that it may overlap.
    SmallVector<unsigned, 1> arguments;
    /// Numbers for the other buffers that it may be, which results may share.
    SmallVector<unsigned, 1> buffers;
    /// Whether it is sure to be its one argument.
    bool isArgument = false;
    bool isWritable = true;
    MemRefType type;
  };

  SmallVector<OperandEffect> arguments;
  SmallVector<Result> results;
};

/// Answers from `BufferizableOpInterface`, except where its models need
/// one-shot analysis or say too little.
class Effects {
public:
  explicit Effects(const bufferization::BufferizationOptions &options)
      : state(options) {}

  const bufferization::AnalysisState &getState() const { return state; }
  const bufferization::BufferizationOptions &getOptions() const {
    return state.getOptions();
  }

  /// Whether `op` will be converted. Any other op only reads its operands.
  bool isKnown(Operation *op) const;
  /// Whether `op` gives another name to elements of its first operand.
  bool isView(Operation *op) const;

  OperandEffect get(OpOperand &operand);
  /// Whether the op reads each element of `read` only just before it writes the
  /// element of `written` at the same position.
  bool isElementwise(OpOperand &read, OpOperand &written) const;

  func::FuncOp getCallee(func::CallOp call);
  /// What was set for `function`, or else the worst that its signature allows.
  const CallSummary &getSummary(func::FuncOp function);
  /// Settles on the latter.
  void assumeSummary(func::FuncOp function) { getSummary(function); }
  /// Whether a call relied on that. The function must then return only its
  /// arguments and buffers that may be written.
  bool isSummaryAssumed(func::FuncOp function) const {
    return summaries.contains(function);
  }
  void setSummary(func::FuncOp function, CallSummary summary) {
    summaries[function] = std::make_unique<CallSummary>(std::move(summary));
  }

private:
  bufferization::AnalysisState state;
  SymbolTableCollection symbols;
  DenseMap<Operation *, std::unique_ptr<CallSummary>> summaries;
};

/// What the attributes of an argument allow its function to do.
OperandEffect getDeclaredEffect(func::FuncOp function, unsigned argument);

/// The ops that use `buffer` or a view of it. None if it may get further, or
/// there are many.
std::optional<SmallVector<Operation *>> getBufferUsers(Value buffer);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_EFFECTS_H
