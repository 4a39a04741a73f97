//===- Cost.h - What bufferization allocates and copies ---------*- C++ -*-===//

#ifndef KERF_COST_COST_H
#define KERF_COST_COST_H

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::bufferization {
struct OneShotBufferizationOptions;
} // namespace mlir::bufferization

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

  /// Whether to bufferize with Kerf, to which the limits on chains do not
  /// apply.
  bool usesKerfBufferizer = false;
  /// If null, function boundaries are bufferized, with identity layouts.
  const bufferization::OneShotBufferizationOptions *bufferizationOptions =
      nullptr;
};

/// A number, or a formula where the number depends on something unknown.
struct CostQuantity {
  std::optional<int64_t> number;
  /// The number in decimal, or a formula such as `4 * dim(%arg0, 1)`.
  std::string text;
  /// For bytes, the same with units, such as `1.5 KiB * %arg0`.
  std::string readable = {};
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

/// A part of a buffer. An entry that is not constant is `ShapedType::kDynamic`.
struct CostBox {
  /// Of the whole buffer.
  SmallVector<int64_t, 4> shape;
  SmallVector<int64_t, 4> offsets, sizes, strides;
};

/// One op of the bufferized function that allocates, or only moves data.
struct CostItem {
  /// A copy keeps the order of the elements, and a transpose is any op that
  /// only changes it.
  enum class Kind : uint8_t { Allocation, Copy, Fill, Transpose, Broadcast };

  Kind kind;
  CostSource source;
  /// Over one call of the function.
  CostQuantity bytes;
  CostQuantity executions;
  /// A phrase, such as `the result needs a buffer of its own`.
  std::string reason;
  std::optional<CostConflict> conflict;
  /// What would remove the cost, as a phrase in the imperative.
  std::string remedy = {};
  /// For a copy between ranked buffers, what it reads and what it writes.
  std::optional<CostBox> from = std::nullopt, to = std::nullopt;
};

struct CostTotals {
  CostQuantity allocated, copied, total;
};

/// Bytes, apart from those that are allocated and copied.
struct CostFootprint {
  CostQuantity filled, transposed, broadcast;
  /// Read and written by copies, loads, stores and structured ops.
  CostQuantity traffic;
  /// Live at once, if each buffer lived just from its first use to its last.
  CostQuantity peak;
};

/// An allocation, or a view at a constant offset of an arena.
struct CostBuffer {
  CostSource source;
  Type type;
  /// The most that it has in one execution.
  CostQuantity bytes;
  /// The places of its first use and its last, counted in ops.
  unsigned first = 0, last = 0;
  /// Where it lies, or could lie, if all buffers shared one arena. In these
  /// two, a size that is not known is a guess.
  int64_t offset = 0, extent = 0;
};

/// One call of a function, without the functions that it calls.
struct FunctionCost {
  /// Empty for the ops that are in no function.
  std::string name;
  /// Allocations and copies, largest first; a formula counts as larger than any
  /// number.
  std::vector<CostItem> items;
  CostTotals totals;
  /// Whether `CostOptions::maxSteps` was reached.
  bool estimated = false;

  CostFootprint footprint = {};
  /// Fills, transposes and broadcasts, largest first.
  std::vector<CostItem> moves = {};
  /// In the order of their allocation.
  std::vector<CostBuffer> buffers = {};
  /// A place at which `footprint.peak` is reached.
  unsigned peakPlace = 0;
  /// How many ops the options leave on tensors. No figure includes them.
  unsigned numUnmeasured = 0;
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
  /// The sum over `functions`, but for the peak, which is their largest plus
  /// the globals that are not constant.
  CostFootprint footprint = {};
  /// For a loop that does not bufferize, the conflict in it, if one is found.
  std::optional<CostConflict> failureConflict = std::nullopt;
  /// What would mend the failure, if that is known.
  std::string failureRemedy = {};

  void printText(raw_ostream &os) const;
  /// One object on one line.
  void printJson(raw_ostream &os) const;
};

/// Bufferizes a clone of `module`, and counts the bytes. One-shot bufferization
/// is followed by `canonicalize` and `cse`. A module with no tensor is counted
/// as it is. The context needs the `BufferizableOpInterface` models of the
/// module's dialects, as `registerAllDialects` gives them. If it lacks some,
/// the failure names them.
CostReport computeCost(ModuleOp module, const CostOptions &options = {});

} // namespace mlir::kerf

#endif // KERF_COST_COST_H
