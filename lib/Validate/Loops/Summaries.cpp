//===- Summaries.cpp - Loops in closed form -------------------------------===//
//
// A tile loop changes each element with no regard to the others that it
// carries. Its body is encoded once, for any trip, and gives the result at any
// position. So the loop needs no counterpart in the other function.
//
//===----------------------------------------------------------------------===//

#include "Validate/Loops/Recurrence.h"

#include "Validate/Locations.h"
#include "Validate/Prove/Proof.h"
#include "Validate/Smt/Folds.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
class Summarizer {
public:
  Summarizer(Encoder &encoder, Operation *op, const Iterations &iterations,
             ValueRange initValues);

  /// Calls `encode` with the induction variables of any trip.
  void encodeAnyTrip(function_ref<void(ArrayRef<Term>)> encode);
  /// `outputs` are what the trip yields or writes.
  template <typename Output>
  void setResults(ArrayRef<Output> outputs);

  /// What the trip starts with.
  SymbolicValues states;

private:
  ElementInLoop getElement(size_t number);
  SymbolicElement getPartial(size_t number);
  /// `next` with `partial` for what the element is at the start of the trip.
  /// None if, where `needed` holds, it depends on another that is not known.
  std::optional<SymbolicElement> isolate(size_t number,
                                         const ElementInLoop &element,
                                         SymbolicElement next,
                                         SymbolicElement partial, Term needed);
  /// These return false if the output may wait for another one.
  bool setResult(size_t number, const SymbolicValue &yielded);
  bool setResult(size_t number, const ParallelWrites &writes);
  void finish(size_t number, SymbolicElement last, SymbolicElement partial);
  void giveUp(StringRef reason) { terms.giveUp(describeOp(op) + " " + reason); }

  Encoder &encoder;
  Proof &proof;
  Values &values;
  Terms &terms;
  Operation *op;
  SymbolicValues inits;
  /// What a state is at the formal position, once that is known.
  SmallVector<std::optional<SymbolicElement>> known;
  SmallVector<Counter, 2> counters;
  /// Whether there is any trip, and whether that of the counters is one.
  Term runs, happens;
  /// A younger term holds something that changes from trip to trip, other than
  /// a counter.
  unsigned age;
};
} // namespace

Summarizer::Summarizer(Encoder &encoder, Operation *op,
                       const Iterations &iterations, ValueRange initValues)
    : encoder(encoder), proof(encoder.proof), values(encoder.values),
      terms(encoder.terms), op(op), inits(encoder.get(initValues)),
      known(inits.size()), runs(iterations.runs), happens(runs),
      age(terms.getAge()) {
  for (const Iterations::Axis &axis : iterations.axes) {
    const Counter &counter = counters.emplace_back(terms, axis);
    happens &= counter.makes(counter.trip);
  }
  for (auto [init, type] : llvm::zip_equal(inits, initValues.getTypes())) {
    Type lane = getLaneType(type);
    states.push_back(values.getApplied(
        init.shape, terms.freshSymbol("carried", getSort(lane), getRange(lane)),
        {}, false));
    states.back().poison = init.poison;
  }
  if (getEffects(proof.signatures, op).any())
    giveUp("has effects");
}

void Summarizer::encodeAnyTrip(function_ref<void(ArrayRef<Term>)> encode) {
  TermList variables, trips, first, last;
  for (const Counter &counter : counters) {
    variables.push_back(counter.getVariable());
    trips.push_back(counter.trip);
    first.push_back(terms.number(0));
    last.push_back(counter.getCount() - 1);
  }
  Term earlier = proof.facts;
  llvm::SaveAndRestore inside(proof.isInSummary, true);
  encoder.runIf(happens, [&] { encode(variables); });
  if (proof.facts == earlier)
    return;
  // The solver cannot pick a trip, and what shapes allow shows at the ends.
  Term general = weaken(proof.facts, age);
  proof.facts &=
      substitute(general, trips, first) & substitute(general, trips, last);
}

ElementInLoop Summarizer::getElement(size_t number) {
  const SymbolicValue &init = inits[number];
  TermList position = getFormalPosition(terms, init.shape.size());
  return {proof, counters, position,
          encoder.isRunning() & happens & (!init.poison) &
              values.isInside(position, init.shape)};
}

SymbolicElement Summarizer::getPartial(size_t number) {
  Type lane = getLaneType(op->getResult(number).getType());
  return {getVariable(terms, "partial", getSort(lane), getRange(lane)),
          getVariable(terms, "partial.specified", Sort::Bool)};
}

/// `term` with `replacement` for each application of the symbol of `own`.
static Term replaceReads(Term term, Term own, Term replacement, unsigned age) {
  TermList reads;
  SetVector<const TermNode *> seen;
  seen.insert(term.get());
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i]->symbol == own->symbol)
      reads.push_back(seen[i]);
    for (Term operand : seen[i]->operands)
      if (operand->age > age)
        seen.insert(operand.get());
  }
  return substitute(term, reads, TermList(reads.size(), replacement));
}

