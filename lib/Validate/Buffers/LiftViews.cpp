//===- LiftViews.cpp - Ops that name a part of a buffer -------------------===//
//
// A view maps positions, whatever the strides are. Strides only decide whether
// a cast or a collapse is valid, which the types must show.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Lifter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::kerf::validate {

namespace {
class ViewLifter {
public:
  ViewLifter(Lifter &lifter, Operation *op) : lifter(lifter), op(op) {}

  void lift(memref::SubViewOp subview);
  void lift(memref::CastOp cast);
  void lift(memref::ExpandShapeOp expand);
  void lift(memref::CollapseShapeOp collapse);
  void lift(memref::ReshapeOp reshape);
  void lift(memref::TransposeOp transpose);
  void lift(memref::ExtractStridedMetadataOp metadata);
  void lift(memref::DimOp dim);
  void lift(memref::RankOp rank);

private:
  const BufferView *getSource() { return lifter.getView(op->getOperand(0)); }
  MemRefType getType() { return cast<MemRefType>(op->getResult(0).getType()); }
  void append(ArrayRef<OpFoldResult> indices) {
    for (OpFoldResult index : indices)
      operands.push_back(lifter.getIndex(index));
  }
  void give(BufferView::Kind kind, ArrayRef<int64_t> shape,
            Attribute attribute = {}) {
    lifter.setView(op->getResult(0), lifter.views.get(kind, getSource(), shape,
                                                      operands, attribute));
  }

  Lifter &lifter;
  Operation *op;
  SmallVector<OpFoldResult> operands;
};
} // namespace

void ViewLifter::lift(memref::SubViewOp subview) {
  append(subview.getMixedOffsets());
  append(subview.getMixedSizes());
  append(subview.getMixedStrides());
  ArrayRef<int64_t> rest = getType().getShape();
  SmallVector<int64_t> shape;
  for (auto [axis, written] : llvm::enumerate(subview.getStaticSizes())) {
    // Which of several neighbouring unit axes is dropped changes no element.
    if (rest.empty() || (written == 1 && rest.front() != 1))
      continue;
    rest = rest.drop_front();
    auto size = dyn_cast<Attribute>(operands[operands.size() / 3 + axis]);
    shape.push_back(size ? cast<IntegerAttr>(size).getInt()
                         : ShapedType::kDynamic);
  }
  give(BufferView::Kind::Slice, shape);
}

/// Whether each memref of type `from` that has the sizes of `to` has its
/// layout.
static bool impliesLayout(MemRefType from, MemRefType to) {
  if (from.getLayout().isIdentity()) {
    if (to.getLayout().isIdentity())
      return true;
    SmallVector<int64_t> shape(from.getShape());
    for (auto [size, other] : llvm::zip_equal(shape, to.getShape()))
      size = ShapedType::isDynamic(size) ? other : size;
    from = MemRefType::get(shape, from.getElementType());
  }
  auto [strides, offset] = from.getStridesAndOffset();
  auto [claimed, claimedOffset] = to.getStridesAndOffset();
  if (ShapedType::isStatic(claimedOffset) && claimedOffset != offset)
    return false;
  for (auto [stride, claim] : llvm::zip_equal(strides, claimed))
    if (ShapedType::isStatic(claim) ? claim != stride
                                    : to.getLayout().isIdentity())
      return false;
  return true;
}

/// The types that `memref` is known to have, through the casts that made it.
static SmallVector<MemRefType> getKnownTypes(Value memref) {
  SmallVector<MemRefType> types = {cast<MemRefType>(memref.getType())};
  while (auto cast = memref.getDefiningOp<memref::CastOp>()) {
    memref = cast.getSource();
    types.push_back(llvm::cast<MemRefType>(memref.getType()));
  }
  return types;
}

void ViewLifter::lift(memref::CastOp cast) {
  // An original may be taken for valid where it is not.
  if (lifter.role == Role::Rewritten &&
      llvm::none_of(getKnownTypes(cast.getSource()), [&](MemRefType type) {
        return impliesLayout(type, getType());
      }))
    return lifter.refuse("claims a layout that its source may not have");
  ArrayRef<int64_t> known = getSource()->type.getShape();
  SmallVector<int64_t> shape(getType().getShape());
  for (auto [size, other] : llvm::zip_equal(shape, known))
    size = ShapedType::isDynamic(size) ? other : size;
  if (ArrayRef(shape) == known)
    return lifter.setView(cast, getSource());
  give(BufferView::Kind::Cast, shape);
}

