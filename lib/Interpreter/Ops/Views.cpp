//===- Views.cpp - Ops that make or read a memref's descriptor ------------===//

#include "Views.h"

#include "../../Support/Compat.h"
#include "MemRefs.h"
#include "Slices.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Why a view is invalid, if it is.
using Flaw = std::optional<std::string>;

/// Runs an op whose result is its first operand as `edit` changes it.
template <typename Op, Flaw (*edit)(Op, View &, Frame &)>
static void runView(Op op, Frame &frame) {
  const RuntimeValue &source = frame.get(op->getOperand(0));
  Value result = op->getResult(0);
  Type type = result.getType();
  // A `reinterpret_cast` takes only the base, which an invalid view still has.
  bool ignoresSource =
      std::is_same_v<Op, memref::ReinterpretCastOp> && viewOf(source);
  for (Value operand : op->getOperands().drop_front(ignoresSource ? 1 : 0))
    if (frame.get(operand).isPoison())
      return frame.set(result,
                       makeInvalidView(frame.get(operand), type, source));
  if (!getViewOrStop(op, source, frame))
    return;
  View view = *viewOf(source);
  Flaw flaw = edit(op, view, frame);
  frame.set(result,
            flaw ? makeInvalidView(RuntimeValue::getPoison(type, op, *flaw),
                                   type, source)
                 : makeMemRef(op, type, std::move(view)));
}

template <typename Op>
static Flaw keep(Op, View &, Frame &) {
  return std::nullopt;
}

Flaw interpreter::narrowToSlice(View &view, OffsetSizeAndStrideOpInterface op,
                                Frame &frame) {
  Slice slice = Slice::read(op, view.shape, /*isWrite=*/false, frame);
  if (!slice.error.empty())
    return slice.error;
  Shape shape = slice.getShapeAs(op->getResult(0).getType());
  Layout layout{view.layout.first, Shape(shape.size())};
  // Where it is open which unit dimensions go, the outer ones do.
  size_t kept = shape.size();
  for (size_t dim = view.shape.size(); dim-- > 0;) {
    int64_t stride = view.layout.strides[dim];
    layout.first = wrappingMulAdd(slice.offsets[dim], stride, layout.first);
    if (kept > 0 && shape[kept - 1] == slice.sizes[dim])
      layout.strides[--kept] = wrappingMulAdd(slice.strides[dim], stride);
  }
  view.shape = std::move(shape);
  view.layout = std::move(layout);
  return std::nullopt;
}

static Flaw subView(memref::SubViewOp op, View &view, Frame &frame) {
  return narrowToSlice(view, op, frame);
}

static Flaw reinterpret(memref::ReinterpretCastOp op, View &view,
                        Frame &frame) {
  view.shape = frame.getIndices(op, op.getStaticSizes(), op.getSizes());
  view.layout = {
      frame.getIndices(op, op.getStaticOffsets(), op.getOffsets()).front(),
      frame.getIndices(op, op.getStaticStrides(), op.getStrides())};
  return std::nullopt;
}

static Flaw viewBytes(memref::ViewOp op, View &view, Frame &frame) {
  Type element = op.getType().getElementType();
  if (auto vector = dyn_cast<VectorType>(element);
      vector && (getScalarWidth(vector) < 8 ||
                 getSizeInBytes(vector) !=
                     countPositions({vector.getNumElements(),
                                     getSizeInBytes(vector.getElementType())})))
    frame.stop(Outcome::Kind::Unsupported, op,
               "its vectors are padded or packed in memory");
  view.byteShift = wrappingMulAdd(
      1, frame.getIndex(op, Value(op.getByteShift())), view.byteShift);
  view.shape = frame.getIndices(op, op.getType().getShape(), op.getSizes());
  view.layout = getIdentityLayout(view.shape);
  return std::nullopt;
}

static Flaw transpose(memref::TransposeOp op, View &view, Frame &) {
  View source = view;
  for (unsigned dim : llvm::seq(op.getPermutation().getNumResults())) {
    unsigned from = op.getPermutation().getDimPosition(dim);
    view.shape[dim] = source.shape[from];
    view.layout.strides[dim] = source.layout.strides[from];
  }
  return std::nullopt;
}

static Flaw expand(memref::ExpandShapeOp op, View &view, Frame &frame) {
  Shape shape =
      frame.getIndices(op, op.getStaticOutputShape(), op.getOutputShape());
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return "negative size in " + formatPosition(shape);
  Shape strides;
  for (auto [group, size, stride] : llvm::zip_equal(
           op.getReassociation(), view.shape, view.layout.strides)) {
    ArrayRef<int64_t> sizes =
        ArrayRef(shape).slice(strides.size(), cast<ArrayAttr>(group).size());
    if (countPositions(sizes) != size)
      return "shape " + describeShape(view.shape) + " does not expand to " +
             describeShape(shape);
    for (int64_t inner : getIdentityLayout(sizes).strides)
      strides.push_back(wrappingMulAdd(inner, stride));
  }
  // A source of rank 0 has no groups.
  strides.resize(shape.size(), 1);
  view.shape = std::move(shape);
  view.layout.strides = std::move(strides);
  return std::nullopt;
}

