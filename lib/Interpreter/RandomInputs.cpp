//===- RandomInputs.cpp - Seeded arguments for a function -----------------===//

#include "kerf/Interpreter/RandomInputs.h"

#include "Expansion.h"
#include "Scalars.h"
#include "SizeChooser.h"
#include "Storage.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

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
    : expansion(std::make_unique<Expansion>(function)),
      hints(std::make_unique<SizeHints>(expansion->getFunction())) {}
InputGenerator::InputGenerator(InputGenerator &&) noexcept = default;
InputGenerator &InputGenerator::operator=(InputGenerator &&) noexcept = default;
InputGenerator::~InputGenerator() = default;

llvm::Expected<SmallVector<RuntimeValue>>
InputGenerator::generate(uint64_t seed, const InputOptions &options) const {
  Random random(seed);

  ArrayRef<BlockArgument> arguments = expansion->getFunction().getArguments();
  SizeChooser sizes(arguments, *hints, random, options.maxSize);

  SmallVector<RuntimeValue> values;
  int64_t limit = std::min(options.maxElements, maxWords);
  int64_t room = limit;
  int64_t count = 0;
  for (BlockArgument argument : arguments) {
    Shape shape = sizes.chooseShape(argument);
    Type type = getContentsType(argument.getType());
    int64_t words = countWords(type, shape);
    if (words > room)
      return llvm::createStringError("the arguments have more than " +
                                     Twine(limit) + " elements");
    room -= words;
    values.push_back(RuntimeValue::getUnspecified(type, shape));
    count += values.back().getNumElements();
  }

  // A power of two keeps the numbers exact and brings them below 4.
  int magnitude = llvm::bit_width(static_cast<uint64_t>(count));
  double scale = hints->prefersSmallFloats() ? std::ldexp(4, -magnitude) : 1;
  std::vector<int64_t> numbers = shuffleNumbers(count, random);
  for (auto [argument, value] : llvm::zip_equal(arguments, values)) {
    Type type = value.getType();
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