void ViewLifter::lift(memref::ExpandShapeOp expand) {
  append(expand.getMixedOutputShape());
  give(BufferView::Kind::Expand, getType().getShape(),
       expand.getReassociation());
}

/// Whether the axes of `group` step through memory as one.
static bool isContiguous(MemRefType type, ArrayRef<int64_t> group) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  std::optional<int64_t> inner;
  for (int64_t axis : llvm::reverse(group)) {
    if (type.getDimSize(axis) == 1)
      continue;
    int64_t expected = 0;
    if (inner &&
        (type.isDynamicDim(*inner) || ShapedType::isDynamic(strides[*inner]) ||
         ShapedType::isDynamic(strides[axis]) ||
         llvm::MulOverflow(strides[*inner], type.getDimSize(*inner),
                           expected) ||
         expected != strides[axis]))
      return false;
    inner = axis;
  }
  return true;
}

void ViewLifter::lift(memref::CollapseShapeOp collapse) {
  for (const ReassociationIndices &group : collapse.getReassociationIndices())
    if (llvm::none_of(getKnownTypes(collapse.getSrc()), [&](MemRefType type) {
          return isContiguous(type, group);
        }))
      return lifter.refuse("merges axes that may not be contiguous");
  give(BufferView::Kind::Collapse, getType().getShape(),
       collapse.getReassociation());
}

/// The verifier admits only identity layouts.
void ViewLifter::lift(memref::ReshapeOp reshape) {
  operands.push_back(lifter.read(reshape.getShape()));
  give(BufferView::Kind::Reshape, getType().getShape());
}

void ViewLifter::lift(memref::TransposeOp transpose) {
  AffineMap map = transpose.getPermutation();
  SmallVector<int64_t> permutation;
  for (unsigned axis = 0; axis < map.getNumResults(); ++axis)
    permutation.push_back(map.getDimPosition(axis));
  give(BufferView::Kind::Transpose, getType().getShape(),
       lifter.builder.getDenseI64ArrayAttr(permutation));
}

void ViewLifter::lift(memref::ExtractStridedMetadataOp metadata) {
  if (!metadata.getOffset().use_empty() || !metadata.getStrides().use_empty() ||
      !llvm::all_of(metadata.getBaseBuffer().getUsers(),
                    llvm::IsaPred<memref::DeallocOp>))
    return lifter.refuse("gives addresses, which are not modelled");
  Value blank = lifter.views.getBlank(getSource());
  if (lifter.role == Role::Rewritten)
    lifter.views.requireFit(blank, getSource());
  lifter.setView(metadata.getBaseBuffer(), getSource()->buffer->whole);
  for (auto [axis, size] : llvm::enumerate(metadata.getSizes()))
    lifter.mapping.map(
        size, tensor::DimOp::create(lifter.builder, blank, axis).getResult());
}

void ViewLifter::lift(memref::DimOp dim) {
  Value size =
      tensor::DimOp::create(lifter.builder, lifter.views.getBlank(getSource()),
                            lifter.get(dim.getIndex()));
  lifter.mapping.map(dim.getResult(), size);
}

void ViewLifter::lift(memref::RankOp rank) {
  Value number = tensor::RankOp::create(lifter.builder,
                                        lifter.views.getBlank(getSource()));
  lifter.mapping.map(rank.getResult(), number);
}

bool liftView(Lifter &lifter, Operation *op) {
  using namespace memref;
  return TypeSwitch<Operation *, bool>(op)
      .Case<SubViewOp, CastOp, ExpandShapeOp, CollapseShapeOp, ReshapeOp,
            TransposeOp, ExtractStridedMetadataOp, DimOp, RankOp>(
          [&](auto known) {
            ViewLifter(lifter, op).lift(known);
            return true;
          })
      .Default(false);
}

} // namespace mlir::kerf::validate
