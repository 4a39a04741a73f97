//===- Views.cpp - Buffers, and the parts of them that memrefs name -------===//

#include "Validate/Buffers/Views.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::kerf::validate {

bool Rights::restrictTo(const Rights &other) {
  bool shrinks = (mayWrite && !other.mayWrite) || (mayFree && !other.mayFree) ||
                 (mayReturn && !other.mayReturn);
  *this = {mayWrite && other.mayWrite, mayFree && other.mayFree,
           mayReturn && other.mayReturn};
  return shrinks;
}

void addAlias(Buffer *a, Buffer *b) {
  if (a == b)
    return;
  a->aliases.insert(b);
  b->aliases.insert(a);
}

Type getLiftedType(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref
             ? RankedTensorType::get(memref.getShape(), memref.getElementType())
             : type;
}

bool BufferView::isWithin(const BufferView *other) const {
  return place == other->place || (parent && parent->isWithin(other));
}

bool BufferView::isInjective() const {
  if (kind == Kind::Slice)
    for (auto [size, stride] : llvm::zip_equal(getSizes(), getStrides()))
      if (!isOneInteger(size) && getConstantIntValue(stride).value_or(0) == 0)
        return false;
  return !parent || parent->isInjective();
}

SmallVector<ReassociationIndices> BufferView::getGroups() const {
  return llvm::map_to_vector(cast<ArrayAttr>(attribute), [](Attribute group) {
    return ReassociationIndices(extractFromIntegerArrayAttr<int64_t>(group));
  });
}

const BufferView *getCommonView(const BufferView *a, const BufferView *b) {
  while (!b->isWithin(a))
    a = a->parent;
  return a;
}

/// The least and greatest position of a slice along `axis`.
static std::optional<std::pair<int64_t, int64_t>>
getSpan(const BufferView *slice, size_t axis) {
  std::optional<int64_t> offset =
                             getConstantIntValue(slice->getOffsets()[axis]),
                         size = getConstantIntValue(slice->getSizes()[axis]),
                         stride =
                             getConstantIntValue(slice->getStrides()[axis]);
  int64_t last = 0;
  if (!offset || !size || !stride || *size < 0 ||
      llvm::MulOverflow(*size - 1, *stride, last) ||
      llvm::AddOverflow(*offset, last, last))
    return std::nullopt;
  return std::pair(std::min(*offset, last), std::max(*offset, last));
}

/// Whether constant offsets show that two views of one buffer share no element.
static bool areDisjoint(const BufferView *a, const BufferView *b) {
  unsigned common = getCommonView(a, b)->place;
  for (const BufferView **view : {&a, &b}) {
    if ((*view)->place == common)
      return false;
    while ((*view)->parent->place != common)
      *view = (*view)->parent;
    if ((*view)->kind != BufferView::Kind::Slice)
      return false;
  }
  return llvm::any_of(llvm::seq(a->getOffsets().size()), [&](size_t axis) {
    auto first = getSpan(a, axis), second = getSpan(b, axis);
    return first && second &&
           (first->second < second->first || second->second < first->first);
  });
}

bool mayOverlap(const BufferView *a, const BufferView *b) {
  return a->buffer == b->buffer ? !areDisjoint(a, b)
                                : a->buffer->mayAlias(b->buffer);
}

Buffer *BufferViews::addBuffer(Value blank, Rights rights) {
  Buffer &buffer = buffers.emplace_back();
  BufferView &whole = views.emplace_back();
  whole.buffer = &buffer;
  whole.type = cast<RankedTensorType>(blank.getType());
  whole.place = views.size();
  buffer.id = buffers.size() - 1;
  buffer.whole = &whole;
  buffer.blank = blank;
  buffer.rights = rights;
  return &buffer;
}

/// Whether `view`, if it is valid, leaves each element where it is.
static bool movesNothing(const BufferView &view) {
  if (view.kind == BufferView::Kind::Cast)
    return true;
  return view.kind == BufferView::Kind::Slice && view.type.hasStaticShape() &&
         view.type == view.parent->type &&
         llvm::all_of(view.getOffsets(), isZeroInteger) &&
         llvm::all_of(view.getStrides(), isOneInteger);
}

unsigned BufferViews::findPlace(const BufferView &view, Identity identity) {
  if (movesNothing(view))
    return view.parent->place;
  return places
      .try_emplace({view.parent->place, std::move(identity)}, views.size())
      .first->second;
}

const BufferView *BufferViews::get(BufferView::Kind kind,
                                   const BufferView *parent,
                                   ArrayRef<int64_t> shape,
                                   ArrayRef<OpFoldResult> operands,
                                   Attribute attribute) {
  RankedTensorType type = parent->type.clone(shape);
  Identity identity = {
      builder.getIndexAttr(int(kind)).getAsOpaquePointer(),
      builder.getIndexAttr(type.getRank()).getAsOpaquePointer(),
      attribute.getAsOpaquePointer()};
  for (OpFoldResult operand : operands)
    identity.push_back(operand.getOpaqueValue());
  // The shape tells which axes a slice drops.
  if (kind == BufferView::Kind::Slice)
    identity.push_back(type.getAsOpaquePointer());
  Identity exact = identity;
  exact.insert(exact.end(), {parent, type.getAsOpaquePointer()});
  const BufferView *&found = viewsByIdentity[exact];
  if (found)
    return found;
  BufferView &view = views.emplace_back();
  view.kind = kind;
  view.buffer = parent->buffer;
  view.parent = parent;
  view.type = type;
  view.operands.assign(operands.begin(), operands.end());
  view.attribute = attribute;
  view.place = findPlace(view, std::move(identity));
  return found = &view;
}

