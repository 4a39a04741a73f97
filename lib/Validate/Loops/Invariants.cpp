//===- Invariants.cpp - What the iterations of an original loop keep ------===//
//
// Sizes and specified elements are guessed to stay as they start, and the body
// is encoded again if a guess fails. Poison and unchanged elements are found
// afterwards, and become the definitions of the symbols for the carried values.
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
  Symbol *value = nullptr, *specified = nullptr, *poison = nullptr;
  /// It is poison only if, and whenever, its init is.
  bool gainsNoPoison = true, keepsPoison = true;
  /// Whether every element that it specifies is still that of its init.
  bool settled = false;
};

class Invariants {
public:
  Invariants(Encoder &encoder, scf::ForOp op, Loop &loop)
      : encoder(encoder), proof(encoder.proof), values(encoder.values),
        terms(encoder.terms), op(op), loop(loop),
        inBody(encoder.isRunning() & loop.iterations.runs) {}

  void run();

private:
  SymbolicValue makeState(size_t number);
  bool checkGuesses();
  void findPoison();
  void assumeSettled(size_t number, bool settled);
  void findSettled();
  Term findChanged(size_t number, ArrayRef<Term> position);
  bool isKept(size_t number, ArrayRef<Term> position, Term condition);
  SymbolicValue getResult(size_t number);

  /// Proves `goal` of an iteration that yields no poison for value `number`.
  bool holds(size_t number, Term goal) {
    return proof.proveCheaply(
        implies(inBody, loop.yields[number].poison | goal));
  }

  Encoder &encoder;
  Proof &proof;
  Values &values;
  Terms &terms;
  scf::ForOp op;
  Loop &loop;
  Term inBody;
  SmallVector<Carried> carried;
};
} // namespace

SymbolicValue Invariants::makeState(size_t number) {
  Carried &own = carried[number];
  const SymbolicValue &init = loop.inits[number];
  Type lane = getLaneType(op.getResult(number).getType());
  own.value = &terms.freshSymbol("carried", getSort(lane), getRange(lane));
  own.poison = &terms.freshSymbol("carried.poison", Sort::Bool);
  own.specified = nullptr;
  if (!own.staysDense) {
    own.specified = &terms.freshSymbol("carried.specified", Sort::Bool);
    own.specified->typical = 1;
  }
  TermList shape = init.shape;
  for (auto [size, kept] : llvm::zip_equal(shape, own.keepsSize))
    if (!kept)
      size = values.getFreshSize("carried.size");
  return values.get(terms.apply(*own.poison), shape, Key(own.value),
                    own.staysDense,
                    [own, &terms = terms](ArrayRef<Term> position) {
                      return SymbolicElement{
                          terms.apply(*own.value, position),
                          own.specified ? terms.apply(*own.specified, position)
                                        : terms.boolean(true)};
                    });
}

bool Invariants::checkGuesses() {
  bool all = true;
  auto check = [&](bool &guess, size_t number, function_ref<Term()> getGoal) {
    if (guess && !holds(number, getGoal()))
      all = guess = false;
  };
  for (auto [number, own] : llvm::enumerate(carried)) {
    const SymbolicValue &init = loop.inits[number],
                        &yield = loop.yields[number];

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
                         assumed, getGuess(loop.yields, number, gains)))) {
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

void Invariants::assumeSettled(size_t number, bool settled) {
  Carried &own = carried[number];
  own.settled = settled;
  std::function<Term(ArrayRef<Term>)> value, specified;
  if (settled) {
    const SymbolicValue &init = loop.inits[number];
    Symbol &any = terms.freshSymbol("carried.any", Sort::Bool);
    any.typical = 1;
    value = [init](ArrayRef<Term> position) { return init.at(position).value; };
    specified = [init, &any, &terms = terms](ArrayRef<Term> position) {
      return init.at(position).specified & terms.apply(any, position);
    };
  }
  proof.define(*own.value, value);
  if (own.specified)
    proof.define(*own.specified, specified);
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
      if (!own.settled || holds(number, values.refines(loop.yields[number],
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
  SymbolicElement next = loop.yields[number].at(position);
  return holds(number,
               implies(condition & values.isInside(position, state.shape),
                       (!state.poison) & equal(old.value, next.value) &
                           equal(old.specified, next.specified)));
}

/// A condition that holds wherever any iteration may change the value.
Term Invariants::findChanged(size_t number, ArrayRef<Term> position) {
  Term changed = terms.boolean(true);
  if (llvm::is_contained(carried[number].keepsSize, false))
    return changed;
  DenseMap<const TermNode *, Term> done;
  Term guess = guessChanged(loop.yields[number].at(position).value,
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
      values.select(loop.iterations.runs, loop.yields[number], init);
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
  auto define = [&](Symbol *symbol, Term SymbolicElement::*part) {
    if (!symbol || changed.isTrue())
      return;
    Symbol &any = terms.freshSymbol("carried.any", symbol->sort, symbol->range);
    any.typical = symbol->typical;
    Term free = changed | loop.states[number].poison |
                !values.isInside(formal, init.shape);
    proof.define(*symbol, [=, &any, &terms = terms](ArrayRef<Term> position) {
      return ite(substitute(free, formal, position), terms.apply(any, position),
                 init.at(position).*part);
    });
  };
  define(own.value, &SymbolicElement::value);
  define(own.specified, &SymbolicElement::specified);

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
      encoder.set(op.getInductionVar(),
                  getInductionValue(values, op, variables[0]));
      encoder.set(op.getRegionIterArgs(), loop.states);
      encoder.encodeBlock(*op.getBody());
      loop.yields = encoder.get(op.getYieldedValues());
    });
  } while (!checkGuesses() && !terms.hasGivenUp());
  if (terms.hasGivenUp())
    return;

  findPoison();
  findSettled();
  loop.views = findViews(encoder, op, loop);
  for (size_t number = 0; number < carried.size(); ++number)
    loop.results.push_back(getResult(number));
  encoder.set(op.getResults(), loop.results);
}

void mlir::kerf::validate::encodeOriginalFor(Encoder &encoder, scf::ForOp op,
                                             const Iterations &iterations) {
  std::unique_ptr<Loop> loop = startLoop(encoder, op, iterations);
  loop->inits = encoder.get(op.getInitArgs());
  Invariants(encoder, op, *loop).run();
  encoder.loops->loops.push_back(std::move(loop));
}
