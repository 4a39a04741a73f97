//===- Window.cpp - Points reads and writes at other tensors --------------===//

#include "Window.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

SmallVector<unsigned, 4> kerf::getAllDims(unsigned rank) {
  return llvm::to_vector<4>(llvm::seq(rank));
}

bool kerf::hasDistinctPositions(BoxRef box, const Facts &facts) {
  return llvm::all_of(box, [&](Span span) {
    return facts.provesDifferent(span.stride, 0) ||
           facts.provesAtMost(span.size, 1);
  });
}

Window Window::getBox(Value tensor, BoxRef box, ArrayRef<int64_t> staticSizes) {
  Window window{tensor, Box(box), {}};
  for (auto [dim, size] : llvm::enumerate(staticSizes))
    if (size != 1)
      window.extentDims.push_back(dim);
  return window;
}

bool kerf::hasSizesOf(Value part, SliceOp slice, IndexAnalysis &indices) {
  Box box = indices.getBox(slice);
  return llvm::all_of_zip(indices.getShape(part), slice.getKeptDims(),
                          [&](SymInt size, unsigned dim) {
                            return Facts().provesEqual(size, box[dim].size);
                          });
}

bool kerf::mayRepairWrite(Operation *write) {
  auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(write);
  if (!insert)
    return true;
  Operation *loop = write->getParentOp()->getParentOp();
  return llvm::all_of(insert.getDest().getUsers(),
                      llvm::IsaPred<tensor::ParallelInsertSliceOp>) ||
         (loop->getNumResults() == 1 && isMemoryEffectFree(loop));
}

std::optional<Window> Window::enter(Value piece, BoxRef place,
                                    ArrayRef<unsigned> keptDims,
                                    const Facts &facts) const {
  std::optional<Box> relative = locate(place, box, facts);
  if (!relative)
    return std::nullopt;
  Window inner{piece, {}, {}};
  for (unsigned dim : keptDims) {
    if (llvm::is_contained(extentDims, dim))
      inner.extentDims.push_back(inner.box.size());
    inner.box.push_back((*relative)[dim]);
  }
  // A dynamic size of 0 or 1 has no place in a dimension that was dropped.
  if (inner.extentDims.size() != extentDims.size())
    return std::nullopt;
  return inner;
}

std::optional<Window> Window::leave(Value whole, BoxRef place,
                                    ArrayRef<unsigned> keptDims,
                                    const Facts &facts,
                                    IndexAnalysis &indices) const {
  Window outer{whole, Box(place), {}};
  for (auto [dim, span] : llvm::zip_equal(keptDims, box)) {
    Span &composed = outer.box[dim] = compose(place[dim], span);
    if (place[dim].stride != 1 && !facts.provesLess(0, span.size) &&
        !(facts.provesNonNegative(composed.offset) &&
          facts.provesAtMost(composed.offset, indices.getDim(whole, dim))))
      return std::nullopt;
  }
  for (unsigned dim : extentDims)
    outer.extentDims.push_back(keptDims[dim]);
  return outer;
}

bool Window::isWhole(const Facts &facts, IndexAnalysis &indices) const {
  return llvm::all_of(llvm::seq<unsigned>(box.size()), [&](unsigned dim) {
    return provesSame(box[dim], Span{0, indices.getDim(tensor, dim), 1}, facts);
  });
}

static SmallVector<int64_t, 4> dropUnitSizes(ArrayRef<int64_t> shape) {
  return llvm::filter_to_vector<4>(shape,
                                   [](int64_t size) { return size != 1; });
}

SmallVector<int64_t, 4> Window::getStaticSizes(ArrayRef<int64_t> shape) const {
  SmallVector<int64_t, 4> sizes(box.size(), 1);
  for (auto [dim, size] : llvm::zip_equal(extentDims, dropUnitSizes(shape)))
    sizes[dim] = size;
  return sizes;
}

/// The dimensions of the window that a vector of `shape` runs along. Trailing
/// ones come first, as they give the default permutation map.
static std::optional<SmallVector<unsigned, 4>>
findLaneDims(const Window &window, ArrayRef<int64_t> shape) {
  auto reverse = [](ArrayRef<int64_t> list) {
    return llvm::to_vector<4>(llvm::reverse(list));
  };
  std::optional<SmallVector<unsigned, 4>> dims =
      matchKeptDims(reverse(window.getStaticSizes(shape)), reverse(shape));
  if (!dims || llvm::any_of(window.extentDims, [&](unsigned dim) {
        return window.box[dim].stride != 1;
      }))
    return std::nullopt;
  std::reverse(dims->begin(), dims->end());
  for (unsigned &dim : *dims)
    dim = window.box.size() - 1 - dim;
  return dims;
}

bool kerf::canRedirect(const Access &access, const Window &window,
                       IndexBuilder &builder) {
  if (hasStructuralEncoding(window.tensor) ||
      hasStructuralEncoding(access.getTensor()) ||
      !builder.canBuild(window.box))
    return false;
  if (isa<VectorTransferOpInterface>(access.op))
    return findLaneDims(window, access.getDataShape()).has_value();
  if (!SliceOp::get(access.op))
    return true;
  // A slice may change the encoding, but no other op may come to.
  Attribute encoding = getTensorType(window.tensor).getEncoding();
  return !hasStructuralEncoding(access.getData()) &&
         (access.isWrite ||
          encoding == getTensorType(access.getTensor()).getEncoding() ||
          encoding == getTensorType(access.getData()).getEncoding());
}

