//===- ResultMatcher.cpp - Where bufferization puts results ---------------===//

#include "ResultMatcher.h"

#include "../Support/Destination.h"
#include "../Support/IterArg.h"
#include "View.h"
#include "kerf/Interpreter/Refinement.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;
using Kind = ResultPlace::Kind;

bool interpreter::areCounterparts(Type a, Type b) {
  auto first = dyn_cast<TensorType>(getContentsType(a));
  auto second = dyn_cast<TensorType>(getContentsType(b));
  if (!first || !second)
    return a == b;
  return first.getElementType() == second.getElementType() &&
         succeeded(verifyCompatibleShape(first, second));
}

/// The operand whose buffer `result` takes if all goes in place.
static OpOperand *getTiedOperand(OpResult result) {
  Operation *op = result.getOwner();
  if (OpOperand *init = getTiedDestination(result))
    return init;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return loop.getLoopResults() ? IterArg::get(result).init : nullptr;
  return isa<CastOpInterface>(op) && op->getNumOperands() == 1
             ? &op->getOpOperand(0)
             : nullptr;
}

/// The argument that result `number` of `function` updates, if that is plain.
static std::optional<unsigned> findUpdatedArgument(FunctionOpInterface function,
                                                   unsigned number) {
  Region &body = function.getFunctionBody();
  if (!body.hasOneBlock() || number >= body.front().back().getNumOperands())
    return std::nullopt;
  Value value = body.front().back().getOperand(number);
  while (auto result = dyn_cast<OpResult>(value)) {
    OpOperand *tied = getTiedOperand(result);
    if (!tied)
      return std::nullopt;
    value = tied->get();
  }
  return cast<BlockArgument>(value).getArgNumber();
}

std::optional<ResultMatcher> ResultMatcher::get(FunctionOpInterface original,
                                                FunctionOpInterface rewritten) {
  ArrayRef<Type> arguments = rewritten.getArgumentTypes();
  ArrayRef<Type> returned = rewritten.getResultTypes();
  ResultMatcher matcher;
  matcher.numArguments = original.getNumArguments();
  matcher.numOutParameters = arguments.size() - matcher.numArguments;
  matcher.numReturned = returned.size();
  if (returned.size() + matcher.numOutParameters > original.getNumResults())
    return std::nullopt;
  unsigned numMoved = original.getNumResults() - returned.size();
  bool dropsResults = numMoved > matcher.numOutParameters;

  for (auto [result, type] : llvm::enumerate(original.getResultTypes())) {
    SmallVector<Candidate> &places = matcher.candidates.emplace_back();
    for (unsigned number : llvm::seq(matcher.numReturned))
      if (number <= result && result - number <= numMoved &&
          areCounterparts(type, returned[number]))
        places.push_back({{Kind::Returned, number}});
    if (numMoved == 0)
      continue;
    std::optional<unsigned> updated = findUpdatedArgument(original, result);
    for (unsigned number : llvm::seq<unsigned>(arguments.size())) {
      Type argument = arguments[number];
      if (!areCounterparts(type, argument))
        continue;
      if (number >= matcher.numArguments) {
        if (!isKnownMemRef(argument))
          continue;
        places.push_back({{Kind::OutParameter, number}});
        matcher.hasDynamicOutParameter |=
            !cast<ShapedType>(argument).hasStaticShape();
      } else if (dropsResults) {
        int64_t unlikelihood = !updated ? 1 : *updated == number ? 0 : 2;
        places.push_back({{Kind::Argument, number}, unlikelihood});
      }
    }
  }
  matcher.isAmbiguous = dropsResults;
  if (!matcher.choose(/*mayBeRefuted=*/true))
    return std::nullopt;
  return matcher;
}

/// Takes the cheapest choice of places. Fails if there is none.
bool ResultMatcher::choose(bool mayBeRefuted) {
  struct Choice {
    int64_t cost = 0;
    SmallVector<ResultPlace> places;
  };
  // By the numbers of results and of out-parameters that are taken.
  using Choices = std::map<std::pair<unsigned, unsigned>, Choice>;
  constexpr int64_t costOfRefutation = 1 << 20;
  Choices choices = {{{0, 0}, {}}};
  for (ArrayRef<Candidate> places : candidates) {
    for (const auto &[taken, choice] : std::exchange(choices, {})) {
      for (const auto &[place, cost, isRefuted] : places) {
        auto next = taken;
        if ((isRefuted && !mayBeRefuted) ||
            (place.kind == Kind::Returned && place.number != next.first++) ||
            (place.kind == Kind::OutParameter &&
             place.number != numArguments + next.second++))
          continue;
        int64_t total = choice.cost + cost + (isRefuted ? costOfRefutation : 0);
        auto [best, isNew] = choices.try_emplace(next);
        if (isNew || total < best->second.cost) {
          best->second = {total, choice.places};
          best->second.places.push_back(place);
        }
      }
    }
  }
  auto complete = choices.find({numReturned, numOutParameters});
  if (complete == choices.end())
    return false;
  chosen = std::move(complete->second.places);
  return true;
}

void ResultMatcher::learn(ArrayRef<RuntimeValue> arguments,
                          const Outcome &before, const Outcome &after) {
  if (!isAmbiguous || before.isOneOfSeveral)
    return;
  bool hasLearned = false;
  Outcome expected, actual;
  for (auto [result, places] : llvm::zip_equal(before.results, candidates)) {
    expected.results = {result};
    for (Candidate &candidate : places) {
      const RuntimeValue &value = candidate.place.getValue(after);
      actual.results = {value.getType() ? value
                                        : arguments[candidate.place.number]};
      if (!candidate.isRefuted && checkRefinement(expected, actual).difference)
        hasLearned = candidate.isRefuted = true;
    }
  }
  // A choice that an earlier input refuted would hide the difference.
  if (hasLearned)
    choose(/*mayBeRefuted=*/!std::exchange(hasRefutations, true));
}

bool ResultMatcher::leavesShapesOpen(const Outcome &before) const {
  if (!hasDynamicOutParameter)
    return false;
  if (before.kind != Outcome::Kind::Returned)
    return true;
  DenseMap<unsigned, ArrayRef<int64_t>> shapes;
  for (auto [result, places] : llvm::zip_equal(before.results, candidates))
    for (const Candidate &candidate : places)
      if (isAmbiguous && candidate.place.kind == Kind::OutParameter &&
          shapes.try_emplace(candidate.place.number, result.getShape())
                  .first->second != result.getShape())
        return true;
  return false;
}
