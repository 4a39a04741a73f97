//===- Invariants.cpp - What the iterations of an original loop keep ------===//
//
// Sizes and specified elements are guessed to stay as they start, and the
// body is encoded again if a guess fails. Poison and unchanged elements are
// found afterwards, and become the definitions of the symbols for the carried
// values.
//
//===----------------------------------------------------------------------===//

#include "Validate/Loops/Loops.h"

#include "Validate/Prove/Proof.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// One carried value at the start of an iteration.
struct Carried {
  SmallVector<bool> keepsSize;
  bool staysDense = true;
  Symbol *value = nullptr, *poison = nullptr;
  /// It is poison only if, and whenever, its init is.
  bool gainsNoPoison = true, keepsPoison = true;
  /// Whether every element that it specifies is still that of its init.
  bool settled = false;
};

class Invariants {
public:
  Invariants(Encoder &encoder, Operation *op, Loop &loop)
      : encoder(encoder), proof(encoder.proof), values(encoder.values),
        terms(encoder.terms), op(op), loop(loop) {}

  void run();

private:
  SymbolicValue makeState(size_t number);
  bool checkGuesses();
  void findPoison();
  void defineElements(size_t number, const ElementFunction &function);
  SymbolicValue getAny(size_t number);
  void assumeSettled(size_t number, bool settled);
  void findSettled();
  Term findChanged(size_t number, ArrayRef<Term> position);
  bool isKept(size_t number, ArrayRef<Term> position, Term condition);
  SymbolicValue getResult(size_t number);

  /// Proves `goal` of an iteration that yields no poison for value `number`.
  bool holds(size_t number, Term goal) {
    return proof.proveCheaply(
        implies(inBody, loop.trip.yields[number].poison | goal));
  }

  Encoder &encoder;
  Proof &proof;
  Values &values;
  Terms &terms;
  Operation *op;
  Loop &loop;
  Term inBody;
  SmallVector<Carried> carried;
};
} // namespace

SymbolicValue Invariants::makeState(size_t number) {
  Carried &own = carried[number];
  const SymbolicValue &init = loop.inits[number];
  Type lane = getLaneType(getInits(op)[number].getType());
  own.value = &terms.freshSymbol("carried", getSort(lane), getRange(lane));
  own.poison = &terms.freshSymbol("carried.poison", Sort::Bool);
  TermList shape = init.shape;
  for (auto [size, kept] : llvm::zip_equal(shape, own.keepsSize))
    if (!kept)
      size = values.getFreshSize("carried.size");
  SymbolicValue state =
      values.getApplied(shape, *own.value, {}, own.staysDense);
  state.poison = terms.apply(*own.poison);
  return state;
}

bool Invariants::checkGuesses() {
  bool all = true;
  auto check = [&](bool &guess, size_t number, function_ref<Term()> getGoal) {
    if (guess && !holds(number, getGoal()))
      all = guess = false;
  };
  for (auto [number, own] : llvm::enumerate(carried)) {
    const SymbolicValue &init = loop.inits[number],
                        &yield = loop.trip.yields[number];
    for (size_t axis = 0; axis < init.shape.size(); ++axis)
      check(own.keepsSize[axis], number,
            [&] { return equal(init.shape[axis], yield.shape[axis]); });
    check(own.staysDense, number, [&] { return values.isDense(yield); });
  }
  return all;
}

void Invariants::findPoison() {
  auto getGuess = [&](ArrayRef<SymbolicValue> current, size_t number,
                      bool gains) {
    Term now = current[number].poison, first = loop.inits[number].poison;
    return gains ? implies(now, first) : implies(first, now);
  };
  for (bool changed = true; changed;) {
    changed = false;
    Term assumed = inBody;
    for (auto [number, own] : llvm::enumerate(carried)) {
      if (own.gainsNoPoison)
        assumed &= getGuess(loop.states, number, true);
      if (own.keepsPoison)
        assumed &= getGuess(loop.states, number, false);
    }
    for (auto [number, own] : llvm::enumerate(carried)) {
      for (bool gains : {true, false}) {
        bool &guess = gains ? own.gainsNoPoison : own.keepsPoison;
        if (guess && !proof.proveCheaply(implies(
                         assumed, getGuess(loop.trip.yields, number, gains)))) {
          guess = false;
          changed = true;
        }
      }
    }
  }
  for (auto [own, init] : llvm::zip_equal(carried, loop.inits)) {
    Term poison = terms.fresh("carried.poison.any", Sort::Bool);
    if (own.gainsNoPoison)
      poison &= init.poison;
    if (own.keepsPoison)
      poison |= init.poison;
    proof.define(*own.poison, [poison](ArrayRef<Term>) { return poison; });
  }
}

