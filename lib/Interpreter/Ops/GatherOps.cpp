//===- GatherOps.cpp - Gathers and scatters -------------------------------===//

#include "Frame.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The layout, in the indexed tensor, of the slice that entry `entry` of the
/// indices of a gather or scatter names.
static std::optional<Layout> locateEntry(Operation *op, const Storage &indices,
                                         int64_t entry, ArrayRef<int64_t> dims,
                                         ArrayRef<int64_t> shape,
                                         Frame &frame) {
  Layout layout = Layout::get(shape);
  int64_t next = entry * static_cast<int64_t>(dims.size());
  for (int64_t dim : dims) {
    int64_t index =
        frame.decide(op, indices.get(next++)).sextOrTrunc(64).getSExtValue();
    if (index < 0 || index >= shape[dim]) {
      frame.setUndefined(op, "index " + Twine(index) +
                                 " is out of range in dimension " + Twine(dim));
      return std::nullopt;
    }
    layout.first += index * layout.strides[dim];
  }
  return layout;
}

namespace {

/// The tensor of slices that a gather makes and a scatter takes.
struct SliceStack {
  SliceStack(ArrayRef<int64_t> indexed, const Storage &indices,
             ArrayRef<int64_t> dims, Type type)
      : sizes(indexed), shape(ArrayRef(indices.shape).drop_back()),
        numEntries(countPositions(shape)) {
    bool keepsUnits =
        cast<ShapedType>(type).getShape().size() == shape.size() + sizes.size();
    for (auto [dim, size] : llvm::enumerate(sizes)) {
      bool isIndexed = llvm::is_contained(dims, static_cast<int64_t>(dim));
      size = isIndexed ? 1 : size;
      if (!isIndexed || keepsUnits)
        shape.push_back(size);
    }
  }

  Layout getLayout(int64_t entry) const {
    return {entry * countPositions(sizes), Layout::get(sizes).strides};
  }

  /// Of one slice, and of the stack.
  Shape sizes, shape;
  int64_t numEntries;
};

} // namespace

static void runGather(tensor::GatherOp op, Frame &frame) {
  const Storage &source = cellsOf(frame.get(op.getSource()));
  const Storage &indices = cellsOf(frame.get(op.getIndices()));
  SliceStack stack(source.shape, indices, op.getGatherDims(), op.getType());
  std::optional<RuntimeValue> result = frame.allocateResult(op, stack.shape);
  if (!result)
    return;
  for (int64_t entry : llvm::seq(stack.numEntries)) {
    std::optional<Layout> from = locateEntry(
        op, indices, entry, op.getGatherDims(), source.shape, frame);
    if (!from)
      return;
    copyBox(mutableCellsOf(*result), stack.getLayout(entry), source, *from,
            stack.sizes, frame.asWriter(op));
  }
  frame.set(op, std::move(*result));
}

static void runScatter(tensor::ScatterOp op, Frame &frame) {
  const Storage &source = cellsOf(frame.get(op.getSource()));
  const Storage &indices = cellsOf(frame.get(op.getIndices()));
  RuntimeValue result = frame.take(op.getDestMutable());
  SliceStack stack(result.getShape(), indices, op.getScatterDims(),
                   op.getSource().getType());
  if (stack.shape != source.shape)
    return frame.setInvalid(op, "the source lacks the shape " +
                                    describeShape(stack.shape));
  Storage *cells = frame.makeWritable(op, result);
  if (!cells || !frame.charge(op, source.size()))
    return;
  DenseSet<int64_t> starts;
  for (int64_t entry : llvm::seq(stack.numEntries)) {
    std::optional<Layout> to = locateEntry(
        op, indices, entry, op.getScatterDims(), cells->shape, frame);
    if (!to)
      return;
    if (source.size() != 0 && !starts.insert(to->first).second)
      return frame.setUndefined(op, "two of its indices are the same");
    copyBox(*cells, *to, source, stack.getLayout(entry), stack.sizes,
            frame.asWriter(op));
  }
  frame.set(op, std::move(result));
}

void interpreter::addGatherOps(OpTable &table) {
  table.add<runGather>(OnPoison::Access);
  table.add<runScatter>(OnPoison::Access);
}
