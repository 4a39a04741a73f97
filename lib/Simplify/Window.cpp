//===- Window.cpp - Points reads and writes at other tensors --------------===//

#include "Window.h"

#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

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

std::optional<Window> Window::enter(const Piece &piece,
                                    const Facts &facts) const {
  std::optional<Box> relative = locate(piece.place, box, facts);
  if (!relative)
    return std::nullopt;
  Window inner{piece.getData(), {}, {}};
  for (unsigned dim : *piece.keptDims) {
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

bool kerf::canRedirect(const Access &access, const Window &window,
                       IndexBuilder &builder) {
  if (hasStructuralEncoding(window.tensor) ||
      hasStructuralEncoding(access.getTensor()) ||
      hasStructuralEncoding(access.getData()) || !builder.canBuild(window.box))
    return false;
  RankedTensorType type = getTensorType(window.tensor);
  bool keepsEncoding =
      type.getEncoding() == getTensorType(access.getTensor()).getEncoding();
  // A slice may change the encoding, but no other op may come to.
  if (SliceOp::get(access.op))
    return access.isWrite || keepsEncoding ||
           type.getEncoding() == getTensorType(access.getData()).getEncoding();
  SmallVector<int64_t, 4> sizes = window.getStaticSizes(access.getDataShape());
  if (access.getKeptDims() &&
      !(keepsEncoding && matchKeptDims(sizes, access.getDataShape())))
    return false;
  auto getAll = [&](SymInt Span::*field) {
    return llvm::map_to_vector(
        window.box, [&](const Span &span) { return toStatic(span.*field); });
  };
  return cast<BoxAccessOpInterface>(access.op).canAccess(
      type, getAll(&Span::offset), sizes, getAll(&Span::stride));
}

/// Points `access`, which will have data of `shape`, at `window`.
static void setAccess(RuleContext &ctx, const Access &access,
                      const Window &window, ArrayRef<int64_t> shape,
                      IndexBuilder &builder) {
  RankedTensorType type = getTensorType(window.tensor);
  // Most other ops need values, and should share their constants.
  SmallVector<Value, 4> position;
  if (!SliceOp::get(access.op))
    for (Span span : window.box)
      position.push_back(builder.buildValue(span.offset));
  SliceOperands operands =
      builder.buildSlice(window.box, window.getStaticSizes(shape), type);
  SmallVector<Range> box;
  for (size_t dim = 0; dim < window.box.size(); ++dim)
    box.push_back({position.empty() ? operands.offsets[dim] : position[dim],
                   operands.sizes[dim], operands.strides[dim]});
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(builder.getAnchor());
  ctx.modifyOpInPlace(access.op, [&] {
    cast<BoxAccessOpInterface>(access.op).setAccess(ctx, window.tensor, box);
    if (access.isWrite && access.op->getNumResults() > 0)
      access.op->getResult(0).setType(type);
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
  ArrayRef<int64_t> shape = read.getDataShape();
  setAccess(ctx, read, window, shape, builder);
  SmallVector<int64_t, 4> sizes = window.getStaticSizes(shape);
  if (!SliceOp::get(read.op) || matchKeptDims(sizes, shape))
    return;
  // The tensor has too few dimensions for a slice to give that shape.
  Value part = read.getData();
  RankedTensorType type = getTensorType(part);
  resize(ctx, part, *getWithShape(type, dropUnitSizes(sizes)));
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPointAfter(read.op);
  Value expanded = addUnitDims(ctx, part, type, window, builder);
  ctx.replaceAllUsesExcept(part, expanded, expanded.getDefiningOp());
}

void kerf::redirectWrite(RuleContext &ctx, const Access &write, Value data,
                         const Window &window, IndexBuilder &builder) {
  if (data != write.getData())
    ctx.modifyOpInPlace(write.op, [&] {
      cast<BoxAccessOpInterface>(write.op).getWrittenData()->set(data);
    });
  setAccess(ctx, write, window, write.getDataShape(), builder);
}

LogicalResult kerf::dropWrite(RuleContext &ctx, Operation *write) {
  if (write->getNumResults() == 0)
    return ctx.rewrite({}, [&] { ctx.eraseOp(write); }, write);
  Value destination = getWrittenTensor(write)->get();
  return ctx.rewrite(
      {edit::Bypass{write->getResult(0), destination}},
      [&] { ctx.replaceOp(write, destination); }, write);
}

Value kerf::createElement(RuleContext &ctx, Uniform element, Location loc) {
  if (auto value = dyn_cast<Value>(element))
    return value;
  return arith::ConstantOp::create(ctx, loc,
                                   cast<TypedAttr>(cast<Attribute>(element)));
}
