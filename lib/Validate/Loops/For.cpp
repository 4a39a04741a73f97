//===- For.cpp - scf.for and scf.while, unrolled or by induction ----------===//

#include "Validate/Loops/Loops.h"

#include "Support/Compat.h"
#include "Validate/Prove/Proof.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// Each carried value refines a view of the original's, or never changes.
class ForPairing : public Pairing {
public:
  ForPairing(Encoder &encoder, Operation *op, Loop &loop)
      : Pairing(encoder, getInits(op), loop), op(op) {}

  size_t getNumChoices() const override { return loop.views.size() + 1; }
  bool holdsAtFirst(size_t number, size_t choice) override;
  std::optional<size_t> step(ArrayRef<size_t> choices,
                             ArrayRef<Term> variables) override;
  void finish(ArrayRef<size_t> choices) override;

private:
  SymbolicValue look(size_t number, size_t choice,
                     ArrayRef<SymbolicValue> originals);
  SymbolicValues getExpected(ArrayRef<size_t> choices,
                             ArrayRef<SymbolicValue> originals);

  Operation *op;
  Trip trip;
};
} // namespace

SymbolicValue ForPairing::look(size_t number, size_t choice,
                               ArrayRef<SymbolicValue> originals) {
  if (choice == loop.views.size())
    return inits[number];
  const View &view = loop.views[choice];
  SymbolicValue seen = view.apply(values, originals[view.carried]);
  seen.poison |= ownPoison[number];
  return seen;
}

bool ForPairing::holdsAtFirst(size_t number, size_t choice) {
  if (choice == loop.views.size())
    return true;
  const View &view = loop.views[choice];
  const SymbolicValue &init = inits[number], &whole = loop.inits[view.carried];
  size_t rank = (view.window ? view.window->getShape() : whole.shape).size();
  if (rank != init.shape.size() ||
      getLaneType(getInits(loop.op)[view.carried].getType()) !=
          getLaneType(getInits(op)[number].getType()))
    return false;
  for (Term gained : {proof.terms.boolean(false), init.poison}) {
    ownPoison[number] = gained;
    SymbolicValue expected = look(number, choice, loop.inits);
    // A view that is never valid would fit anything.
    if (expected.poison.isTrue() && !init.poison.isTrue() &&
        !whole.poison.isTrue())
      return false;
    if (proof.proveReplacement(encoder.isRunning(), expected, init))
      return true;
  }
  return false;
}

/// A tensor that is carried beside its hoisted parts says nothing about those.
SymbolicValues ForPairing::getExpected(ArrayRef<size_t> choices,
                                       ArrayRef<SymbolicValue> originals) {
  SymbolicValues expected;
  for (auto [number, choice] : llvm::enumerate(choices)) {
    SymbolicValue &value = expected.emplace_back(values.conform(
        look(number, choice, originals), getInits(op)[number].getType()));
    if (choice == loop.views.size() || loop.views[choice].window)
      continue;
    SmallVector<Window> holes;
    Key key(proof.terms.intern("holes"));
    for (size_t other : choices) {
      if (other == loop.views.size() || !loop.views[other].window ||
          loop.views[other].carried != loop.views[choice].carried)
        continue;
      holes.push_back(*loop.views[other].window);
      holes.back().addTo(key);
    }
    if (holes.empty())
      continue;

    value.addContentsTo(key);
    auto element = [holes, whole = value,
                    &terms = proof.terms](ArrayRef<Term> position) {
      SymbolicElement held = whole.at(position);
      for (const Window &hole : holes) {
        TermList inner;
        held.specified &= !hole.locate(terms, position, inner);
      }
      return held;
    };
    value = values.get(value.poison, value.shape, key, false, element);
  }
  return expected;
}

std::optional<size_t> ForPairing::step(ArrayRef<size_t> choices,
                                       ArrayRef<Term> variables) {
  trip = encodeTrip(encoder, op, variables, getExpected(choices, loop.states));
  proof.facts = loop.body.factsAtEnd;
  SymbolicValues expected = getExpected(choices, loop.trip.yields);
  for (auto [number, yielded] : llvm::enumerate(trip.yields))
    if (!proof.proveReplacement(loop.trip.completes & encoder.path,
                                expected[number], yielded))
      return number;
  if (isa<scf::WhileOp>(op))
    proof.require(implies(encoder.path & loop.trip.alive,
                          equal(trip.goesOn, loop.trip.goesOn)),
                  op);
  return std::nullopt;
}

/// Goes on from the trip of an `scf.while` whose condition is false.
static void leaveWhile(Encoder &encoder, Operation *op, const Trip &trip) {
  encoder.world = trip.world;
  encoder.alive = trip.alive;
  encoder.set(op->getResults(), trip.results);
}

void ForPairing::finish(ArrayRef<size_t> choices) {
  if (isa<scf::WhileOp>(op))
    leaveWhile(encoder, op, trip);
  else
    encoder.set(op->getResults(), getExpected(choices, loop.results));
}

static void unrollFor(Encoder &encoder, scf::ForOp op,
                      const Iterations &iterations) {
  Values &values = encoder.values;
  SymbolicValues carried = encoder.get(op.getInitArgs());
  for (const auto &next : iterations.unroll(encoder)) {
    const TermList &variables = next.first;
    Term happens = next.second;
    encoder.runIf(happens, [&] {
      Trip trip = encodeTrip(encoder, op, variables, carried);
      for (auto [value, yielded] : llvm::zip(carried, trip.yields))
        value = values.select(happens, yielded, value);
    });
  }
  encoder.set(op.getResults(), carried);
}

