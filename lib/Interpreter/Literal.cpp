//===- Literal.cpp - Runtime values as text -------------------------------===//

#include "kerf/Interpreter/Literal.h"

#include "Frame.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

/// The fewest digits that read back as `value`.
template <typename T>
static std::string printShortest(T value) {
  std::array<char, 32> buffer = {};
  char *first = buffer.data();
  return {first, std::to_chars(first, first + buffer.size(), value).ptr};
}

static std::string printFloat(const APInt &bits, const Format &format) {
  APFloat value = format.toFloat(bits);
  if (value.isInfinity())
    return value.isNegative() ? "-inf" : "inf";
  if (value.isNaN()) {
    if (bits == format.round(APFloat::getQNaN(APFloat::IEEEdouble())))
      return "nan";
    return "0x" + llvm::toString(bits, 16, /*Signed=*/false);
  }
  SmallString<32> text;
  if (format.width > 64)
    value.toString(text);
  else if (format.isDouble)
    text = printShortest(format.toDouble(bits));
  else
    text = printShortest(static_cast<float>(format.toDouble(bits)));
  if (text.find_first_of(".eE") == StringRef::npos)
    text += ".0";
  return std::string(text);
}

static std::string printScalar(const APInt &bits, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    unsigned half = bits.getBitWidth() / 2;
    Type part = complex.getElementType();
    return "(" + printScalar(bits.trunc(half), part) + ", " +
           printScalar(bits.extractBits(half, half), part) + ")";
  }
  if (isa<FloatType>(type))
    return printFloat(bits, Format::get(type));
  if (type.isSignlessInteger(1))
    return bits.isOne() ? "true" : "false";
  if (bits.isZero())
    return "0";
  return llvm::toString(bits, 10, /*Signed=*/!type.isUnsignedInteger());
}

std::string kerf::formatShape(ArrayRef<int64_t> shape) {
  return llvm::formatv("{0:$[x]}", llvm::iterator_range(shape));
}

std::string kerf::toLiteral(const Element &element, Type type) {
  if (element.poison)
    return "poison";
  return element.specified ? printScalar(element.bits, getScalarType(type))
                           : "?";
}

