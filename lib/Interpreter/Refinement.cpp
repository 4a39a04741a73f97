//===- Refinement.cpp - Compare two runs on one input ---------------------===//

#include "kerf/Interpreter/Refinement.h"

#include "Frame.h"
#include "kerf/Interpreter/Literal.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static bool areSameScalar(const APInt &a, const APInt &b, Type type) {
  if (a == b)
    return true;
  if (auto complex = dyn_cast<ComplexType>(type)) {
    unsigned half = a.getBitWidth() / 2;
    Type part = complex.getElementType();
    return areSameScalar(a.trunc(half), b.trunc(half), part) &&
           areSameScalar(a.extractBits(half, half), b.extractBits(half, half),
                         part);
  }
  Format format = Format::get(type);
  return format.semantics && format.toFloat(a).isNaN() &&
         format.toFloat(b).isNaN();
}

static std::optional<int64_t> findChangedElement(const RuntimeValue &before,
                                                 const RuntimeValue &after) {
  Type type = getScalarType(before.getType());
  for (int64_t number : llvm::seq(before.getNumElements())) {
    Element expected = before.getElement(number);
    Element actual = after.getElement(number);
    if (expected.specified &&
        !(actual.specified && areSameScalar(expected.bits, actual.bits, type)))
      return number;
  }
  return std::nullopt;
}

static std::string describePoison(const RuntimeValue &poison) {
  Operation *origin = poison.getPoisonOrigin();
  if (!origin)
    return " is poison";
  return llvm::formatv(" is poison from '{0}': {1}",
                       origin->getName().getStringRef(),
                       poison.getPoisonReason());
}

/// The message of the difference lacks its subject.
static std::optional<Difference> compareValues(const RuntimeValue &before,
                                               const RuntimeValue &after) {
  if (before.isPoison())
    return std::nullopt;
  Difference difference;
  if (after.isPoison()) {
    difference.kind = Difference::Kind::Poison;
    difference.message = describePoison(after);
  } else if (before.getShape() != after.getShape()) {
    difference.kind = Difference::Kind::Shape;
    difference.message = " has shape " + describeShape(after.getShape()) +
                         ", but had " + describeShape(before.getShape());
  } else if (std::optional<int64_t> number =
                 findChangedElement(before, after)) {
    difference.element = *number;
    if (SmallVector<int64_t> shape = before.getFullShape(); !shape.empty()) {
      difference.position = delinearize(*number, computeStrides(shape));
      difference.message = " at " + formatPosition(difference.position);
    }
    Element actual = after.getElement(*number);
    difference.message += llvm::formatv(
        " is {0}, but was {1}",
        actual.specified ? toLiteral(actual, after.getType()) : "unspecified",
        toLiteral(before.getElement(*number), before.getType()));
  } else {
    return std::nullopt;
  }
  difference.before = before;
  difference.after = after;
  return difference;
}

static std::optional<Difference> compareLists(ArrayRef<RuntimeValue> before,
                                              ArrayRef<RuntimeValue> after,
                                              const Twine &subject) {
  for (auto [number, expected, actual] : llvm::enumerate(before, after)) {
    if (std::optional<Difference> found = compareValues(expected, actual)) {
      found->number = number;
      found->message = (subject + " " + Twine(number) + found->message).str();
      return found;
    }
  }
  return std::nullopt;
}

static bool areSameAction(const Effect &a, const Effect &b) {
  return a.name == b.name &&
         llvm::equal(a.operands, b.operands,
                     [](const RuntimeValue &x, const RuntimeValue &y) {
                       return getScalarType(x.getType()) ==
                                  getScalarType(y.getType()) &&
                              getLaneShape(x.getType()) ==
                                  getLaneShape(y.getType());
                     });
}

static std::optional<Difference> compareEffects(ArrayRef<Effect> before,
                                                ArrayRef<Effect> after) {
  for (size_t number : llvm::seq(std::max(before.size(), after.size()))) {
    auto getName = [&](ArrayRef<Effect> effects) {
      return number < effects.size() ? "`" + effects[number].name + "`"
                                     : "absent";
    };
    std::optional<Difference> found;
    if (number < std::min(before.size(), after.size()) &&
        areSameAction(before[number], after[number])) {
      found = compareLists(before[number].operands, after[number].operands,
                           "effect " + Twine(number) + " (" + getName(before) +
                               "), operand");
    } else {
      found = Difference();
      found->kind = Difference::Kind::Effect;
      found->message = llvm::formatv("effect {0} is {1}, but was {2}", number,
                                     getName(after), getName(before));
    }
    if (found) {
      found->effect = number;
      return found;
    }
  }
  return std::nullopt;
}

static bool hasSpecifiedElement(const RuntimeValue &value) {
  return !value.isPoison() &&
         llvm::any_of(llvm::seq(value.getNumElements()), [&](int64_t number) {
           return value.getElement(number).specified;
         });
}

bool kerf::hasSpecifiedBehavior(const Outcome &outcome) {
  return outcome.isDefined() &&
         (!outcome.effects.empty() ||
          llvm::any_of(outcome.results, hasSpecifiedElement));
}

Comparison kerf::checkRefinement(const Outcome &before, const Outcome &after) {
  if (before.kind == Outcome::Kind::UndefinedBehavior)
    return {Comparison::Kind::OriginalUndefined, std::nullopt};
  if (!before.isConclusive() || !after.isConclusive())
    return {Comparison::Kind::Inconclusive, std::nullopt};

  std::optional<Difference> found;
  if (!after.isDefined()) {
    found = Difference();
    found->kind = Difference::Kind::UndefinedBehavior;
    found->message = after.describe();
  }
  // An abort is an effect, so with the same effects both sides end alike.
  if (!found)
    found = compareEffects(before.effects, after.effects);
  if (!found)
    found = compareLists(before.results, after.results, "result");
  if (found)
    return {Comparison::Kind::Differs, std::move(found)};
  return {hasSpecifiedBehavior(before) ? Comparison::Kind::Refines
                                       : Comparison::Kind::NothingSpecified,
          std::nullopt};
}