/// Whether the counter of `op` wraps when it steps past the last trip.
static Term wraps(Terms &terms, scf::ForOp op, const Iterations &iterations) {
  auto type = dyn_cast<IntegerType>(op.getInductionVar().getType());
  const auto &[lower, upper, step, repeats] = iterations.axes[0];
  if (!type || step.is(1))
    return terms.boolean(false);
  Term most =
      terms.number(*getRange(type.getWidth() + compat::isUnsigned(op)).max);
  return iterations.runs & (upper <= most) &
         (most < upper + mod(lower - upper, step));
}

static void matchSequentialLoop(Encoder &encoder, Operation *op,
                                const Iterations &iterations) {
  matchLoop(encoder, op, iterations, [&](Loop &loop) {
    return std::make_unique<ForPairing>(encoder, op, loop);
  });
}

/// Unrolls the trips of `op` from number `done` on. `open` counts those that
/// may or may not happen.
static SymbolicValues unrollWhile(Encoder &encoder, scf::WhileOp op,
                                  ArrayRef<SymbolicValue> states, unsigned done,
                                  unsigned open) {
  Proof &proof = encoder.proof;
  SymbolicValues passed = encoder.call(*op.getBeforeBody(), states);
  passed.erase(passed.begin());
  Term goesOn =
      toCondition(encoder.steer(op, op.getConditionOp().getCondition()));
  if (goesOn.isFalse() || encoder.terms.hasGivenUp())
    return passed;
  if (done == maxUnrolledIterations) {
    encoder.terms.giveUp("a loop has too many trips to unroll");
    return passed;
  }
  if (!goesOn.isTrue() && open++ == proof.options.unrolledTrips) {
    proof.bounded = true;
    proof.facts &= !(encoder.isRunning() & goesOn);
    return passed;
  }
  encoder.runIf(goesOn, [&] {
    SymbolicValues later = unrollWhile(
        encoder, op, encoder.call(*op.getAfterBody(), passed), done + 1, open);
    for (auto [result, other] : llvm::zip_equal(passed, later))
      result = encoder.values.select(goesOn, other, result);
  });
  return passed;
}

namespace mlir::kerf::validate {

ValueRange getInits(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return loop.getInitArgs();
  return cast<scf::WhileOp>(op).getInits();
}

ValueRange getCarried(Operation *op) {
  return op->getRegion(0).getArguments().take_back(getInits(op).size());
}

Trip encodeTrip(Encoder &encoder, Operation *op, ArrayRef<Term> variables,
                ArrayRef<SymbolicValue> states) {
  Trip trip;
  encoder.set(getCarried(op), states);
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    encoder.set(loop.getInductionVar(),
                getInductionValue(encoder.values, loop, variables[0]));
    encoder.encodeBlock(*loop.getBody());
    encoder.handOver(op, loop.getYieldedValues());
    trip.yields = encoder.get(loop.getYieldedValues());
    trip.completes = encoder.isRunning();
    return trip;
  }
  auto loop = cast<scf::WhileOp>(op);
  encoder.encodeBlock(*loop.getBeforeBody());
  trip.goesOn =
      toCondition(encoder.steer(op, loop.getConditionOp().getCondition()));
  trip.results = encoder.get(loop.getConditionOp().getArgs());
  trip.world = encoder.world;
  trip.alive = encoder.alive;
  encoder.runIf(trip.goesOn, [&] {
    trip.yields = encoder.call(*loop.getAfterBody(), trip.results);
    trip.completes = encoder.isRunning();
  });
  return trip;
}

bool encodeFor(Encoder &encoder, scf::ForOp op) {
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<UnrankedTensorType>))
    return false;
  Iterations iterations(encoder, op);
  if (!iterations.repeats() || encoder.proof.strategy == Strategy::Unrolling)
    unrollFor(encoder, op, iterations);
  else if (encoder.proof.strategy == Strategy::Summaries)
    summarizeFor(encoder, op, iterations);
  else if (encoder.side == Side::Before)
    encoder.set(op.getResults(),
                encodeOriginalLoop(encoder, op, iterations).results);
  else
    matchSequentialLoop(encoder, op, iterations);
  encoder.undefinedIf(op, wraps(encoder.terms, op, iterations));
  return true;
}

bool encodeWhile(Encoder &encoder, scf::WhileOp op) {
  Proof &proof = encoder.proof;
  if (proof.strategy == Strategy::Summaries ||
      llvm::any_of(op.getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return false;
  proof.hasLoops = true;
  Iterations iterations(encoder.terms.boolean(true));
  if (proof.strategy == Strategy::Unrolling) {
    encoder.set(op.getResults(),
                unrollWhile(encoder, op, encoder.get(op.getInits()), 0, 0));
  } else if (encoder.side == Side::Before) {
    const Trip &last = encodeOriginalLoop(encoder, op, iterations).trip;
    leaveWhile(encoder, op, last);
    proof.assumesEnd = true;
    proof.facts &= !(encoder.isRunning() & last.goesOn);
  } else {
    matchSequentialLoop(encoder, op, iterations);
  }
  return true;
}

} // namespace mlir::kerf::validate
