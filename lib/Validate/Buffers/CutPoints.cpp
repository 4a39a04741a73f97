//===- CutPoints.cpp - Keep the terms of a long program shallow -----------===//

#include "Validate/Buffers/CutPoints.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

static constexpr unsigned numSampledElements = 6;
/// Most tensors of the original equal no earlier one, so it gets fewer tries.
static constexpr size_t maxTriesBefore = 2, maxTriesAfter = 12;

CutPoints::CutPoints(Proof &proof)
    : proof(proof), values(proof.values), terms(proof.terms), sample(2) {}

const void *CutPoints::getKey(const SymbolicValue &value, Type lane) {
  return terms.intern(Key(lane.getAsOpaquePointer(), value.shape,
                          value.at(values.getPoint(value.shape)).getParts()));
}

void CutPoints::add(const SymbolicValue &value, Type lane) {
  if (byElement.try_emplace(getKey(value, lane), known.size()).second)
    known.push_back({value, lane});
}

const void *CutPoints::measure(Known &tensor) {
  TermList shape;
  for (Term size : tensor.value.shape)
    shape.push_back(sample.evaluate(size));
  tensor.elements.clear();
  for (unsigned number = 0; number < numSampledElements; ++number) {
    // Two corners, and then anywhere.
    TermList position;
    for (auto [axis, size] : llvm::enumerate(shape)) {
      Integer extent = std::max(size->constant, Integer(1));
      auto random = int64_t(llvm::stable_hash_combine(number, axis) >> 1);
      position.push_back(terms.number(
          mod(Integer(number < 2 ? -int64_t(number) : random), extent)));
    }
    SymbolicElement element = tensor.value.at(position);
    tensor.elements.push_back(sample.evaluate(element.specified).isTrue()
                                  ? sample.evaluate(element.value)
                                  : Term());
  }
  return terms.intern(Key(tensor.lane.getAsOpaquePointer(), shape));
}

/// The likeliest first.
SmallVector<size_t>
CutPoints::findCandidates(Side side, const SymbolicValue &value, Type lane) {
  // By now the original's loops have their invariants.
  if (std::exchange(sampledSide, side) != side) {
    sample.forget();
    byShape.clear();
    numMeasured = 0;
  }
  for (; numMeasured < known.size(); ++numMeasured)
    byShape[measure(known[numMeasured])].push_back(numMeasured);
  Known own{value, lane};
  SmallVector<size_t> alike, refined;
  for (size_t number : byShape[measure(own)]) {
    ArrayRef<Term> elements = known[number].elements;
    if (elements == ArrayRef(own.elements))
      alike.push_back(number);
    else if (side == Side::After &&
             llvm::all_of_zip(elements, own.elements, [](Term a, Term b) {
               return a.isNull() || a == b;
             }))
      refined.push_back(number);
  }
  if (side == Side::Before) {
    std::reverse(alike.begin(), alike.end());
    alike.truncate(std::min(alike.size(), maxTriesBefore));
    return alike;
  }
  // Both functions mostly go in one order.
  for (SmallVector<size_t> *list : {&alike, &refined})
    std::rotate(list->begin(), llvm::upper_bound(*list, lastFound),
                list->end());
  alike.append(refined);
  alike.truncate(std::min(alike.size(), maxTriesAfter));
  return alike;
}

/// In the rewritten function, it is enough that `value` refines `known`: no op
/// does worse on a better operand.
bool CutPoints::proveEqual(Encoder &encoder, SymbolicValue known,
                           SymbolicValue value) {
  Term isUsed = encoder.isRunning() & !value.poison;
  known.poison = value.poison = terms.boolean(false);
  Term goal = values.refines(known, value);
  if (encoder.side == Side::Before)
    goal &= values.refines(value, known);
  {
    // The facts grow with the program, and are seldom needed.
    llvm::SaveAndRestore noFacts(proof.facts, terms.boolean(true));
    if (proof.proveCheaply(goal))
      return true;
  }
  return encoder.side == Side::After && proof.prove(implies(isUsed, goal));
}

SymbolicValue CutPoints::findKnown(Encoder &encoder, const SymbolicValue &value,
                                   Type lane) {
  auto replaceBy = [&](SymbolicValue other) {
    other.poison = value.poison;
    other.isScalar = value.isScalar;
    return other;
  };
  if (value.contents) {
    SymbolicElement any = value.at(values.getPoint(value.shape));
    if (any == value.at(TermList(value.shape.size(), terms.number(0))))
      return findKnown(encoder, replaceBy(values.getUniform(value.shape, any)),
                       lane);
  }
  if (auto found = byElement.find(getKey(value, lane));
      found != byElement.end())
    return replaceBy(known[found->second].value);
  for (size_t number : findCandidates(encoder.side, value, lane)) {
    if (!proveEqual(encoder, known[number].value, value))
      continue;
    if (encoder.side == Side::After)
      lastFound = number;
    return replaceBy(known[number].value);
  }
  if (encoder.side == Side::Before)
    add(value, lane);
  return value;
}

/// What only the rewritten function computes stays as it is.
SymbolicValue CutPoints::makeOpaque(Encoder &encoder,
                                    const SymbolicValue &value, Type lane) {
  if (!value.contents)
    return value;
  const Symbol *&symbol = opaque[value.contents];
  if (!symbol && encoder.side == Side::Before &&
      !value.at(values.getPoint(value.shape)).specified.isFalse())
    symbol = &terms.freshSymbol("computed", getSort(lane), getRange(lane));
  if (!symbol)
    return value;
  SymbolicValue result =
      values.getApplied(value.shape, *symbol, {}, value.isDense());
  result.poison = value.poison;
  return result;
}

/// Whether `op` does more than to move elements or to fill.
static bool computesElements(linalg::LinalgOp op) {
  return llvm::any_of(op.getBlock()->without_terminator(),
                      [](Operation &inner) {
                        return !isa<linalg::IndexOp>(inner) &&
                               !inner.hasTrait<OpTrait::ConstantLike>();
                      });
}

/// The values whose elements `op` reads.
static SetVector<Value> getRead(linalg::LinalgOp op) {
  SetVector<Value> read;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    if (op.payloadUsesValueFromOperand(operand))
      read.insert(operand->get());
  getUsedValuesDefinedAbove(op->getRegions(), read);
  read.remove_if(
      [](Value value) { return !isa<RankedTensorType>(value.getType()); });
  return read;
}

void CutPoints::encode(Encoder &encoder, Operation *op,
                       function_ref<void()> encodeAsItIs) {
  if (isa<tensor::ExtractOp>(op) && !hasShape(op->getResult(0).getType())) {
    encodeAsItIs();
    Value result = op->getResult(0);
    return encoder.set(
        result, findKnown(encoder, encoder.get(result), result.getType()));
  }
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || !computesElements(structured))
    return encodeAsItIs();

  // A replacement is proved only for where `op` runs.
  SetVector<Value> read = getRead(structured);
  SymbolicValues saved = encoder.get(read.getArrayRef());
  for (auto [operand, value] : llvm::zip_equal(read, saved))
    encoder.set(operand,
                findKnown(encoder, value, getLaneType(operand.getType())));
  encodeAsItIs();
  encoder.set(read.getArrayRef(), saved);
  for (Value result : op->getResults())
    encoder.set(result, makeOpaque(encoder, encoder.get(result),
                                   getLaneType(result.getType())));
}

} // namespace mlir::kerf::validate
