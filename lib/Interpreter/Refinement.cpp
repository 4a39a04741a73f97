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

namespace {

/// Looks for what no run of the original allows.
class Comparer {
public:
  std::optional<Difference> compareLists(ArrayRef<RuntimeValue> before,
                                         ArrayRef<RuntimeValue> after,
                                         const Twine &subject);
  std::optional<Difference> compareEffects(ArrayRef<Effect> before,
                                           ArrayRef<Effect> after);
  std::optional<Difference> compareMemory(const Outcome &before,
                                          const Outcome &after);
  bool mayRefine(const Effect &before, const Effect &after);

  /// Whether the runs differ in something that the original leaves open.
  bool isOpen = false;

private:
  bool refines(const Element &before, const Element &after, Type type);
  std::optional<Difference> compareValues(const RuntimeValue &before,
                                          const RuntimeValue &after);
  std::optional<Difference>
  compareEffect(ArrayRef<Effect> before, ArrayRef<Effect> after, size_t number);
  bool mayBeReordering(ArrayRef<Effect> before, ArrayRef<Effect> after);
};

} // namespace

bool Comparer::refines(const Element &before, const Element &after, Type type) {
  if (!before.specified)
    return true;
  if (after.specified && areSameScalar(before.bits, after.bits, type))
    return true;
  if (before.leeway == Leeway::SignOfZero)
    return after.specified && (before.bits ^ after.bits).isSignMask();
  isOpen |= before.leeway == Leeway::Value;
  return before.leeway == Leeway::Value;
}

static std::string describeElement(const Element &element, Type type) {
  if (element.poison)
    return "poison" + describeOrigin(element);
  return element.specified ? toLiteral(element, type) : "unspecified";
}

/// The message of the difference lacks its subject.
std::optional<Difference> Comparer::compareValues(const RuntimeValue &before,
                                                  const RuntimeValue &after) {
  if (before.isPoison())
    return std::nullopt;
  Type type = getScalarType(before.getType());
  auto isChanged = [&](int64_t number) {
    return !refines(before.getElement(number), after.getElement(number), type);
  };
  Difference difference;
  if (after.isPoison()) {
    if (isScalar(before) && isScalar(after) && !isChanged(0))
      return std::nullopt;
    difference.kind = Difference::Kind::Poison;
    difference.message = " is poison" + describeOrigin(after);
  } else if (before.getShape() != after.getShape()) {
    difference.kind = Difference::Kind::Shape;
    difference.message = " has shape " + describeShape(after.getShape()) +
                         ", but had " + describeShape(before.getShape());
  } else {
    int64_t &number = difference.element;
    while (number < before.getNumElements() && !isChanged(number))
      ++number;
    if (number == before.getNumElements())
      return std::nullopt;
    if (SmallVector<int64_t> shape = before.getFullShape(); !shape.empty()) {
      difference.position = delinearize(number, computeStrides(shape));
      difference.message = " at " + formatPosition(difference.position);
    }
    difference.message +=
        " is " + describeElement(after.getElement(number), type) +
        ", but was " + describeElement(before.getElement(number), type);
  }
  difference.before = before;
  difference.after = after;
  return difference;
}

