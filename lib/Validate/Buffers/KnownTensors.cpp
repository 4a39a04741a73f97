//===- KnownTensors.cpp - Find an equal tensor of the original ------------===//

#include "Validate/Buffers/KnownTensors.h"

#include "Validate/Prove/Proof.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

static constexpr unsigned numSampledElements = 6;
/// Most tensors of the original equal no earlier one, so it gets fewer proofs.
static constexpr size_t maxProofsBefore = 2, maxProofsAfter = 12;
static constexpr size_t maxUnfoldedCandidates = 48;

KnownTensors::KnownTensors(Proof &proof, ComputedTensors &computed)
    : proof(proof), values(proof.values), terms(proof.terms),
      computed(computed), sample(2) {}

const void *KnownTensors::getKey(const SymbolicValue &value, Type lane) {
  return terms.intern(Key(lane.getAsOpaquePointer(), value.shape,
                          value.at(values.getPoint(value.shape)).getParts()));
}

void KnownTensors::add(const SymbolicValue &value, Type lane) {
  if (byElement.try_emplace(getKey(value, lane), known.size()).second)
    known.push_back({value, lane});
}

TermList KnownTensors::getSampledShape(const SymbolicValue &value) {
  return llvm::map_to_vector<4>(
      value.shape, [&](Term size) { return sample.evaluate(size); });
}

/// Elements 0 and 1 are opposite corners, and the rest are anywhere.
Term KnownTensors::getSampled(const SymbolicValue &value, unsigned number,
                              bool unfolds) {
  TermList position = getSampledShape(value);
  for (auto [axis, index] : llvm::enumerate(position)) {
    auto random = int64_t(llvm::stable_hash_combine(number, axis) >> 1);
    index = terms.number(mod(Integer(number < 2 ? -int64_t(number) : random),
                             std::max(index->constant, Integer(1))));
  }
  SymbolicElement element = value.at(position);
  if (unfolds)
    element = computed.unfold(element);
  return sample.evaluate(element.specified).isTrue()
             ? sample.evaluate(element.value)
             : Term();
}

SmallVector<size_t> &KnownTensors::measure(Known &tensor) {
  tensor.elements.clear();
  for (unsigned number = 0; number < numSampledElements; ++number)
    tensor.elements.push_back(getSampled(tensor.value, number, false));
  return byShape[terms.intern(
      Key(tensor.lane.getAsOpaquePointer(), getSampledShape(tensor.value)))];
}

void KnownTensors::measureAll(Side side) {
  // By now the original's loops have their invariants.
  if (std::exchange(sampledSide, side) != side) {
    sample.forget();
    byShape.clear();
    numMeasured = 0;
  }
  for (; numMeasured < known.size(); ++numMeasured)
    measure(known[numMeasured]).push_back(numMeasured);
}

bool KnownTensors::prove(Encoder &encoder, const SymbolicValue &other,
                         const SymbolicValue &value, bool unfolds) {
  TermList point = values.getPoint(other.shape);
  SymbolicElement expected = other.at(point), actual = value.at(point);
  if (unfolds) {
    expected = computed.unfold(expected);
    actual = computed.unfold(actual);
  }
  Term agree = refines(expected, actual);
  if (encoder.side == Side::Before)
    agree &= refines(actual, expected);
  Term goal = values.areEqual(other.shape, value.shape) &
              implies(values.isInside(point, other.shape), agree);
  {
    // The facts grow with the program, and are seldom needed.
    llvm::SaveAndRestore noFacts(proof.facts, terms.boolean(true));
    if (proof.proveCheaply(goal))
      return true;
  }
  return encoder.side == Side::After &&
         proof.prove(implies(encoder.isRunning() & !value.poison, goal));
}

std::optional<size_t> KnownTensors::search(Encoder &encoder, Known own,
                                           bool mayBeWorse) {
  bool isOriginal = encoder.side == Side::Before;
  measureAll(encoder.side);
  // Both functions mostly go in one order.
  SmallVector<size_t> nearest = measure(own);
  if (isOriginal)
    std::reverse(nearest.begin(), nearest.end());
  else
    llvm::sort(nearest, [&](size_t a, size_t b) {
      return std::pair(llvm::AbsoluteDifference(a, progress), a) <
             std::pair(llvm::AbsoluteDifference(b, progress), b);
    });
  size_t proofs = isOriginal ? maxProofsBefore : maxProofsAfter;
  auto isEqual = [&](size_t number, bool unfolds) {
    if (proofs == 0)
      return false;
    --proofs;
    return prove(encoder, known[number].value, own.value, unfolds);
  };

  for (size_t number : nearest)
    if (known[number].elements == own.elements && isEqual(number, false))
      return number;
  if (isOriginal)
    return std::nullopt;
  TermList unfolded;
  for (unsigned element = 0; element < numSampledElements; ++element)
    unfolded.push_back(getSampled(own.value, element, true));
  for (size_t number : ArrayRef(nearest).take_front(maxUnfoldedCandidates))
    if (llvm::all_of(llvm::enumerate(unfolded),
                     [&](auto element) {
                       return getSampled(known[number].value, element.index(),
                                         true) == element.value();
                     }) &&
        isEqual(number, true))
      return number;
  for (size_t number : nearest)
    if (mayBeWorse && known[number].elements != own.elements &&
        llvm::all_of_zip(known[number].elements, own.elements,
                         [](Term a, Term b) { return a.isNull() || a == b; }) &&
        isEqual(number, false))
      return number;
  return std::nullopt;
}

std::optional<SymbolicValue> KnownTensors::find(Encoder &encoder,
                                                const SymbolicValue &value,
                                                Type lane, bool mayBeWorse) {
  auto same = byElement.find(getKey(value, lane));
  std::optional<size_t> number =
      same != byElement.end() ? same->second
                              : search(encoder, {value, lane}, mayBeWorse);
  if (!number)
    return std::nullopt;
  if (encoder.side == Side::After)
    progress = std::max(progress, *number);
  SymbolicValue found = known[*number].value;
  found.poison = value.poison;
  return found;
}

} // namespace mlir::kerf::validate
