//===- Counterexample.cpp - Show an input that breaks a rewrite -----------===//

#include "Validate/Counterexample.h"

#include "Interpreter/OnDemand.h"
#include "Validate/Locations.h"
#include "Validate/Tester.h"
#include "kerf/Interpreter/Literal.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::validate;

static constexpr int64_t maxGridSide = 16;

static bool isSpelled(const Counterexample &counterexample, size_t number) {
  return !counterexample.drawn[number] ||
         counterexample.arguments[number].getNumElements() <=
             maxSpelledElements;
}

/// A large argument whose elements are all alike takes one word.
static std::string spell(const RuntimeValue &value) {
  if (std::optional<std::string> literal = interpreter::getShortLiteral(value))
    return *literal;
  if (value.isPoison() || value.getNumElements() <= maxSpelledElements)
    return toLiteral(value);
  Element first = value.getElement(0);
  bool isUniform =
      llvm::all_of(llvm::seq(value.getNumElements()), [&](int64_t number) {
        return value.getElement(number).bits == first.bits;
      });
  return isUniform ? formatShape(value.getFullShape()) + ":" +
                         toLiteral(first, value.getType())
                   : toLiteral(value);
}

std::vector<std::string>
mlir::kerf::getRunFlags(const Counterexample &counterexample) {
  std::vector<std::string> flags;
  bool draws = false;
  for (auto [number, argument] : llvm::enumerate(counterexample.arguments)) {
    bool spelled = isSpelled(counterexample, number);
    flags.push_back("--arg=" + (spelled ? spell(argument) : "_"));
    draws |= !spelled;
  }
  if (draws) {
    flags.push_back("--seed=" + std::to_string(counterexample.seed));
    flags.push_back("--max-size=" + std::to_string(counterexample.maxSize));
  }
  if (counterexample.isOneElement) {
    const Difference &difference = counterexample.difference;
    flags.push_back("--seed=" + std::to_string(counterexample.seed));
    flags.push_back("--result=" + std::to_string(difference.number));
    flags.push_back(llvm::formatv("--element={0:$[,]}",
                                  llvm::make_range(difference.position.begin(),
                                                   difference.position.end())));
  }
  if (counterexample.skipsTrips)
    flags.emplace_back("--skip-trips");
  if (counterexample.layoutSeed != 0)
    flags.push_back("--layout-seed=" +
                    std::to_string(counterexample.layoutSeed));
  return flags;
}

static std::string summarize(const RuntimeValue &value) {
  if (!value.isPoison())
    return value.getNumElements() <= maxSpelledElements
               ? toLiteral(value)
               : "a tensor of shape " + formatShape(value.getShape());
  std::string text = "poison";
  if (value.getPoisonOrigin())
    text += " from " + describeOp(value.getPoisonOrigin());
  return text + ": " + value.getPoisonReason().str();
}

static std::string describeElement(const RuntimeValue &value, int64_t number) {
  Element element = value.getElement(number);
  return (element.specified ? toLiteral(element, value.getType())
          : element.poison  ? "poison"
                            : "unspecified") +
         (element.writer ? ", written by " + describeOp(element.writer)
                         : ", from an argument");
}

/// Prints both values side by side, with `*` at each element that is wrong.
static void printGrids(raw_ostream &os, const RuntimeValue &before,
                       const RuntimeValue &after) {
  SmallVector<int64_t> shape = before.getFullShape();
  if (shape.empty() || shape.size() > 2 ||
      llvm::any_of(shape, [](int64_t size) { return size > maxGridSide; }))
    return;
  std::vector<std::string> left, right;
  size_t width = 0;
  for (int64_t number = 0; number < before.getNumElements(); ++number) {
    Element a = before.getElement(number), b = after.getElement(number);
    left.push_back(toLiteral(a, before.getType()));
    right.push_back(toLiteral(b, after.getType()));
    if (a.specified && left.back() != right.back())
      right.back().insert(0, "*");
    width = std::max({width, left.back().size(), right.back().size()});
  }
  size_t columns = shape.back();
  size_t half = std::max(columns * (width + 1), StringRef(" before").size());
  os << "   " << llvm::left_justify(" before", half) << "  | after\n";
  for (size_t first = 0; first < left.size(); first += columns) {
    auto getRow = [&](ArrayRef<std::string> cells) {
      std::string row;
      for (const std::string &cell : cells.slice(first, columns))
        row += std::string(width + 1 - cell.size(), ' ') + cell;
      return row;
    };
    os << "   " << llvm::left_justify(getRow(left), half) << "  |"
       << getRow(right) << "\n";
  }
}

static std::string describeEffect(const Outcome &outcome, unsigned number) {
  return number < outcome.effects.size()
             ? describeOp(outcome.effects[number].op)
             : "no further effect";
}

void mlir::kerf::printCounterexample(raw_ostream &os,
                                     const Counterexample &counterexample) {
  for (auto [number, argument] : llvm::enumerate(counterexample.arguments))
    os << "  argument " << number << ": " << summarize(argument) << "\n";
  if (counterexample.destroyingWrite)
    os << "  " << describeOp(counterexample.destroyingWrite)
       << " overwrites a value that " << describeOp(counterexample.starvedRead)
       << " needs\n";
  if (counterexample.after.cause)
    os << "  " << describeOp(counterexample.after.op) << " fails because of "
       << describeOp(counterexample.after.cause) << "\n";
  auto printSides = [&](const Twine &before, const Twine &after) {
    os << "  before: " << before << "\n  after:  " << after << "\n";
  };
  const Difference &difference = counterexample.difference;
  switch (difference.kind) {
  case Difference::Kind::UndefinedBehavior:
    return printSides("defined", "undefined in " +
                                     describeOp(counterexample.after.op) +
                                     ": " + counterexample.after.reason);
  case Difference::Kind::Effect:
    return printSides(
        describeEffect(counterexample.before, difference.effect.value_or(0)),
        describeEffect(counterexample.after, difference.effect.value_or(0)));
  case Difference::Kind::Poison:
  case Difference::Kind::Shape:
    return printSides(summarize(difference.before),
                      summarize(difference.after));
  case Difference::Kind::Element:
    printSides(describeElement(difference.before, difference.element),
               describeElement(difference.after, difference.element));
    if (counterexample.firstWrongOp)
      os << "  " << describeOp(counterexample.firstWrongOp)
         << " is the first to compute a value that the original does not\n";
    if (!counterexample.isOneElement)
      printGrids(os, difference.before, difference.after);
  }
}

std::string validate::describeInput(const Counterexample &counterexample) {
  std::string text = "on this input:\n";
  llvm::raw_string_ostream os(text);
  printCounterexample(os, counterexample);
  return StringRef(text).rtrim().str();
}

void validate::restoreOrigins(Counterexample &counterexample) {
  interpreter::restoreOrigins(counterexample.before);
  interpreter::restoreOrigins(counterexample.after);
  interpreter::restoreOrigins(counterexample.difference.before);
  interpreter::restoreOrigins(counterexample.difference.after);
  for (Operation **op :
       {&counterexample.destroyingWrite, &counterexample.starvedRead,
        &counterexample.firstWrongOp})
    *op = interpreter::getOrigin(*op);
}
