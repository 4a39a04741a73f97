//===- SliceOp.h - One view of the three slice ops --------------*- C++ -*-===//

#ifndef KERF_ANALYSIS_SLICEOP_H
#define KERF_ANALYSIS_SLICEOP_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::kerf {

/// The offsets, sizes and strides of a slice, one of each for every dimension
/// of the tensor that is sliced.
struct SliceOperands {
  SmallVector<OpFoldResult, 4> offsets, sizes, strides;
};

/// A `tensor.extract_slice`, `insert_slice` or `parallel_insert_slice`. Each
/// relates a *whole* tensor to a *part* of it, which may lack unit dimensions.
class SliceOp {
public:
  enum class Kind : uint8_t { Extract, Insert, ParallelInsert };

  /// Returns a null SliceOp unless `op`, which may be null, is one of the
  /// three.
  static SliceOp get(Operation *op);

  explicit operator bool() const { return op; }
  Operation *operator->() const { return op; }
  Operation *getOperation() const { return op; }
  Kind getKind() const { return kind; }
  bool isExtract() const { return kind == Kind::Extract; }
  bool isParallel() const { return kind == Kind::ParallelInsert; }

  /// The source of an extract, or the destination of an insert.
  OpOperand &getWholeOperand() const {
    return op->getOpOperand(isExtract() ? 0 : 1);
  }
  Value getWhole() const { return getWholeOperand().get(); }
  /// The result of an extract, or the source of an insert.
  Value getPart() const {
    return isExtract() ? op->getResult(0) : op->getOperand(0);
  }
  RankedTensorType getWholeType() const {
    return cast<RankedTensorType>(getWhole().getType());
  }
  RankedTensorType getPartType() const {
    return cast<RankedTensorType>(getPart().getType());
  }

  /// The entries as written, with ShapedType::kDynamic for each operand.
  ArrayRef<int64_t> getStaticOffsets() const;
  ArrayRef<int64_t> getStaticSizes() const;
  ArrayRef<int64_t> getStaticStrides() const;
  /// The operands that fill in the dynamic offsets, sizes and strides, in turn.
  OperandRange getIndexOperands() const {
    return op->getOperands().drop_front(isExtract() ? 1 : 2);
  }
  SliceOperands getSliceOperands() const;
  /// Changes the op in place. The caller tells its rewriter.
  void setSliceOperands(const SliceOperands &operands) const;

  /// For each dimension of the part, the dimension of the whole that it stands
  /// for. Which of several neighbouring unit dimensions is kept changes no
  /// value; this picks the first.
  SmallVector<unsigned, 4> getKeptDims() const;

  /// The op before which to create ops that this one uses. Only inserts may
  /// stand beside a parallel insert, so for that it is the parent.
  Operation *getInsertionAnchor() const {
    return isParallel() ? op->getParentOp() : op;
  }

private:
  Operation *op = nullptr;
  Kind kind = Kind::Extract;
};

/// The positions in `sizes` of the entries of `shape`, if `shape` is `sizes`
/// without some entries that are 1.
std::optional<SmallVector<unsigned, 4>> matchKeptDims(ArrayRef<int64_t> sizes,
                                                      ArrayRef<int64_t> shape);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_SLICEOP_H
