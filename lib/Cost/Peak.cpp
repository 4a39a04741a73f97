//===- Peak.cpp - The buffers of a function, and their peak ---------------===//

#include "Peak.h"

#include "../Bufferize/Arena/Bounds.h"
#include "Sizes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

/// The views of `buffer`, if it is only used as an arena with a fixed plan.
static SmallVector<memref::ViewOp> getArenaViews(Value buffer) {
  SmallVector<memref::ViewOp> views;
  for (Operation *user : buffer.getUsers()) {
    auto view = dyn_cast<memref::ViewOp>(user);
    if (view && view.getType().hasStaticShape() &&
        getConstantIntValue(view.getByteShift()))
      views.push_back(view);
    else if (!isa<memref::DeallocOp>(user))
      return {};
  }
  return views;
}

Amount cost::findBuffers(Region &body, const Tally &tally,
                         const Bufferized &bufferized, Callees &callees,
                         FunctionCost &function) {
  Lifetimes lifetimes(body, callees);
  // As in bench/footprint.py.
  Lifetimes::Precision precision;
  precision.ignoresNextIteration = true;
  SmallVector<Slot> slots;
  SmallVector<std::pair<Value, Amount>> allocations;
  for (const auto &[key, traffic] : tally) {
    auto [op, measure] = key;
    if (measure != Measure::Allocation || traffic.executions == 0 ||
        op->getParentOfType<linalg::LinalgOp>())
      continue;
    Interval life = lifetimes.get(op->getResult(0), precision).interval;
    if (life.empty())
      continue;
    slots.push_back({life, int64_t(std::min(traffic.largest.guess(),
                                            double(kMaxSlotSize)))});
    allocations.emplace_back(op->getResult(0), traffic.largest);
  }
  pack(slots);
  function.peakPlace = findPeak(slots).place;

  Amount peak;
  auto add = [&](Value buffer, const Amount &bytes, const Slot &slot) {
    function.buffers.push_back({bufferized.getOrigin(buffer.getLoc()).source,
                                buffer.getType(), bytes.toBytes(),
                                slot.life.first, slot.life.last, slot.offset,
                                slot.size});
  };
  for (auto [slot, allocation] : llvm::zip_equal(slots, allocations)) {
    auto &[buffer, bytes] = allocation;
    if (slot.life.contains({function.peakPlace, function.peakPlace}))
      peak += bytes;
    SmallVector<memref::ViewOp> views = getArenaViews(buffer);
    if (views.empty())
      add(buffer, bytes, slot);
    llvm::sort(views, [&](Operation *lhs, Operation *rhs) {
      return lifetimes.getInterval(lhs).first <
             lifetimes.getInterval(rhs).first;
    });
    for (memref::ViewOp view : views) {
      Amount size = Sizes::getStaticBytes(view.getType());
      Interval life = lifetimes.get(view, {/*splitsBranches=*/true}).interval;
      int64_t shift = std::clamp<int64_t>(
          getConstantIntValue(view.getByteShift()).value_or(0), 0, slot.size);
      if (!life.empty())
        add(view, size,
            {life, size.getNumber().value_or(0), 1, slot.offset + shift});
    }
  }
  // An arena is at its peak throughout, so the place shown is where it is
  // fullest.
  if (slots.size() != function.buffers.size()) {
    SmallVector<Slot> shown;
    for (const CostBuffer &buffer : function.buffers)
      shown.push_back(
          {{buffer.first, buffer.last}, std::min(buffer.extent, kMaxSlotSize)});
    function.peakPlace = findPeak(shown).place;
  }
  return peak;
}
