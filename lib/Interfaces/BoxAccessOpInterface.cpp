//===- BoxAccessOpInterface.cpp - The boxes of upstream's ops -------------===//

#include "kerf/Interfaces/BoxAccessOpInterface.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

#include "kerf/Interfaces/BoxAccessOpInterface.cpp.inc"

using Ranges = SmallVector<Range>;

static Ranges getPoint(Operation *op, ValueRange position) {
  OpFoldResult one = Builder(op).getIndexAttr(1);
  return llvm::map_to_vector(
      position, [&](Value index) { return Range{index, one, one}; });
}

static SmallVector<Value> getPosition(OpBuilder &builder, Location loc,
                                      ArrayRef<Range> box) {
  return llvm::map_to_vector(box, [&](Range range) {
    return getValueOrCreateConstantIndexOp(builder, loc, range.offset);
  });
}

/// The dimensions of a box of `sizes` along which a vector of `shape` runs.
/// Trailing ones are preferred, as they give the default permutation map.
static std::optional<SmallVector<unsigned>>
findLaneDims(ArrayRef<int64_t> sizes, ArrayRef<int64_t> shape) {
  SmallVector<unsigned> dims(shape.size());
  for (unsigned dim = sizes.size(); dim-- > 0;) {
    if (!shape.empty() && sizes[dim] == shape.back()) {
      shape = shape.drop_back();
      dims[shape.size()] = dim;
    } else if (sizes[dim] != 1) {
      return std::nullopt;
    }
  }
  return shape.empty() ? std::optional(dims) : std::nullopt;
}