/// Gives the elements of a carried value a meaning, or takes that away.
void Invariants::defineElements(size_t number,
                                const ElementFunction &function) {
  auto define = [&](Symbol &symbol, Term SymbolicElement::*part) {
    std::function<Term(ArrayRef<Term>)> definition;
    if (function)
      definition = [=](ArrayRef<Term> position) {
        return function(position).*part;
      };
    proof.define(symbol, definition);
  };
  Symbol &value = *carried[number].value;
  define(value, &SymbolicElement::value);
  define(values.getSpecifiedFlag(value), &SymbolicElement::specified);
}

SymbolicValue Invariants::getAny(size_t number) {
  const Carried &own = carried[number];
  return values.getApplied(
      loop.inits[number].shape,
      terms.freshSymbol("carried.any", own.value->sort, own.value->range), {},
      own.staysDense);
}

void Invariants::assumeSettled(size_t number, bool settled) {
  carried[number].settled = settled;
  if (!settled)
    return defineElements(number, {});
  defineElements(number, [init = loop.inits[number],
                          any = getAny(number)](ArrayRef<Term> position) {
    SymbolicElement first = init.at(position), worse = any.at(position);
    return SymbolicElement{first.value, first.specified & worse.specified};
  });
}

/// Finds the values that a loop only overwrites with what they hold already, or
/// with unspecified elements. A rewrite may drop such a loop.
void Invariants::findSettled() {
  for (auto [number, own] : llvm::enumerate(carried))
    if (own.keepsPoison && !llvm::is_contained(own.keepsSize, false))
      assumeSettled(number, true);
  for (bool changed = true; changed;) {
    changed = false;
    for (auto [number, own] : llvm::enumerate(carried)) {
      if (!own.settled || holds(number, values.refines(loop.trip.yields[number],
                                                       loop.inits[number])))
        continue;
      assumeSettled(number, false);
      changed = true;
    }
  }
}

/// A guess, from the form of `yielded` alone, at when it may differ from
/// `kept`.
static Term guessChanged(Term yielded, Term kept, unsigned age, Values &values,
                         DenseMap<const TermNode *, Term> &done) {
  if (yielded->kind == TermNode::Kind::Apply && yielded->symbol == kept->symbol)
    return weaken(!values.areEqual(yielded->operands, kept->operands), age);
  if (yielded->kind != TermNode::Kind::Ite)
    return values.terms.boolean(true);
  if (Term known = done.lookup(yielded.get()); !known.isNull())
    return known;
  Term condition = yielded->operands[0];
  Term a = guessChanged(yielded->operands[1], kept, age, values, done);
  Term b = guessChanged(yielded->operands[2], kept, age, values, done);
  return done[yielded.get()] =
             condition->age <= age
                 ? ite(condition, a, b)
                 : (weaken(condition, age) & a) | (weaken(!condition, age) & b);
}

bool Invariants::isKept(size_t number, ArrayRef<Term> position,
                        Term condition) {
  const SymbolicValue &state = loop.states[number];
  SymbolicElement old = state.at(position);
  SymbolicElement next = loop.trip.yields[number].at(position);
  return holds(number,
               implies(condition & values.isInside(position, state.shape),
                       (!state.poison) &
                           values.areEqual(old.getParts(), next.getParts())));
}