std::optional<SymbolicElement> Summarizer::isolate(size_t number,
                                                   const ElementInLoop &element,
                                                   SymbolicElement next,
                                                   SymbolicElement partial,
                                                   Term needed) {
  // A read is guessed to be at the position of the write.
  SymbolicElement isolated = next, aligned = next;
  for (auto [other, state] : llvm::enumerate(states)) {
    if (other != number &&
        !(known[other] && state.shape == inits[number].shape))
      continue;
    SymbolicElement read = state.at(element.position);
    if (terms.hasGivenUp())
      return std::nullopt;
    SymbolicElement meant = other == number ? partial : *known[other];
    for (auto part : {&SymbolicElement::value, &SymbolicElement::specified}) {
      isolated.*part =
          replaceReads(isolated.*part, read.*part, meant.*part, age);
      aligned.*part = replaceReads(aligned.*part, read.*part, read.*part, age);
    }
  }
  if (std::max(isolated.value->age, isolated.specified->age) > age ||
      !proof.prove(
          implies(element.context & needed,
                  values.areEqual(next.getParts(), aligned.getParts()))))
    return std::nullopt;
  return isolated;
}

/// `last` is the result at the formal position, where the init is `partial`.
void Summarizer::finish(size_t number, SymbolicElement last,
                        SymbolicElement partial) {
  const SymbolicValue &init = inits[number];
  TermList formal = getFormalPosition(terms, init.shape.size());
  TermList from = formal;
  from.append(partial.getParts());
  last = ite(runs, last, partial);
  auto element = [=](ArrayRef<Term> position) {
    TermList to(position);
    to.append(init.at(position).getParts());
    return substitute(last, from, to);
  };
  bool dense =
      proof.proveCheaply(implies(encoder.isRunning() & (!init.poison) &
                                     values.isInside(formal, init.shape),
                                 element(formal).specified));
  encoder.set(op->getResult(number),
              values.get(init.poison, init.shape, Key(partial.value), dense,
                         [=](ArrayRef<Term> position) {
                           SymbolicElement found = element(position);
                           return dense ? SymbolicElement::get(found.value)
                                        : found;
                         }));
}

bool Summarizer::setResult(size_t number, const SymbolicValue &yielded) {
  const SymbolicValue &init = inits[number];
  Term alike = equal(init.poison, yielded.poison) &
               (init.poison | values.areEqual(init.shape, yielded.shape));
  if (!proof.prove(implies(encoder.isRunning() & happens, alike)))
    giveUp("may change the shape or the validity of a value");
  ElementInLoop element = getElement(number);
  SymbolicElement partial = getPartial(number);
  std::optional<SymbolicElement> next =
      isolate(number, element, yielded.at(element.position), partial,
              terms.boolean(true));
  if (!next)
    return false;
  auto value = element.solve(next->value, partial.value);
  auto specified = element.solve(next->specified, partial.specified);
  finish(number, {value.last, specified.last}, partial);
  if (!value.soFar.isNull() && !specified.soFar.isNull() &&
      init.poison.isFalse())
    known[number] =
        substitute({value.soFar, specified.soFar}, partial.getParts(),
                   init.at(element.position).getParts());
  return true;
}

/// If one iteration alone writes an element, it finds the init there.
bool Summarizer::setResult(size_t number, const ParallelWrites &writes) {
  const SymbolicValue &init = inits[number];
  ElementInLoop element = getElement(number);
  SymbolicElement partial = getPartial(number);
  SymbolicElement left = states[number].at(element.position);
  if (terms.hasGivenUp())
    return false;
  Term hit = writes.hit(terms, element.position, &left);
  std::optional<SymbolicElement> written =
      isolate(number, element, left, partial, hit);
  if (!written || hit->age > age ||
      !proof.prove(implies(encoder.isRunning() & happens, !writes.invalid)))
    return false;
  TermList trips, owners;
  Term owned = terms.boolean(true);
  for (const Counter &counter : counters) {
    trips.push_back(counter.trip);
    owners.push_back(hit.isFalse() ? terms.number(0)
                                   : element.findOwner(counter, hit));
    if (owners.back().isNull()) {
      giveUp("may write one element in two iterations");
      return false;
    }
    owned &= counter.makes(owners.back());
  }
  owned &= substitute(hit, trips, owners);
  finish(number, ite(owned, substitute(*written, trips, owners), partial),
         partial);
  if (init.poison.isFalse()) {
    known[number] = init.at(element.position);
    known[number]->specified &= hit | !owned;
  }
  return true;
}

template <typename Output>
void Summarizer::setResults(ArrayRef<Output> outputs) {
  encoder.set(op->getResults(), inits);
  auto open = llvm::to_vector(llvm::seq(outputs.size()));
  while (!open.empty() && !terms.hasGivenUp()) {
    size_t count = open.size();
    llvm::erase_if(open, [&](size_t number) {
      return setResult(number, outputs[number]);
    });
    if (open.size() == count)
      giveUp("computes an element from others that it carries");
  }
}

void mlir::kerf::validate::summarizeFor(Encoder &encoder, scf::ForOp op,
                                        const Iterations &iterations) {
  Summarizer summarizer(encoder, op, iterations, op.getInitArgs());
  Trip trip;
  summarizer.encodeAnyTrip([&](ArrayRef<Term> variables) {
    trip = encodeTrip(encoder, op, variables, summarizer.states);
  });
  summarizer.setResults<SymbolicValue>(trip.yields);
}

void mlir::kerf::validate::summarizeForall(Encoder &encoder, scf::ForallOp op,
                                           const Iterations &iterations) {
  Summarizer summarizer(encoder, op, iterations, op.getOutputs());
  SmallVector<ParallelWrites, 1> outputs;
  summarizer.encodeAnyTrip([&](ArrayRef<Term> variables) {
    outputs = encodeIteration(encoder, op, variables, summarizer.states,
                              encoder.terms.boolean(true));
  });
  summarizer.setResults<ParallelWrites>(outputs);
}
