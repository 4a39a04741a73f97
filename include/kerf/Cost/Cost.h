//===- Cost.h - What bufferization allocates and copies ---------*- C++ -*-===//

#ifndef KERF_COST_COST_H
#define KERF_COST_COST_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::kerf {

/// What to assume where the IR does not say. What is left open stays symbolic.
struct CostOptions {
  /// For each argument of a function, the sizes of a tensor or the one value of
  /// an integer. An entry that is empty or of another rank is not used.
  SmallVector<SmallVector<int64_t, 4>, 0> arguments;
  /// The value of other integer arguments, and of integers read from memory or
  /// made by unknown ops. It does not apply to `i1`.
  std::optional<int64_t> index;
  /// Any other dynamic size that cannot be computed.
  std::optional<int64_t> dynamicSize;
  /// The trips of a loop whose bounds cannot be computed.
  std::optional<int64_t> tripCount;

  /// How many ops to evaluate in one function while following loops whose
  /// iterations differ. After that, the first iteration stands for all.
  int64_t maxSteps = 5'000'000;
  /// Emit a warning if this many writes may share one buffer.
  int64_t warnChain = 150;
  /// Give up if more than this many do.
  int64_t maxChain = 300;
};

/// A number, or a formula where the number depends on something unknown.
struct CostQuantity {
  std::optional<int64_t> number;
  /// The number in decimal, or a formula such as `4 * dim(%arg0, 1)`.
  std::string text;
};

/// An op of the input.
struct CostSource {
  OperationName name;
  Location location;
};

/// Why an operand cannot be updated in place: `write` would overwrite what
/// `read` still needs.
struct CostConflict {
  CostSource write;
  CostSource read;
};

/// One allocation or copy in the bufferized function.
struct CostItem {
  enum class Kind : uint8_t { Allocation, Copy };

  Kind kind;
  CostSource source;
  /// Over one call of the function.
  CostQuantity bytes;
  CostQuantity executions;
  /// A phrase, such as `the result needs a buffer of its own`.
  std::string reason;
  std::optional<CostConflict> conflict;
};

struct CostTotals {
  CostQuantity allocated, copied, total;
};

/// One call of a function, without the functions that it calls.
struct FunctionCost {
  /// Empty for the ops that are in no function.
  std::string name;
  /// Largest first; a formula counts as larger than any number.
  std::vector<CostItem> items;
  CostTotals totals;
  /// Whether `CostOptions::maxSteps` was reached.
  bool estimated = false;
};

/// Why there are no figures.
struct CostFailure {
  enum class Kind : uint8_t { NotBufferizable, ChainTooLong };

  Kind kind;
  CostSource source;
  std::string message;
};

struct CostReport {
  std::optional<CostFailure> failure;
  std::vector<FunctionCost> functions;
  /// The sum over `functions`.
  CostTotals totals;

  void printText(raw_ostream &os) const;
  /// One object on one line.
  void printJson(raw_ostream &os) const;
};

/// Bufferizes a clone of `module` as the plain tail of `bench/traffic.py` does,
/// and counts the bytes. The context needs the `BufferizableOpInterface` models
/// of the module's dialects, as `registerAllDialects` gives them.
CostReport computeCost(ModuleOp module, const CostOptions &options = {});

} // namespace mlir::kerf

#endif // KERF_COST_COST_H