namespace {
/// Upstream's writes all take their data first, and then their tensor.
template <typename Self, typename OpTy, bool Writes>
struct UpstreamModel : BoxAccessOpInterface::ExternalModel<Self, OpTy> {
  OpOperand &getAccessedTensor(Operation *op) const {
    return op->getOpOperand(Writes ? 1 : 0);
  }
  OpOperand *getWrittenData(Operation *op) const {
    return Writes ? &op->getOpOperand(0) : nullptr;
  }
};

template <typename OpTy, bool Writes>
struct SliceModel : UpstreamModel<SliceModel<OpTy, Writes>, OpTy, Writes> {
  FailureOr<Ranges> getAccessedBox(Operation *op) const {
    auto slice = cast<OpTy>(op);
    Ranges box;
    for (auto [offset, size, stride] :
         llvm::zip_equal(slice.getMixedOffsets(), slice.getMixedSizes(),
                         slice.getMixedStrides()))
      box.push_back({offset, size, stride});
    return box;
  }
  bool canAccess(Operation *, RankedTensorType, ArrayRef<int64_t>,
                 ArrayRef<int64_t>, ArrayRef<int64_t>) const {
    return true;
  }
  void setAccess(Operation *op, OpBuilder &, Value tensor,
                 ArrayRef<Range> box) const {
    auto slice = cast<OpTy>(op);
    auto set = [&](OpFoldResult Range::*field, MutableOperandRange operands) {
      SmallVector<int64_t> statics;
      SmallVector<Value> dynamics;
      for (const Range &range : box)
        dispatchIndexOpFoldResult(range.*field, dynamics, statics);
      operands.assign(dynamics);
      return statics;
    };
    this->getAccessedTensor(op).set(tensor);
    slice.setStaticOffsets(set(&Range::offset, slice.getOffsetsMutable()));
    slice.setStaticSizes(set(&Range::size, slice.getSizesMutable()));
    slice.setStaticStrides(set(&Range::stride, slice.getStridesMutable()));
  }
};

template <typename OpTy, bool Writes>
struct ElementModel : UpstreamModel<ElementModel<OpTy, Writes>, OpTy, Writes> {
  FailureOr<Ranges> getAccessedBox(Operation *op) const {
    return getPoint(op, cast<OpTy>(op).getIndices());
  }
  bool canAccess(Operation *, RankedTensorType, ArrayRef<int64_t>,
                 ArrayRef<int64_t>, ArrayRef<int64_t>) const {
    return true;
  }
  void setAccess(Operation *op, OpBuilder &builder, Value tensor,
                 ArrayRef<Range> box) const {
    this->getAccessedTensor(op).set(tensor);
    cast<OpTy>(op).getIndicesMutable().assign(
        getPosition(builder, op->getLoc(), box));
  }
};

template <typename OpTy, bool Writes>
struct TransferModel
    : UpstreamModel<TransferModel<OpTy, Writes>, OpTy, Writes> {
  FailureOr<Ranges> getAccessedBox(Operation *op) const {
    auto transfer = cast<OpTy>(op);
    auto type = dyn_cast<RankedTensorType>(transfer.getShapedType());
    VectorType vector = transfer.getVectorType();
    if (!type || transfer.getMask() || vector.isScalable() ||
        isa_and_present<vector::MaskOp>(op->getParentOp()) ||
        type.getElementType() != vector.getElementType() ||
        !transfer.getPermutationMap().isMinorIdentity())
      return failure();
    Ranges box = getPoint(op, transfer.getIndices());
    for (auto [range, size] :
         llvm::zip(llvm::reverse(box), llvm::reverse(vector.getShape())))
      range.size = Builder(op).getIndexAttr(size);
    return box;
  }
  bool mayOverrun(Operation *op, unsigned dim) const {
    auto transfer = cast<OpTy>(op);
    unsigned firstLane = transfer.getLeadingShapedRank();
    return dim >= firstLane && !transfer.isDimInBounds(dim - firstLane);
  }
  bool canAccess(Operation *op, RankedTensorType, ArrayRef<int64_t>,
                 ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) const {
    return findLaneDims(sizes, cast<OpTy>(op).getVectorType().getShape()) &&
           llvm::all_of_zip(sizes, strides, [](int64_t size, int64_t stride) {
             return size == 1 || stride == 1;
           });
  }
  void setAccess(Operation *op, OpBuilder &builder, Value tensor,
                 ArrayRef<Range> box) const {
    auto transfer = cast<OpTy>(op);
    auto sizes = llvm::map_to_vector(
        box, [](Range range) { return *getConstantIntValue(range.size); });
    auto dims = *findLaneDims(sizes, transfer.getVectorType().getShape());
    this->getAccessedTensor(op).set(tensor);
    transfer.setPermutationMap(AffineMap::getMultiDimMapWithTargets(
        box.size(), dims, op->getContext()));
    transfer.setInBoundsAttr(
        builder.getBoolArrayAttr(SmallVector<bool>(dims.size(), true)));
    transfer.getIndicesMutable().assign(
        getPosition(builder, op->getLoc(), box));
  }
};
} // namespace

template <template <typename, bool> typename Model, typename OpTy, bool Writes>
static BoxAccessOpInterface::Concept *getModel(Operation *op) {
  if (!isa<OpTy>(op))
    return nullptr;
  static Model<OpTy, Writes> model;
  return &model;
}

// Attached models would need a call that hosts of the passes do not make.
BoxAccessOpInterface::Concept *
BoxAccessOpInterface::getInterfaceFor(Operation *op) {
  Concept *model = nullptr;
  auto is = [&](Concept *found) { return model = found; };
  if (is(getModel<SliceModel, tensor::ExtractSliceOp, false>(op)) ||
      is(getModel<SliceModel, tensor::InsertSliceOp, true>(op)) ||
      is(getModel<SliceModel, tensor::ParallelInsertSliceOp, true>(op)) ||
      is(getModel<ElementModel, tensor::ExtractOp, false>(op)) ||
      is(getModel<ElementModel, tensor::InsertOp, true>(op)) ||
      is(getModel<TransferModel, vector::TransferReadOp, false>(op)) ||
      is(getModel<TransferModel, vector::TransferWriteOp, true>(op)))
    return model;
  return OpInterface::getInterfaceFor(op);
}
