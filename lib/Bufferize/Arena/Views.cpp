//===- Views.cpp - Writes a memory plan into the IR -----------------------===//

#include "Frame.h"

#include "../../Support/Compat.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
class ViewEmitter {
public:
  explicit ViewEmitter(Value arena) : arena(arena), last(arena) {}

  /// `base` is where the frame starts, or null for 0.
  void emit(const Frame &frame, Value base);

private:
  Value getConstant(int64_t number);
  Value buildStart(const Frame &frame, Operation *loop, Value base,
                   int64_t offset);
  Value add(OpBuilder &builder, Location loc, Value base, int64_t offset) {
    if (!base)
      return getConstant(offset);
    return offset
               ? arith::AddIOp::create(builder, loc, base, getConstant(offset))
               : base;
  }

  /// The arena, and the last of the constants that follow it.
  Value arena, last;
  DenseMap<int64_t, Value> constants;
};
} // namespace

Value ViewEmitter::getConstant(int64_t number) {
  Value &constant = constants[number];
  if (!constant) {
    OpBuilder top(arena.getContext());
    top.setInsertionPointAfterValue(last);
    last = constant =
        compat::create<arith::ConstantIndexOp>(top, arena.getLoc(), number);
  }
  return constant;
}

/// Iterations are numbered in row-major order.
Value ViewEmitter::buildStart(const Frame &frame, Operation *op, Value base,
                              int64_t offset) {
  auto loop = cast<LoopLikeOpInterface>(op);
  Location loc = op->getLoc();
  Block &body = op->getRegion(0).front();
  auto builder = OpBuilder::atBlockBegin(&body);
  auto get = [&](OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(builder, loc, index);
  };
  SmallVector<OpFoldResult> none;
  SmallVector<OpFoldResult> lowers = loop.getLoopLowerBounds().value_or(none);
  SmallVector<OpFoldResult> steps = loop.getLoopSteps().value_or(none);
  Value start = add(builder, loc, base, offset);
  int64_t stride = frame.size;
  for (size_t dim = frame.trips.size(); dim-- > 0;) {
    Value trip = body.getArgument(dim);
    if (!isZeroInteger(lowers[dim]))
      trip = arith::SubIOp::create(builder, loc, trip, get(lowers[dim]));
    if (!isOneInteger(steps[dim]))
      trip = arith::DivUIOp::create(builder, loc, trip, get(steps[dim]));
    Value shift =
        arith::MulIOp::create(builder, loc, trip, getConstant(stride));
    start = builder.createOrFold<arith::AddIOp>(loc, shift, start);
    stride *= frame.trips[dim];
  }
  return start;
}

void ViewEmitter::emit(const Frame &frame, Value base) {
  for (auto [slot, tenant] : llvm::zip_equal(frame.slots, frame.tenants)) {
    Operation *op = tenant.op;
    if (tenant.inner) {
      emit(*tenant.inner, buildStart(*tenant.inner, op, base, slot.offset));
      continue;
    }
    OpBuilder builder(op);
    auto alloc = cast<memref::AllocOp>(op);
    Value offset = add(builder, op->getLoc(), base, slot.offset);
    Operation *view =
        memref::ViewOp::create(builder, op->getLoc(), alloc.getType(), arena,
                               offset, alloc.getDynamicSizes());
    view->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    op->replaceAllUsesWith(view);
    op->erase();
  }
}

void kerf::emitViews(const Frame &frame, Value arena) {
  ViewEmitter(arena).emit(frame, {});
}