Value BufferViews::castTo(Value tensor, Type type) {
  return tensor.getType() == type
             ? tensor
             : tensor::CastOp::create(builder, type, tensor);
}

static Value transpose(ImplicitLocOpBuilder &builder, Value tensor,
                       ArrayRef<int64_t> permutation) {
  Value init = tensor::EmptyOp::create(
      builder,
      applyPermutation(tensor::getMixedSizes(builder, builder.getLoc(), tensor),
                       permutation),
      getElementTypeOrSelf(tensor));
  return linalg::TransposeOp::create(builder, tensor, init, permutation)
      ->getResult(0);
}

Value BufferViews::extract(const BufferView *view, Value outer) {
  switch (view->kind) {
  case BufferView::Kind::Whole:
  case BufferView::Kind::Cast:
    return castTo(outer, view->type);
  case BufferView::Kind::Slice:
    return tensor::ExtractSliceOp::create(builder, view->type, outer,
                                          view->getOffsets(), view->getSizes(),
                                          view->getStrides());
  case BufferView::Kind::Expand:
    return tensor::ExpandShapeOp::create(builder, view->type, outer,
                                         view->getGroups(), view->operands);
  case BufferView::Kind::Collapse:
    return tensor::CollapseShapeOp::create(builder, view->type, outer,
                                           view->getGroups());
  case BufferView::Kind::Reshape:
    return tensor::ReshapeOp::create(builder, view->type, outer,
                                     cast<Value>(view->operands[0]));
  case BufferView::Kind::Transpose:
    return castTo(
        transpose(builder, outer, cast<DenseI64ArrayAttr>(view->attribute)),
        view->type);
  }
  llvm_unreachable("every kind is handled");
}

Value BufferViews::insert(const BufferView *view, Value inner,
                          function_ref<Value()> getOuter) {
  RankedTensorType type = view->parent->type;
  auto getOuterSizes = [&] {
    return type.hasStaticShape()
               ? getAsIndexOpFoldResult(builder.getContext(), type.getShape())
               : tensor::getMixedSizes(builder, builder.getLoc(),
                                       getBlank(view->parent));
  };
  switch (view->kind) {
  case BufferView::Kind::Whole:
  case BufferView::Kind::Cast:
    return castTo(inner, type);
  case BufferView::Kind::Slice:
    return tensor::InsertSliceOp::create(builder, inner, getOuter(),
                                         view->getOffsets(), view->getSizes(),
                                         view->getStrides());
  case BufferView::Kind::Expand:
    return tensor::CollapseShapeOp::create(builder, type, inner,
                                           view->getGroups());
  case BufferView::Kind::Collapse:
    return tensor::ExpandShapeOp::create(builder, type, inner,
                                         view->getGroups(), getOuterSizes());
  case BufferView::Kind::Reshape: {
    Value shape = tensor::FromElementsOp::create(
        builder, RankedTensorType::get(type.getRank(), builder.getIndexType()),
        getValueOrCreateConstantIndexOp(builder, builder.getLoc(),
                                        getOuterSizes()));
    return tensor::ReshapeOp::create(builder, type, inner, shape);
  }
  case BufferView::Kind::Transpose:
    return castTo(transpose(builder, inner,
                            invertPermutationVector(
                                cast<DenseI64ArrayAttr>(view->attribute))),
                  type);
  }
  llvm_unreachable("every kind is handled");
}

Value BufferViews::getBlank(const BufferView *view) {
  return view->parent ? extract(view, getBlank(view->parent))
                      : view->buffer->blank;
}

Value BufferViews::getBlank(Value tensor) {
  // Sizes are asked for even where they are static, since those of an invalid
  // view are poison. Where there is none, the rank serves.
  auto type = cast<RankedTensorType>(tensor.getType());
  if (type.getRank() == 0) {
    Value zero = tensor::RankOp::create(builder, tensor);
    Value one = tensor::EmptyOp::create(builder, ArrayRef<int64_t>{1},
                                        type.getElementType());
    OpFoldResult unit = builder.getIndexAttr(1);
    return tensor::ExtractSliceOp::create(builder, type, one,
                                          OpFoldResult(zero), unit, unit);
  }
  SmallVector<Value> sizes;
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    sizes.push_back(tensor::DimOp::create(builder, tensor, axis));
  SmallVector<int64_t> shape(sizes.size(), ShapedType::kDynamic);
  return castTo(tensor::EmptyOp::create(builder, type.clone(shape), sizes),
                type);
}

Operation *BufferViews::requireFit(Value tensor, const BufferView *view) {
  Value blank = getBlank(view);
  size_t rank = view->type.getRank();
  return tensor::InsertSliceOp::create(
      builder, castTo(tensor, view->type), blank,
      SmallVector<OpFoldResult>(rank, builder.getIndexAttr(0)),
      tensor::getMixedSizes(builder, builder.getLoc(), blank),
      SmallVector<OpFoldResult>(rank, builder.getIndexAttr(1)));
}

} // namespace mlir::kerf::validate
