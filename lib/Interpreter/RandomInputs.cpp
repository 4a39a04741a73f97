//===- RandomInputs.cpp - Seeded arguments for a function -----------------===//

#include "kerf/Interpreter/RandomInputs.h"

#include "Scalars.h"
#include "SizeHints.h"
#include "Storage.h"
#include "mlir/Interfaces/CastInterfaces.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

/// SplitMix64. The standard distributions differ between C++ libraries, and the
/// standard engines cost more to seed than a small run takes.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  /// A number in `[low, high]`.
  int64_t between(int64_t low, int64_t high) {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return low + static_cast<int64_t>(bits % (uint64_t(high - low) + 1));
  }

  bool oneIn(int64_t count) { return between(1, count) == 1; }

private:
  uint64_t state;
};

/// Chooses the sizes and `index` values of one input.
class SizeChooser {
public:
  SizeChooser(const SizeHints &hints, Random &random, int64_t maxSize)
      : hints(hints), random(random),
        maxSize(std::clamp<int64_t>(maxSize, 0, maxBound)),
        chosen(hints.getGroups().size()), common(getPositiveSize()),
        followsHints(!random.oneIn(16)), sharesSizes(random.oneIn(3)),
        hasEdgeCases(random.oneIn(3)) {}

  Shape chooseShape(BlockArgument argument) {
    if (!hasElements(argument.getType()))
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

  /// Call this after all shapes are chosen, so that it can follow them.
  int64_t chooseIndex(BlockArgument argument) {
    unsigned group = hints.getGroupNumber(argument, SizeHints::itself);
    if (!followsHints)
      return chooseFreeIndex();
    if (!chosen[group])
      chosen[group] =
          hints.getGroups()[group].exact.value_or(chooseFreeIndex());
    return *chosen[group];
  }

  int64_t chooseFreeIndex() {
    if (hasEdgeCases && random.oneIn(6))
      return -random.between(0, std::min<int64_t>(2, maxSize));
    if (random.oneIn(8))
      return pickConstant().value_or(common);
    // An offset and a size must fit in a dimension together.
    int64_t bound = random.oneIn(3) ? maxSize : (maxSize + 2) / 3;
    return random.between(random.oneIn(2) ? 0 : std::min<int64_t>(1, bound),
                          bound);
  }

private:
  /// Keeps sums of sizes far from overflow.
  static constexpr int64_t maxBound = int64_t(1) << 40;
  /// The greatest constant of a function that a size is made to follow.
  static constexpr int64_t maxHint = 1 << 12;

  /// Leans to the larger sizes, in which more slices are in bounds.
  int64_t getPositiveSize() {
    int64_t low = std::min<int64_t>(1, maxSize);
    int64_t first = random.between(low, maxSize);
    return std::max(first, random.between(low, maxSize));
  }

  std::optional<int64_t> pickConstant() {
    ArrayRef<int64_t> small =
        hints.getConstants()
            .drop_while([](int64_t value) { return value < 0; })
            .take_while([&](int64_t value) { return value <= maxSize; });
    if (small.empty())
      return std::nullopt;
    return small[random.between(0, std::ssize(small) - 1)];
  }

  int64_t chooseFreeSize() {
    if (hasEdgeCases && random.oneIn(4))
      return random.between(0, std::min<int64_t>(1, maxSize));
    if (sharesSizes)
      return common;
    if (std::optional<int64_t> size = pickConstant();
        size > 0 && random.oneIn(6))
      return *size;
    return getPositiveSize();
  }

  int64_t chooseSize(unsigned number) {
    if (!followsHints)
      return chooseFreeSize();
    if (chosen[number])
      return *chosen[number];
    const SizeHints::Group &group = hints.getGroups()[number];
    int64_t size = chooseFreeSize();
    if (group.exact && *group.exact >= 0 && *group.exact <= maxHint)
      size = *group.exact;
    else if (size < group.least && group.least <= maxHint &&
             !(hasEdgeCases && group.least == 1))
      size = group.least + random.between(0, maxSize / 3);
    chosen[number] = size;
    return size;
  }

  /// Mostly takes the shape that a user casts the argument to.
  Shape chooseUnranked(BlockArgument argument) {
    Shape shape(random.between(0, 3), ShapedType::kDynamic);
    for (Operation *user : argument.getUsers()) {
      if (!followsHints || !isa<CastOpInterface>(user))
        continue;
      if (auto type = dyn_cast<RankedTensorType>(user->getResultTypes()[0]))
        shape = Shape(type.getShape());
    }
    for (int64_t &size : shape)
      if (ShapedType::isDynamic(size))
        size = chooseFreeSize();
    return shape;
  }

  const SizeHints &hints;
  Random &random;
  int64_t maxSize;
  SmallVector<std::optional<int64_t>> chosen;
  int64_t common;
  bool followsHints, sharesSizes, hasEdgeCases;
};

/// Turns whole numbers into scalars of one type.
class NumberEncoder {
public:
  /// Floats are multiplied by `scale`.
  NumberEncoder(Type type, double scale)
      : complex(dyn_cast<ComplexType>(getScalarType(type))),
        format(Format::get(complex ? complex.getElementType() : type)),
        scale(scale) {}