/// The one stride that steps through all positions of `sizes` in order.
static std::optional<int64_t> getCommonStride(ArrayRef<int64_t> sizes,
                                              ArrayRef<int64_t> strides) {
  int64_t common = strides.empty() ? 1 : strides.back();
  int64_t count = 1;
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (sizes[dim] == 1)
      continue;
    if (count == 1)
      common = strides[dim];
    else if (strides[dim] != wrappingMulAdd(common, count))
      return std::nullopt;
    count = wrappingMulAdd(count, sizes[dim]);
  }
  return common;
}

static Flaw collapse(memref::CollapseShapeOp op, View &view, Frame &) {
  bool isEmpty = llvm::is_contained(view.shape, 0);
  Shape shape, strides;
  size_t next = 0;
  for (Attribute group : op.getReassociation()) {
    size_t count = cast<ArrayAttr>(group).size();
    ArrayRef<int64_t> sizes = ArrayRef(view.shape).slice(next, count);
    std::optional<int64_t> stride = getCommonStride(
        sizes, ArrayRef(view.layout.strides).slice(next, count));
    if (!stride && !isEmpty)
      return "shape " + describeShape(view.shape) + " with strides " +
             formatPosition(view.layout.strides) +
             " is not contiguous in group " + std::to_string(shape.size());
    shape.push_back(countPositions(sizes));
    strides.push_back(stride.value_or(1));
    next += count;
  }
  view.shape = std::move(shape);
  view.layout.strides = std::move(strides);
  return std::nullopt;
}

static Flaw reshape(memref::ReshapeOp op, View &view, Frame &frame) {
  std::optional<RuntimeValue> sizes =
      readContents(op, frame.get(op.getShape()), frame);
  if (!sizes || findElement(*sizes, isPoisonElement))
    return "a size is poison";
  Shape shape;
  for (int64_t dim : llvm::seq(sizes->getNumElements()))
    shape.push_back(frame.decide(op, sizes->getElement(dim))
                        .sextOrTrunc(64)
                        .getSExtValue());
  int64_t count = countPositions(view.shape);
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }) ||
      countPositions(shape) != count)
    return "shape " + describeShape(view.shape) + " cannot become " +
           describeShape(shape);
  if (count > 1 && getCommonStride(view.shape, view.layout.strides) != 1)
    return "its source is not contiguous";
  view.layout.strides = getIdentityLayout(shape).strides;
  view.shape = std::move(shape);
  return std::nullopt;
}

static void runReshape(memref::ReshapeOp op, Frame &frame) {
  if (frame.admitsOperand(op, frame.get(op.getShape()), /*isPosition=*/false))
    runView<memref::ReshapeOp, reshape>(op, frame);
}

static void runDistinctObjects(compat::DistinctObjectsOp op, Frame &frame) {
  frame.set(op->getResults(), frame.take(op->getOpOperands()));
}

static void runRank(memref::RankOp op, Frame &frame) {
  if (const View *view = getViewOrStop(op, frame.get(op.getMemref()), frame))
    frame.setIndex(op, static_cast<int64_t>(view->shape.size()));
}

static void runDim(memref::DimOp op, Frame &frame) {
  if (getViewOrStop(op, frame.get(op.getSource()), frame))
    readSize(op, op.getSource(), op.getIndex(), frame);
}

/// The view whose base `op` reads. Null if that has set the results.
static const View *getBase(Operation *op, Frame &frame) {
  const RuntimeValue &source = frame.get(op->getOperand(0));
  if (!source.isPoison())
    return getViewOrStop(op, source, frame);
  frame.spread(op, source);
  return viewOf(source);
}

static void runMetadata(memref::ExtractStridedMetadataOp op, Frame &frame) {
  const View *view = getBase(op, frame);
  if (!view)
    return;
  Value base = op.getBaseBuffer();
  frame.set(base, makeMemRef(op, base.getType(),
                             {view->buffer, view->byteShift, {}, {}}));
  if (frame.get(op.getSource()).isPoison())
    return;
  frame.setIndex(op.getOffset(), view->layout.first);
  for (auto [result, size] : llvm::zip_equal(op.getSizes(), view->shape))
    frame.setIndex(result, size);
  for (auto [result, stride] :
       llvm::zip_equal(op.getStrides(), view->layout.strides))
    frame.setIndex(result, stride);
}

/// Buffers lie far apart, and no address is used twice.
static void runPointer(memref::ExtractAlignedPointerAsIndexOp op,
                       Frame &frame) {
  if (const View *view = getBase(op, frame))
    frame.setIndex(op,
                   wrappingMulAdd(static_cast<int64_t>(view->buffer->serial),
                                  int64_t(1) << 32, view->byteShift));
}

template <auto edit>
static void addView(OpTable &table) {
  using Op = typename llvm::function_traits<decltype(edit)>::template arg_t<0>;
  table.add<runView<Op, edit>>(OnPoison::Run);
}

void interpreter::addViewOps(OpTable &table) {
  addView<keep<memref::CastOp>>(table);
  addView<keep<memref::MemorySpaceCastOp>>(table);
  addView<keep<memref::AssumeAlignmentOp>>(table);
  addView<subView>(table);
  addView<reinterpret>(table);
  addView<viewBytes>(table);
  addView<transpose>(table);
  addView<expand>(table);
  addView<collapse>(table);
  table.add<runReshape>(OnPoison::Run);
  table.add<runDistinctObjects>(OnPoison::Run);
  table.add<runRank>();
  table.add<runDim>();
  table.add<runMetadata>(OnPoison::Run);
  table.add<runPointer>(OnPoison::Run);
}
