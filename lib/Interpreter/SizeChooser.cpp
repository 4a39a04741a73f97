//===- SizeChooser.cpp - Random sizes that often suit a function ----------===//

#include "SizeChooser.h"

#include "mlir/Interfaces/CastInterfaces.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Keeps sums of sizes far from overflow.
static constexpr int64_t maxBound = int64_t(1) << 40;
/// The greatest constant of a function that a size is made to follow.
static constexpr int64_t maxHint = 1 << 12;
/// How often to draw in search of an input that keeps all slices in bounds.
static constexpr int maxDraws = 32;

SizeChooser::SizeChooser(ArrayRef<BlockArgument> arguments,
                         const SizeHints &hints, Random &random,
                         int64_t maxSize)
    : hints(hints), random(random),
      maxSize(std::clamp<int64_t>(maxSize, 0, maxBound)),
      followsHints(!random.oneIn(16)), sharesSizes(random.oneIn(3)),
      hasEdgeCases(random.oneIn(3)) {
  int draws = followsHints && !random.oneIn(8) ? maxDraws : 1;
  SmallVector<std::optional<int64_t>> best;
  ptrdiff_t mostInBounds = -1;
  while (draws-- > 0 &&
         mostInBounds < static_cast<int64_t>(hints.getFits().size())) {
    redraw(arguments);
    ptrdiff_t inBounds =
        llvm::count_if(hints.getFits(), [&](const SizeHints::Fit &fit) {
          return isInBounds(fit);
        });
    if (inBounds > mostInBounds) {
      mostInBounds = inBounds;
      best = chosen;
    }
  }
  chosen = std::move(best);
}

void SizeChooser::redraw(ArrayRef<BlockArgument> arguments) {
  chosen.assign(hints.getGroups().size(), std::nullopt);
  common = choosePositiveSize();
  // Shapes come first, so that an index that is also a size follows them.
  for (BlockArgument argument : arguments)
    chooseShape(argument);
  for (BlockArgument argument : arguments)
    if (argument.getType().isIndex())
      chooseIndex(argument);
  for (const SizeHints::Sum &sum : hints.getSums())
    solve(sum);
}

/// Nothing for a term that the function computes.
std::optional<int64_t> SizeChooser::getValue(SizeHints::Term term) const {
  if (!term.group)
    return term.constant;
  return chosen[*term.group] ? chosen[*term.group]
                             : hints.getGroups()[*term.group].exact;
}

/// Shares a known total out among the parts that arguments decide.
void SizeChooser::solve(const SizeHints::Sum &sum) {
  std::optional<int64_t> rest = hints.getGroups()[sum.total].exact;
  SmallVector<unsigned, 3> free;
  bool hasComputedPart = false;
  for (SizeHints::Term part : sum.parts) {
    std::optional<int64_t> value = getValue(part);
    hasComputedPart |= !value;
    if (value && part.group && !hints.getGroups()[*part.group].exact)
      free.push_back(*part.group);
    else if (rest)
      rest = llvm::checkedSub(*rest, value.value_or(0));
  }
  for (unsigned group : free)
    chosen[group] = std::max<int64_t>(*chosen[group], 0);
  if (!rest || *rest < 0 || *rest > maxHint)
    return;
  for (auto [number, group] : llvm::enumerate(free)) {
    bool takesRest = number + 1 == free.size() && !hasComputedPart;
    chosen[group] = takesRest ? *rest : std::min(*chosen[group], *rest);
    *rest -= *chosen[group];
  }
}

/// A term that the function computes counts as its most harmless value.
bool SizeChooser::isInBounds(const SizeHints::Fit &fit) const {
  int64_t extent = getValue(fit.extent).value_or(maxBound);
  int64_t offset = getValue(fit.offset).value_or(0);
  int64_t size = getValue(fit.size).value_or(0);
  if (offset < 0 || size <= 0)
    return offset >= 0 && size == 0 && offset <= extent;
  int64_t last =
      llvm::checkedMulAdd(size - 1, getValue(fit.stride).value_or(1), offset)
          .value_or(-1);
  // An offset that the function computes may be what a reversal starts from.

  return offset < extent && last < extent &&
         (last >= 0 || !getValue(fit.offset));
}

