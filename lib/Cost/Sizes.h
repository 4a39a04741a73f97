//===- Sizes.h - The integers and buffer sizes of a function ----*- C++ -*-===//

#ifndef KERF_LIB_COST_SIZES_H
#define KERF_LIB_COST_SIZES_H

#include "Amount.h"
#include "mlir/IR/AffineMap.h"

namespace mlir::kerf::cost {

/// The sizes of a shaped value, or the one value of an integer.
using Extents = SmallVector<Amount, 2>;

/// The line that `location` points to, if any.
FileLineColLoc findSourceLine(Location location);

/// Evaluates the index arithmetic of bufferized IR, as far as it can.
class Sizes {
public:
  Sizes(const CostOptions &options, Unknowns &unknowns)
      : options(options), unknowns(unknowns) {}

  /// Whether `type` is that of an integer, or of a buffer that its type does
  /// not size.
  static bool isTracked(Type type);

  void bindArguments(Block &entry);
  void bind(Value value, Extents extents);
  /// Makes `value` unknown; see `Unknown::varies`.
  void forget(Value value, LoopMask varies);
  /// Binds the results of an op that has no regions.
  void evaluate(Operation *op);

  Extents get(Value value);
  Amount getInteger(OpFoldResult integer);
  /// The least result of `map`, or the greatest.
  Amount getBound(AffineMap map, ValueRange operands, bool least);
  Amount getBytes(Value buffer);
  static Amount getStaticBytes(MemRefType type);
  static int64_t getElementBytes(Type type);
  /// `amount` as one factor, which is not multiplied out.
  Amount enclose(const Amount &amount);
  Amount ceilDivide(const Amount &left, const Amount &right);
  /// A new unknown for `op`, named as in `trips@12`.
  Amount nameAfter(StringRef what, Operation *op, LoopMask varies);

private:
  Extents makeUnknown(Value value, LoopMask varies);
  std::optional<Extents> computeResult(Operation *op);
  std::optional<Extents> computeShape(Operation *op);
  bool fold(Operation *op);
  Amount apply(AffineExpr expr, ValueRange dims, ValueRange symbols);
  /// An unknown named as in `min(4, %arg0)`.
  Amount nameCall(StringRef function, ArrayRef<Amount> operands);

  const CostOptions &options;
  Unknowns &unknowns;
  DenseMap<Value, Extents> values;
};

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_SIZES_H