std::optional<Difference> Comparer::compareLists(ArrayRef<RuntimeValue> before,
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

std::optional<Difference> Comparer::compareMemory(const Outcome &before,
                                                  const Outcome &after) {
  for (unsigned number :
       llvm::seq(std::min(before.arguments.size(), after.arguments.size()))) {
    const RuntimeValue &expected = before.arguments[number];
    const RuntimeValue &actual = after.arguments[number];
    if (!expected.getType() || !actual.getType())
      continue;
    if (std::optional<Difference> found = compareValues(expected, actual)) {
      found->argument = found->number = number;
      found->message.insert(0, "argument " + std::to_string(number));
      return found;
    }
  }
  for (const GlobalContents &expected : before.globals) {
    auto actual = llvm::find_if(after.globals, [&](const GlobalContents &own) {
      return own.name == expected.name &&
             own.value.getType() == expected.value.getType();
    });
    if (actual == after.globals.end() ||
        (!expected.isReached && !actual->isReached))
      continue;
    if (std::optional<Difference> found =
            compareValues(expected.value, actual->value)) {
      found->global = expected.name;
      found->message.insert(0, "global @" + expected.name);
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

bool Comparer::mayRefine(const Effect &before, const Effect &after) {
  return areSameAction(before, after) &&
         !compareLists(before.operands, after.operands, "");
}

/// Whether `after` might be the concurrent effects `before` in another order.
bool Comparer::mayBeReordering(ArrayRef<Effect> before,
                               ArrayRef<Effect> after) {
  constexpr size_t maxSearched = 4096;
  if (before.size() != after.size())
    return false;
  return before.size() > maxSearched ||
         llvm::all_of(before, [&](const Effect &expected) {
           return llvm::any_of(after, [&](const Effect &actual) {
             return mayRefine(expected, actual);
           });
         });
}

static Difference getEffectDifference(std::string message) {
  Difference difference;
  difference.kind = Difference::Kind::Effect;
  difference.message = std::move(message);
  return difference;
}

std::optional<Difference> Comparer::compareEffect(ArrayRef<Effect> before,
                                                  ArrayRef<Effect> after,
                                                  size_t number) {
  auto getName = [&](ArrayRef<Effect> effects) {
    return number < effects.size() ? "`" + effects[number].name + "`"
                                   : "absent";
  };
  if (number >= std::min(before.size(), after.size()) ||
      !areSameAction(before[number], after[number]))
    return getEffectDifference(llvm::formatv("effect {0} is {1}, but was {2}",
                                             number, getName(after),
                                             getName(before)));
  if (std::optional<Difference> found = compareLists(
          before[number].operands, after[number].operands,
          "effect " + Twine(number) + " (" + getName(before) + "), operand"))
    return found;
  if (after[number].mayOvertake && !before[number].isConcurrent &&
      !mayRefine(before[number - 1], after[number]))
    return getEffectDifference(llvm::formatv(
        "effect {0} ({1}) may come before effect {2}, but did not", number,
        getName(after), number - 1));
  return std::nullopt;
}

std::optional<Difference> Comparer::compareEffects(ArrayRef<Effect> before,
                                                   ArrayRef<Effect> after) {
  for (size_t number = 0; number < std::max(before.size(), after.size());) {
    std::optional<Difference> found = compareEffect(before, after, number);
    if (!found) {
      ++number;
      continue;
    }
    ArrayRef<Effect> rest = after.drop_front(number);
    ArrayRef<Effect> concurrent = before.drop_front(number).take_while(
        [](const Effect &effect) { return effect.isConcurrent; });
    if (concurrent.empty() ||
        !mayBeReordering(concurrent, rest.take_front(concurrent.size()))) {
      found->effect = number;
      return found;
    }
    isOpen = true;
    number += concurrent.size();
  }
  return std::nullopt;
}

static bool hasSpecifiedElement(const RuntimeValue &value) {
  return value.getType() && !value.isPoison() &&
         llvm::any_of(llvm::seq(value.getNumElements()), [&](int64_t number) {
           return value.getElement(number).specified;
         });
}

bool kerf::hasSpecifiedBehavior(const Outcome &outcome) {
  return outcome.isDefined() &&
         (!outcome.effects.empty() ||
          llvm::any_of(outcome.results, hasSpecifiedElement) ||
          llvm::any_of(outcome.arguments, hasSpecifiedElement) ||
          llvm::any_of(outcome.globals, [](const GlobalContents &global) {
            return global.isReached && hasSpecifiedElement(global.value);
          }));
}

/// The effects of a run with undefined behaviour that must be kept even so.
static ArrayRef<Effect> getGuardingEffects(ArrayRef<Effect> effects) {
  while (!effects.empty() &&
         (!effects.back().mayNotReturn || effects.back().isConcurrent))
    effects = effects.drop_back();
  return effects;
}

/// Whether calls may have changed places, which changes what they return.
static bool reordersCalls(ArrayRef<Effect> before, ArrayRef<Effect> after) {
  bool hasResults = false;
  for (auto [expected, actual] : llvm::zip(before, after)) {
    hasResults |= expected.isConcurrent && expected.op &&
                  expected.op->getNumResults() != 0;
    if (!Comparer().mayRefine(expected, actual))
      return hasResults && expected.isConcurrent;
  }
  return false;
}

Comparison kerf::checkRefinement(const Outcome &before, const Outcome &after) {
  using Kind = Comparison::Kind;
  bool isUndefined = before.kind == Outcome::Kind::UndefinedBehavior;
  ArrayRef<Effect> expected = before.effects;
  ArrayRef<Effect> actual = after.effects;
  if (isUndefined) {
    expected = getGuardingEffects(expected);
    actual = actual.take_front(expected.size());
    if (expected.empty())
      return {Kind::OriginalUndefined, std::nullopt};
  }
  bool reachesGuard = isUndefined && actual.size() == expected.size();
  if (!before.isConclusive() || (!after.isConclusive() && !reachesGuard))
    return {Kind::Inconclusive, std::nullopt};

  Comparer comparer;
  std::optional<Difference> found;
  if (!after.isDefined() && !reachesGuard) {
    found = Difference();
    found->kind = Difference::Kind::UndefinedBehavior;
    found->message = after.describe();
  }
  // An abort is an effect, so with the same effects both sides end alike.
  if (!found)
    found = comparer.compareEffects(expected, actual);
  if (!found && !isUndefined)
    found = comparer.compareLists(before.results, after.results, "result");
  if (!found && !isUndefined)
    found = comparer.compareMemory(before, after);

  if (found && !before.isOneOfSeveral && !reordersCalls(expected, actual))
    return {Kind::Differs, std::move(found)};
  if (found || comparer.isOpen)
    return {Kind::Inconclusive, std::nullopt};
  if (isUndefined)
    return {Kind::OriginalUndefined, std::nullopt};
  return {hasSpecifiedBehavior(before) ? Kind::Refines : Kind::NothingSpecified,
          std::nullopt};
}