Shape SizeChooser::chooseShape(BlockArgument argument) {
  if (!hasElements(getContentsType(argument.getType())))
    return {};
  auto type = cast<ShapedType>(argument.getType());
  if (!type.hasRank())
    return chooseUnranked(argument);
  Shape shape(type.getShape());
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      shape[dim] = chooseSize(hints.getGroupNumber(argument, dim));
  return shape;
}

int64_t SizeChooser::chooseIndex(BlockArgument argument) {
  unsigned group = hints.getGroupNumber(argument, SizeHints::itself);
  if (!followsHints)
    return chooseFreeIndex();
  if (chosen[group])
    return *chosen[group];
  const SizeHints::Group &hint = hints.getGroups()[group];
  int64_t index = chooseFreeIndex();
  if (hint.least > 0 && hint.least <= maxHint && index < hint.least)
    index = hint.least;
  chosen[group] = hint.exact.value_or(index);
  return *chosen[group];
}

int64_t SizeChooser::chooseFreeIndex() {
  if (hasEdgeCases && random.oneIn(6))
    return -random.between(0, std::min<int64_t>(2, maxSize));
  if (random.oneIn(8))
    return pickConstant().value_or(common);
  // An offset and a size must fit in a dimension together.
  int64_t bound = random.oneIn(3) ? maxSize : (maxSize + 2) / 3;
  return random.between(random.oneIn(2) ? 0 : std::min<int64_t>(1, bound),
                        bound);
}

/// Leans to the larger sizes, in which more slices are in bounds.
int64_t SizeChooser::choosePositiveSize() {
  int64_t low = std::min<int64_t>(1, maxSize);
  int64_t first = random.between(low, maxSize);
  return std::max(first, random.between(low, maxSize));
}

std::optional<int64_t> SizeChooser::pickConstant() {
  ArrayRef<int64_t> small =
      hints.getConstants()
          .drop_while([](int64_t value) { return value < 0; })
          .take_while([&](int64_t value) { return value <= maxSize; });
  if (small.empty())
    return std::nullopt;
  return small[random.between(0, static_cast<int64_t>(small.size()) - 1)];
}

int64_t SizeChooser::chooseFreeSize() {
  if (hasEdgeCases && random.oneIn(4))
    return random.between(0, std::min<int64_t>(1, maxSize));
  if (sharesSizes && !random.oneIn(8))
    return common;
  if (std::optional<int64_t> size = pickConstant(); size > 0 && random.oneIn(6))
    return *size;
  return choosePositiveSize();
}

int64_t SizeChooser::chooseSize(unsigned number) {
  if (!followsHints)
    return chooseFreeSize();
  if (chosen[number])
    return *chosen[number];
  const SizeHints::Group &group = hints.getGroups()[number];
  int64_t size = chooseFreeSize();
  if (group.exact && *group.exact >= 0 && *group.exact <= maxHint)
    size = *group.exact;
  else if (size < group.least && group.least > 1 && group.least <= maxHint)
    size = group.least + random.between(0, maxSize);
  chosen[number] = size;
  return size;
}

/// Mostly takes the shape that a user casts the argument to.
Shape SizeChooser::chooseUnranked(BlockArgument argument) {
  Shape shape(random.between(0, 3), ShapedType::kDynamic);
  for (Operation *user : argument.getUsers()) {
    if (!followsHints || !isa<CastOpInterface>(user))
      continue;
    if (auto type = dyn_cast<RankedTensorType>(
            getContentsType(user->getResultTypes()[0])))
      shape = Shape(type.getShape());
  }
  for (int64_t &size : shape)
    if (ShapedType::isDynamic(size))
      size = chooseFreeSize();
  return shape;
}