  APInt operator()(int64_t number) const {
    APInt real = encode(number);
    return complex ? encode(number + 1).concat(real) : real;
  }

private:
  APInt encode(int64_t number) const {
    if (!format.semantics)
      return APInt(64, number, /*isSigned=*/true).sextOrTrunc(format.width);
    if (format.isSingle)
      return APInt::floatToBits(static_cast<float>(double(number) * scale));
    // Narrow floats wrap around before they run out of whole numbers.
    unsigned precision = APFloat::semanticsPrecision(*format.semantics);
    if (precision < 24)
      number %= (int64_t(1) << precision) + 1;
    return format.round(APFloat(double(number) * scale))
        .value_or(APInt::getZero(format.width));
  }

  ComplexType complex;
  Format format;
  double scale;
};

} // namespace

RuntimeValue kerf::getCountingValue(Type type, ArrayRef<int64_t> shape,
                                    int64_t first) {
  RuntimeValue value = RuntimeValue::getUnspecified(type, shape);
  NumberEncoder encode(type, 1);
  for (int64_t number : llvm::seq(value.getNumElements()))
    value.setElement(number, {encode(first + number)});
  return value;
}

/// `count` different numbers other than 0 in random order, at times with
/// negative ones.
static std::vector<int64_t> shuffleNumbers(int64_t count, Random &random) {
  std::vector<int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  for (int64_t i = count - 1; i > 0; --i)
    std::swap(numbers[i], numbers[random.between(0, i)]);
  if (random.oneIn(2))
    for (int64_t &number : numbers)
      number = random.oneIn(3) ? -number : number;
  return numbers;
}

/// Whether the elements of `type` are drawn as positions, not as data. Integer
/// scalars and tensors may be either.
static bool holdsPositions(Type type, Random &random) {
  Type scalar = getScalarType(type);
  if (!scalar.isInteger() || scalar.isInteger(1))
    return scalar.isIndex();
  return hasElements(type) ? random.oneIn(8) : random.oneIn(2);
}

InputGenerator::InputGenerator(FunctionOpInterface function)
    : function(function), hints(std::make_unique<SizeHints>(function)) {}
InputGenerator::InputGenerator(InputGenerator &&) noexcept = default;
InputGenerator &InputGenerator::operator=(InputGenerator &&) noexcept = default;
InputGenerator::~InputGenerator() = default;

llvm::Expected<SmallVector<RuntimeValue>>
InputGenerator::generate(uint64_t seed, const InputOptions &options) const {
  Random random(seed);
  SizeChooser sizes(*hints, random, options.maxSize);
  ArrayRef<BlockArgument> arguments =
      FunctionOpInterface(function).getArguments();

  SmallVector<RuntimeValue> values;
  int64_t room = options.maxElements;
  int64_t count = 0;
  for (BlockArgument argument : arguments) {
    Shape shape = sizes.chooseShape(argument);
    int64_t words = countWords(argument.getType(), shape);
    if (words > room)
      return llvm::createStringError("the arguments have more than " +
                                     Twine(options.maxElements) + " elements");
    room -= words;
    values.push_back(RuntimeValue::getUnspecified(argument.getType(), shape));
    count += values.back().getNumElements();
  }

  // A power of two keeps the numbers exact and brings them below 4.
  int magnitude = llvm::bit_width(static_cast<uint64_t>(count));
  double scale = hints->prefersSmallFloats() ? std::ldexp(4, -magnitude) : 1;
  std::vector<int64_t> numbers = shuffleNumbers(count, random);
  for (auto [argument, value] : llvm::zip_equal(arguments, values)) {
    Type type = argument.getType();
    NumberEncoder encode(type, scale);
    bool isPosition = holdsPositions(type, random);
    bool isBoolean = getScalarType(type).isInteger(1);
    for (int64_t element : llvm::seq(value.getNumElements())) {
      int64_t number = numbers[--count];
      if (type.isIndex())
        number = sizes.chooseIndex(argument);
      else if (isPosition)
        number = sizes.chooseFreeIndex();
      else if (isBoolean)
        number = random.between(0, 1);
      value.setElement(element, {encode(number)});
    }
  }
  return values;
}
