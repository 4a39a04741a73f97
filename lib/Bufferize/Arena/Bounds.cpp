//===- Bounds.cpp - The most room that an allocation needs ----------------===//

#include "Bounds.h"

#include "../../Geometry/Estimates.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::kerf;

/// What `malloc` gives, on which code may rely unless it asks for another.
static constexpr int64_t kDefaultAlignment = 16;

Bounds::Bounds(Operation *function)
    : indices({/*memRefs=*/true, /*integers=*/true}),
      layout(DataLayout::closest(function)) {}

std::optional<int64_t> Bounds::getBound(SymInt value) {
  if (!value.isKnown())
    return std::nullopt;
  Facts facts;
  int64_t proved = getRange(value).max;
  if (proved > kMaxSlotSize) {
    if (!facts.provesAtMost(value, kMaxSlotSize))
      return std::nullopt;
    proved = kMaxSlotSize;
  }
  if (value.isConstant() || !facts.provesLess(value, proved))
    return std::max<int64_t>(proved, 0);
  for (int64_t unproved = -1; unproved + 1 < proved;) {
    int64_t middle = (unproved + proved) / 2;
    (facts.provesAtMost(value, middle) ? proved : unproved) = middle;
  }
  return std::max<int64_t>(proved, 0);
}

/// LLVM pads a scalar, and the rows of a vector, to a power of two.
static std::optional<Slot> getElement(Type type, const DataLayout &layout) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    std::optional<Slot> part = getElement(complex.getElementType(), layout);
    if (part)
      part->size *= 2;
    return part;
  }
  int64_t numRows = 1, rowLength = 1;
  if (auto vector = dyn_cast<VectorType>(type);
      vector && !vector.isScalable()) {
    rowLength = vector.getRank() ? vector.getShape().back() : 1;
    numRows = vector.getNumElements() / rowLength;
    type = vector.getElementType();
  }
  if (!type.isIntOrIndexOrFloat() || numRows * rowLength > (1 << 16))
    return std::nullopt;
  auto row = int64_t(llvm::PowerOf2Ceil(
      rowLength * llvm::PowerOf2Ceil(layout.getTypeSize(type))));
  return Slot{{}, row * numRows, row};
}

std::variant<Slot, StringRef> Bounds::getSlot(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  if (!type.getLayout().isIdentity())
    return "it has a layout of its own";
  std::optional<Slot> slot = getElement(type.getElementType(), layout);
  if (!slot)
    return "the size of its elements is not known";
  uint64_t asked = alloc.getAlignment().value_or(kDefaultAlignment);
  if (asked > (1 << 30) || (asked && !llvm::isPowerOf2_64(asked)))
    return "its alignment is no power of two, or is too large";
  slot->alignment = std::max({slot->alignment, int64_t(asked), int64_t(1)});
  for (SymInt size :
       indices.getValues(type.getShape(), alloc.getDynamicSizes())) {
    std::optional<int64_t> bound = getBound(size);
    if (!bound || llvm::MulOverflow(slot->size, *bound, slot->size) ||
        slot->size > kMaxSlotSize)
      return "its size has no bound that can be proved";
  }
  if (!type.hasStaticShape() && slot->size > kMaxReserve)
    return "the bound on its size is more than 256 MiB";
  return *slot;
}

std::optional<SmallVector<int64_t>> Bounds::getTrips(Operation *op) {
  auto loop = cast<LoopLikeOpInterface>(op);
  auto lowers = loop.getLoopLowerBounds(), uppers = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!lowers || !uppers || !steps)
    return std::nullopt;
  SmallVector<int64_t> trips;
  for (auto [lower, upper, step] : llvm::zip_equal(*lowers, *uppers, *steps)) {
    std::optional<int64_t> length =
        getBound(indices.getValue(upper) - indices.getValue(lower));
    if (!length)
      return std::nullopt;
    int64_t leastStep =
        std::max<int64_t>(getRange(indices.getValue(step)).min, 1);
    trips.push_back(llvm::divideCeilSigned(*length, leastStep));
  }
  return trips;
}
