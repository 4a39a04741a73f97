//===- Pieces.h - Inserts, pads and concats as one list ---------*- C++ -*-===//
//
// Each of these ops lays some of its operands, the *pieces*, over a base: an
// insert over its destination, a pad over its padding, and a concat over
// nothing.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_ANALYSIS_PIECES_H
#define KERF_LIB_ANALYSIS_PIECES_H

#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf {

/// A pad as geometry.
struct Padding {
  /// None if an amount is provably negative: some compilers crop with that, so
  /// no rule touches it.
  static std::optional<Padding> get(tensor::PadOp pad, IndexAnalysis &indices);
  /// The same for the pad that makes `value`, unless it is marked `nofold`.
  static std::optional<Padding> getFoldable(Value value,
                                            IndexAnalysis &indices);

  /// Adds what holds wherever the pad is valid.
  void assumeValid(Facts &facts) const;

  tensor::PadOp op;
  Shape low, high;
  /// Where the source lies in the result.
  Box interior;
  Shape shape;
};

struct Piece {
  Value getData() const { return operand->get(); }

  OpOperand *operand;
  /// Where the data lies in the result.
  Box place;
  /// The dimension of `place` that each of the data's stands for. None if the
  /// data is an element or a vector.
  std::optional<SmallVector<unsigned, 4>> keptDims;
};

/// Lists the pieces of ops, and searches those of a concat in logarithmic time.
class Pieces {
public:
  explicit Pieces(IndexAnalysis &indices) : indices(indices) {}

  /// The pieces of `op`, in order, and in `facts` what holds if it is valid. A
  /// pad that must stay as it is has none, like any other op.
  SmallVector<Piece, 1> getAll(Operation *op, Facts &facts);

  /// The same for the one piece that may hold all of `box`. Where concats each
  /// append to the one before, this may be a piece of an earlier one.
  std::optional<Piece> find(Operation *op, BoxRef box, Facts &facts);

  /// Must be called before `op` is erased, and after a concat gets other
  /// pieces.
  void forget(Operation *op);

private:
  /// Concats of which each is the first operand of the next.
  using Appends = SmallVector<tensor::ConcatOp, 1>;
  struct Layout {
    /// Where each operand starts, and where the last ends.
    SmallVector<SymInt, 3> offsets;
    /// The operands at offsets that are not constant, by a hash of their span.
    DenseMap<size_t, unsigned> bySpan;
    std::shared_ptr<Appends> appends;
    unsigned position = 0;
  };

  Layout &getLayout(tensor::ConcatOp concat);
  Piece getPiece(tensor::ConcatOp concat, unsigned number);
  tensor::ConcatOp skipAppends(tensor::ConcatOp concat, int64_t end);

  IndexAnalysis &indices;
  DenseMap<Operation *, Layout> layouts;
};

/// 0, 1, ..., rank - 1.
inline SmallVector<unsigned, 4> getAllDims(unsigned rank) {
  return llvm::to_vector<4>(llvm::seq(rank));
}

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_PIECES_H
