//===- Demand.cpp - Tensors whose elements wait to be asked for -----------===//

#include "Demand/Demand.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Elements are computed by recursion, which must fit the stack.
static constexpr unsigned maxDepth = 5000;
/// Each deferred tensor takes about a kilobyte until the run ends.
static constexpr size_t maxTensors = 1'000'000;

Box::Box(ArrayRef<int64_t> shape, ArrayRef<int64_t> offsets,
         ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  for (size_t dim : llvm::reverse(llvm::seq(shape.size()))) {
    int64_t stride = strides.empty() || sizes[dim] == 1 ? 1 : strides[dim];
    axes.push_back({shape[dim], offsets[dim], sizes[dim], stride});
  }
  if (llvm::is_contained(sizes, 0))
    return;
  greatest = 0;
  for (const auto &[extent, offset, size, stride] : llvm::reverse(axes)) {
    int64_t last = offset + (size - 1) * stride;
    least = least * extent + std::min(offset, last);
    greatest = greatest * extent + std::max(offset, last);
  }
}

int64_t Box::toOuter(int64_t inner) const {
  int64_t outer = 0, step = 1;
  for (const auto &[extent, offset, size, stride] : axes) {
    outer += (offset + inner % size * stride) * step;
    inner /= size;
    step *= extent;
  }
  return outer;
}

/// Only a write is asked this, and that has no stride of 0.
std::optional<int64_t> Box::toInner(int64_t outer) const {
  if (outer < least || outer > greatest)
    return std::nullopt;
  int64_t inner = 0, step = 1;
  for (const auto &[extent, offset, size, stride] : axes) {
    int64_t distance = outer % extent - offset, index = distance / stride;
    if (distance % stride != 0 || index < 0 || index >= size)
      return std::nullopt;
    inner += index * step;
    outer /= extent;
    step *= size;
  }
  return inner;
}

Demand::~Demand() {
  frames.clear();
  while (!owned.empty())
    owned.pop_back();
}

RuntimeValue Demand::create(Type type, ArrayRef<int64_t> shape,
                            Deferred deferred) {
  auto cells = std::make_shared<Storage>(type, shape, std::move(deferred));
  owned.push_back(cells);
  return ValueAccess::create(type, std::move(cells));
}

void Demand::set(Value result, ArrayRef<int64_t> shape, Deferred deferred,
                 Frame &frame) {
  Operation *op = result.getDefiningOp();
  if (!frame.admitsResult(result, shape))
    return;
  if (countPositions(shape) > maxWords || owned.size() >= maxTensors)
    return frame.stop(Outcome::Kind::LimitReached, op,
                      "too many elements are deferred");
  frame.set(result, create(result.getType(), shape, std::move(deferred)));
}

Deferred Demand::getUniform(Operation *op, Element element) const {
  if (!element.poison)
    element.writer = op;
  return {[element = std::move(element)](int64_t) { return element; }};
}

Deferred Demand::getSlice(Operation *op, RuntimeValue source, Box box) {
  return {[this, op, source = std::move(source), box = std::move(box)](
              int64_t cell) { return read(op, source, box.toOuter(cell)); }};
}

Deferred Demand::getWrite(Operation *op, RuntimeValue source,
                          const RuntimeValue &destination, Box box) {
  auto shared = std::make_shared<Box>(std::move(box));
  return {[this, op, source = std::move(source), shared](int64_t cell) {
            Element element = read(op, source, *shared->toInner(cell));
            if (!element.poison)
              element.writer = op;
            return element;
          },
          ValueAccess::storage(destination),
          [shared](int64_t cell) { return !shared->toInner(cell); }};
}

Element Demand::read(Operation *op, const RuntimeValue &tensor, int64_t cell) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  Outcome &outcome = run.outcome;
  if (depth > maxDepth && outcome.kind == Outcome::Kind::Returned) {
    outcome.kind = Outcome::Kind::LimitReached;
    outcome.op = op;
    outcome.reason = "an element depends on too long a chain of ops";
  }
  if (outcome.kind != Outcome::Kind::Returned)
    return getUnspecifiedElement(getScalarWidth(tensor.getType()));
  return cellsOf(tensor).get(cell);
}

bool Demand::force(Operation *op, RuntimeValue &value, Frame &frame) {
  if (!isDeferred(value))
    return true;
  std::optional<RuntimeValue> full =
      frame.allocate(op, value.getType(), value.getShape());
  if (!full)
    return false;
  Storage &cells = mutableCellsOf(*full);
  for (int64_t cell = 0; cell < cells.size() && frame.keepsTime(op); ++cell)
    cells.keep(cell, read(op, value, cell));
  value = std::move(*full);
  return !frame.stopped();
}

/// Whether the handler of `op` reads no cell of a deferred operand but through
/// `Storage::get`, or forces those itself.
static bool takesDeferred(Operation *op, Program &program) {
  using namespace tensor;
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = program.symbols.lookupNearestSymbolFrom<func::FuncOp>(
        op, call.getCalleeAttr());
    return callee && !callee.isExternal();
  }
  return isa<CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, ExtractOp,
             ExtractSliceOp, InsertSliceOp, PadOp, RankOp, scf::ForOp,
             scf::ForallOp, scf::WhileOp, linalg::LinalgOp, linalg::SoftmaxOp>(
      op);
}

bool Demand::forceOperands(const Instruction &instruction, Frame &frame) {
  if (llvm::none_of(instruction.operands,
                    [&](unsigned slot) { return isDeferred(frame[slot]); }) ||
      takesDeferred(instruction.op, run.program))
    return true;
  return llvm::all_of(instruction.operands, [&](unsigned slot) {
    return force(instruction.op, frame[slot], frame);
  });
}

Frame &Demand::getFrame(const Routine &routine) {
  std::unique_ptr<Frame> &frame = frames[&routine];
  if (!frame)
    frame = std::make_unique<Frame>(run, routine);
  return *frame;
}