/// A condition that holds wherever any iteration may change the value.
Term Invariants::findChanged(size_t number, ArrayRef<Term> position) {
  Term changed = terms.boolean(true);
  if (llvm::is_contained(carried[number].keepsSize, false))
    return changed;
  DenseMap<const TermNode *, Term> done;
  Term guess = guessChanged(loop.trip.yields[number].at(position).value,
                            loop.states[number].at(position).value, loop.age,
                            values, done);
  if (!guess.isTrue() && isKept(number, position, !guess))
    changed = guess;
  // A write may seem to move, and be valid in one place only.
  Term inWindows = terms.boolean(false);
  for (const View &view : loop.views) {
    TermList inner;
    if (view.carried == number && view.written)
      inWindows |= view.window->locate(terms, position, inner);
  }
  if (llvm::any_of(loop.views, std::mem_fn(&View::moves)) &&
      isKept(number, position, !inWindows))
    changed &= inWindows;
  // Writes that move may still keep clear of a part that is only read.
  for (const View &view : loop.views) {
    if (view.carried != number || !view.window || view.written ||
        !view.low.empty())
      continue;
    TermList inner;
    Term inside = view.window->locate(terms, position, inner);
    if (!proof.proveCheaply(implies(inBody & inside, !changed)) &&
        isKept(number, position, inside))
      changed &= !inside;
  }
  return changed;
}

SymbolicValue Invariants::getResult(size_t number) {
  const Carried &own = carried[number];
  const SymbolicValue &init = loop.inits[number];
  SymbolicValue result =
      values.select(loop.iterations.runs, loop.trip.yields[number], init);
  if (own.gainsNoPoison && own.keepsPoison)
    result.poison = init.poison;
  for (auto [axis, kept] : llvm::enumerate(own.keepsSize))
    if (kept)
      result.shape[axis] = init.shape[axis];

  if (own.settled && own.staysDense)
    return {result.poison, init.shape, init.uniform, init.contents};
  if (own.settled)
    return result;

  TermList formal = getFormalPosition(terms, init.shape.size());
  Term changed = findChanged(number, formal);
  if (!changed.isTrue()) {
    Term free = changed | loop.states[number].poison |
                !values.isInside(formal, init.shape);
    defineElements(number, [=, any = getAny(number)](ArrayRef<Term> position) {
      return ite(substitute(free, formal, position), any.at(position),
                 init.at(position));
    });
  }

  if (changed.isFalse())
    return {result.poison, init.shape, init.uniform, init.contents};
  return values.get(
      result.poison, result.shape, Key(terms.intern("loop"), own.value),
      own.staysDense,
      [=, dense = own.staysDense, &terms = terms](ArrayRef<Term> position) {
        Term moved = substitute(changed, formal, position);
        SymbolicElement element =
            moved.isTrue() ? result.at(position)
                           : ite(moved, result.at(position), init.at(position));
        if (dense)
          element.specified = terms.boolean(true);
        return element;
      });
}

void Invariants::run() {
  for (const SymbolicValue &init : loop.inits) {
    Carried &own = carried.emplace_back();
    own.keepsSize.assign(init.shape.size(), true);
    own.staysDense =
        proof.proveCheaply(implies(loop.reached, values.isDense(init)));
  }
  Proof::Checkpoint checkpoint = proof.getCheckpoint();
  Term world = encoder.world, alive = encoder.alive;
  do {
    proof.rollBack(checkpoint);
    encoder.world = world;
    encoder.alive = alive;
    loop.states.clear();
    for (size_t number = 0; number < carried.size(); ++number)
      loop.states.push_back(makeState(number));
    encodeOriginalIteration(encoder, loop, [&](ArrayRef<Term> variables) {
      loop.trip = encodeTrip(encoder, op, variables, loop.states);
    });
    inBody = loop.trip.completes;
  } while (!checkGuesses() && !terms.hasGivenUp());
  if (terms.hasGivenUp()) {
    loop.results = loop.inits;
    return;
  }

  findPoison();
  findSettled();
  loop.views = findViews(encoder, op, loop);
  for (size_t number = 0; number < carried.size(); ++number)
    loop.results.push_back(getResult(number));
}

Loop &mlir::kerf::validate::encodeOriginalLoop(Encoder &encoder, Operation *op,
                                               const Iterations &iterations) {
  std::unique_ptr<Loop> loop = startLoop(encoder, op, iterations);
  ++encoder.proof.numLoops;
  loop->inits = encoder.get(getInits(op));
  Invariants(encoder, op, *loop).run();
  return *encoder.loops->loops.emplace_back(std::move(loop));
}