/// Points an element access or a vector transfer at `window`.
static void redirectElements(RuleContext &ctx, const Access &access,
                             const Window &window, IndexBuilder &builder) {
  auto position = llvm::map_to_vector(
      window.box, [&](Span span) { return builder.buildValue(span.offset); });
  Operation *op = access.op;
  auto redirectTransfer = [&](auto transfer) {
    auto dims = *findLaneDims(window, access.getDataShape());
    transfer.setPermutationMap(AffineMap::getMultiDimMapWithTargets(
        position.size(), dims, ctx.getContext()));
    transfer.setInBoundsAttr(
        ctx.getBoolArrayAttr(SmallVector<bool>(dims.size(), true)));
    transfer.getIndicesMutable().assign(position);
  };
  ctx.modifyOpInPlace(op, [&] {
    op->setOperand(access.isWrite ? 1 : 0, window.tensor);
    if (auto extract = dyn_cast<tensor::ExtractOp>(op))
      extract.getIndicesMutable().assign(position);
    else if (auto insert = dyn_cast<tensor::InsertOp>(op))
      insert.getIndicesMutable().assign(position);
    else if (auto read = dyn_cast<vector::TransferReadOp>(op))
      redirectTransfer(read);
    else
      redirectTransfer(cast<vector::TransferWriteOp>(op));
    if (access.isWrite)
      op->getResult(0).setType(window.tensor.getType());
  });
}

/// Adds to `value`, which has no unit dimension, those of `type`.
static Value addUnitDims(RuleContext &ctx, Value value, RankedTensorType type,
                         const Window &window, IndexBuilder &builder) {
  SmallVector<ReassociationIndices> groups(window.extentDims.size());
  SmallVector<OpFoldResult> shape;
  size_t extent = 0;
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    if (!groups.empty())
      groups[std::min(extent, groups.size() - 1)].push_back(int64_t(dim));
    shape.push_back(
        ShapedType::isStatic(size)
            ? builder.build(size)
            : builder.buildValue(window.box[window.extentDims[extent]].size));
    extent += size != 1;
  }
  return tensor::ExpandShapeOp::create(ctx, builder.getAnchor()->getLoc(), type,
                                       value, groups, shape);
}

Value kerf::createExtract(RuleContext &ctx, const Window &window,
                          RankedTensorType type, IndexBuilder &builder) {
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(builder.getAnchor());
  SmallVector<int64_t, 4> sizes = window.getStaticSizes(type.getShape());
  assert(matchKeptDims(sizes, type.getShape()) && "too many unit dimensions");
  SliceOperands operands =
      builder.buildSlice(window.box, sizes, getTensorType(window.tensor));
  return tensor::ExtractSliceOp::create(ctx, builder.getAnchor()->getLoc(),
                                        type, window.tensor, operands.offsets,
                                        operands.sizes, operands.strides);
}

Value kerf::createExtract(RuleContext &ctx, Value tensor, BoxRef box,
                          ArrayRef<int64_t> staticSizes,
                          IndexBuilder &builder) {
  Window window = Window::getBox(tensor, box, staticSizes);
  RankedTensorType type = getTensorType(tensor);
  if (type.getShape() == staticSizes && window.isWhole({}, ctx.indices))
    return tensor;
  return createExtract(ctx, window, *getWithShape(type, staticSizes), builder);
}

Value kerf::createInsert(RuleContext &ctx, Value source, Value destination,
                         BoxRef box, IndexBuilder &builder) {
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(builder.getAnchor());
  SliceOperands operands = builder.buildSlice(
      box, getTensorType(source).getShape(), getTensorType(destination));
  return tensor::InsertSliceOp::create(ctx, builder.getAnchor()->getLoc(),
                                       source, destination, operands.offsets,
                                       operands.sizes, operands.strides);
}

void kerf::redirectRead(RuleContext &ctx, const Access &read,
                        const Window &window, IndexBuilder &builder) {
  SliceOp slice = SliceOp::get(read.op);
  if (!slice)
    return redirectElements(ctx, read, window, builder);
  RankedTensorType type = slice.getPartType();
  SmallVector<int64_t, 4> sizes = window.getStaticSizes(type.getShape());
  bool hasUnitDims = matchKeptDims(sizes, type.getShape()).has_value();
  SliceOperands operands =
      builder.buildSlice(window.box, sizes, getTensorType(window.tensor));
  ctx.modifyOpInPlace(read.op, [&] {
    slice.getWholeOperand().set(window.tensor);
    slice.setSliceOperands(operands);
  });
  if (hasUnitDims)
    return;
  Value part = slice.getPart();
  ctx.indices.forget(part);
  ctx.modifyOpInPlace(read.op, [&] {
    part.setType(*getWithShape(type, dropUnitSizes(sizes)));
  });
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPointAfter(read.op);
  Value expanded = addUnitDims(ctx, part, type, window, builder);
  ctx.replaceAllUsesExcept(part, expanded, expanded.getDefiningOp());
}

void kerf::redirectWrite(RuleContext &ctx, const Access &write, Value data,
                         const Window &window, IndexBuilder &builder) {
  SliceOp slice = SliceOp::get(write.op);
  if (!slice)
    return redirectElements(ctx, write, window, builder);
  SliceOperands operands = builder.buildSlice(
      window.box, window.getStaticSizes(getTensorType(data).getShape()),
      getTensorType(window.tensor));
  ctx.modifyOpInPlace(write.op, [&] {
    slice->setOperand(0, data);
    slice.getWholeOperand().set(window.tensor);
    slice.setSliceOperands(operands);
    if (!slice.isParallel())
      slice->getResult(0).setType(window.tensor.getType());
  });
}

Value kerf::createElement(RuleContext &ctx, Uniform element, Location loc) {
  if (auto value = dyn_cast<Value>(element))
    return value;
  return arith::ConstantOp::create(ctx, loc,
                                   cast<TypedAttr>(cast<Attribute>(element)));
}