std::string kerf::toLiteral(const RuntimeValue &value) {
  if (value.isPoison())
    return "poison";
  SmallVector<int64_t> shape = value.getFullShape();
  if (value.getNumElements() == 0)
    return formatShape(shape) + ":[]";

  // A bare `poison` would be an invalid view.
  if (shape.empty() && value.getElement(0).poison)
    return ":poison";

  std::string text;
  forEachPosition(shape, [&](ArrayRef<int64_t> position, int64_t number) {
    // Each index at the end that is back at 0 starts a new list.
    size_t lists = 0;
    while (lists < position.size() && position.rbegin()[lists] == 0)
      ++lists;
    if (number != 0)
      text.append(lists, ']').append(", ");
    text.append(lists, '[');
    text += toLiteral(value.getElement(number), value.getType());
    return true;
  });
  return text.append(shape.size(), ']');
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

static std::optional<APInt> parseInteger(StringRef word, Type type) {
  unsigned width = getScalarWidth(type);
  if (width == 1 && (word == "true" || word == "false"))
    return APInt(1, word == "true");
  bool negative = word.consume_front("-");
  APInt value;
  if (word.getAsInteger(10, value))
    return std::nullopt;
  value = value.zext(std::max(value.getBitWidth(), width) + 1);
  if (negative)
    value.negate();
  // A signless integer may be written either way, as in the IR.
  bool fitsSigned = !type.isUnsignedInteger() && value.isSignedIntN(width);
  bool fitsUnsigned =
      !type.isSignedInteger() && !type.isIndex() && value.isIntN(width);
  if (!fitsSigned && !fitsUnsigned)
    return std::nullopt;
  return value.trunc(width);
}

static std::optional<APInt> parseFloat(StringRef word, const Format &format) {
  // Formats below 16 bits lack special values that APFloat would try to make.
  APFloat value(format.width < 16 ? APFloat::IEEEdouble() : *format.semantics);
  std::optional<APFloat::opStatus> status = llvm::expectedToOptional(
      value.convertFromString(word, APFloat::rmNearestTiesToEven));
  if (!status || (*status & APFloat::opOverflow))
    return std::nullopt;
  if (value.isFinite() && format.width < 16 &&
      std::abs(value.convertToDouble()) >
          APFloat::getLargest(*format.semantics).convertToDouble())
    return std::nullopt;
  return format.round(value);
}

static std::optional<APInt> parseNumber(StringRef word, Type type) {
  if (word.consume_front("0x")) {
    APInt bits;
    unsigned width = getScalarWidth(type);
    if (word.getAsInteger(16, bits) || !bits.isIntN(width))
      return std::nullopt;
    return bits.zextOrTrunc(width);
  }
  if (isa<FloatType>(type))
    return parseFloat(word, Format::get(type));
  return parseInteger(word, type);
}

namespace {

/// Reads the elements of a literal, and the shape that its lists have.
class ListParser {
public:
  ListParser(StringRef text, size_t start, Type type)
      : text(text), rest(text.substr(start)), type(getScalarType(type)) {}

  llvm::Error parse() {
    if (parseItem(0) && !rest.ltrim().empty())
      fail("expected the end");
    return message.empty() ? llvm::Error::success()
                           : llvm::createStringError(message);
  }

  std::vector<Element> elements;
  Shape shape;

private:
  static constexpr size_t maxRank = 1000;
  static constexpr int64_t notYetKnown = -1;

  bool fail(const Twine &what) {
    size_t column = text.size() - rest.ltrim().size() + 1;
    message = (what + " at column " + Twine(column)).str();
    return false;
  }

  bool accept(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  bool expect(StringRef token) {
    return accept(token) || fail("expected '" + token + "'");
  }

  bool parseScalar(Type scalarType, APInt &bits) {
    if (auto complex = dyn_cast<ComplexType>(scalarType)) {
      APInt real;
      if (!expect("(") || !parseScalar(complex.getElementType(), real) ||
          !expect(",") || !parseScalar(complex.getElementType(), bits))
        return false;
      bits = bits.concat(real);
      return expect(")");
    }
    rest = rest.ltrim();
    StringRef word = rest.take_front(rest.find_first_of(",[]() \t\r\n"));
    std::optional<APInt> number = parseNumber(word, scalarType);
    if (!number)
      return fail(llvm::formatv("expected a value of type {0}", scalarType));
    bits = *number;
    rest = rest.drop_front(word.size());
    return true;
  }

  bool parseItem(size_t depth) {
    bool isList = rest.ltrim().starts_with("[");
    // The first element fixes the rank.
    if (isList && depth == shape.size() && elements.empty())
      shape.push_back(notYetKnown);
    if (isList != (depth < shape.size()))
      return fail(isList ? "expected an element" : "expected '['");
    if (isList)
      return depth < maxRank ? parseList(depth)
                             : fail("more than " + Twine(maxRank) + " levels");
    Element &element = elements.emplace_back();
    element.bits = APInt::getZero(getScalarWidth(type));
    element.poison = accept("poison");
    element.specified = !element.poison && !accept("?");
    return !element.specified || parseScalar(type, element.bits);
  }

  bool parseList(size_t depth) {
    accept("[");
    int64_t length = 0;
    for (; !accept("]"); ++length) {
      if (length != 0 && !accept(","))
        return fail("expected ',' or ']'");
      if (!parseItem(depth + 1))
        return false;
    }
    if (shape[depth] != notYetKnown && shape[depth] != length)
      return fail("lists of unlike lengths end");
    shape[depth] = length;
    return true;
  }

  StringRef text, rest;
  Type type;
  std::string message;
};

} // namespace

static std::optional<Shape> parseShape(StringRef text) {
  Shape shape;
  if (text.trim().empty())
    return shape;
  for (StringRef size : llvm::split(text, 'x'))
    if (size.trim().getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
      return std::nullopt;
  return shape;
}

/// The full shape of all values of `type`, if they have the same.
static std::optional<Shape> getStaticFullShape(Type type) {
  if (!hasElements(type) || !cast<ShapedType>(type).hasStaticShape())
    return std::nullopt;
  Shape shape(cast<ShapedType>(type).getShape());
  llvm::append_range(shape, getLaneShape(type));
  return shape;
}

llvm::Expected<RuntimeValue> kerf::parseLiteral(StringRef text, Type type,
                                                int64_t maxElements) {
  auto fail = [](const Twine &what) { return llvm::createStringError(what); };
  type = getContentsType(type);
  if (text.trim() == "poison")
    return RuntimeValue::getPoison(type, nullptr, "given as an input");

  size_t colon = text.find(':');
  bool spellsShape = colon != StringRef::npos;
  std::optional<Shape> known = spellsShape ? parseShape(text.take_front(colon))
                                           : getStaticFullShape(type);
  if (spellsShape && !known)
    return fail("expected a shape such as 2x3 before ':'");
  ListParser parser(text, spellsShape ? colon + 1 : 0, type);
  if (llvm::Error error = parser.parse())
    return error;

  // One element or one flat list may stand for a shape that is known.
  bool isSplat = parser.shape.empty();
  bool fillsKnown = known && (isSplat || *known == parser.shape ||
                              parser.shape == Shape{countPositions(*known)});
  if (spellsShape && !fillsKnown)
    return fail("the elements do not fill the shape " + formatShape(*known));
  ArrayRef<int64_t> full = fillsKnown ? *known : parser.shape;
  ArrayRef<int64_t> lanes = getLaneShape(type);
  if (full.take_back(lanes.size()) != lanes ||
      !admitsShape(type, full.drop_back(lanes.size())))
    return fail(llvm::formatv("shape {0} contradicts the type {1}",
                              describeShape(full), type));
  ArrayRef<int64_t> shape = full.drop_back(lanes.size());
  maxElements = std::min(maxElements, maxWords);
  if (countWords(type, shape) > maxElements)
    return fail("more than " + Twine(maxElements) + " elements");

  RuntimeValue value = RuntimeValue::getUnspecified(type, shape);
  for (int64_t number : llvm::seq(value.getNumElements()))
    value.setElement(number, parser.elements[isSplat ? 0 : number]);
  return value;
}
