//===- For.cpp - scf.for, unrolled or by induction ------------------------===//

#include "Validate/Loops/Loops.h"

#include "Validate/Prove/Proof.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// Each carried value refines a view of the original's, or never changes.
class ForPairing : public Pairing {
public:
  ForPairing(Encoder &encoder, scf::ForOp op, Loop &loop)
      : encoder(encoder), proof(encoder.proof), values(encoder.values), op(op),
        loop(loop), inits(encoder.get(op.getInitArgs())),
        ownPoison(inits.size()) {}

  size_t getNumChoices() const override { return loop.views.size() + 1; }
  bool holdsAtFirst(size_t number, size_t choice) override;
  std::optional<size_t> step(ArrayRef<size_t> choices,
                             ArrayRef<Term> variables) override;
  void finish(ArrayRef<size_t> choices) override {
    encoder.set(op.getResults(), getExpected(choices, loop.results));
  }

private:
  SymbolicValue look(size_t number, size_t choice,
                     ArrayRef<SymbolicValue> originals);
  SymbolicValues getExpected(ArrayRef<size_t> choices,
                             ArrayRef<SymbolicValue> originals);

  Encoder &encoder;
  Proof &proof;
  Values &values;
  scf::ForOp op;
  Loop &loop;
  SymbolicValues inits;
  /// Poison that an init has gained, which later code has to excuse.
  TermList ownPoison;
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
      getLaneType(loop.op->getResult(view.carried).getType()) !=
          getLaneType(op.getResult(number).getType()))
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
        look(number, choice, originals), op.getResult(number).getType()));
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
    proof.approximate = true;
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
  Term inBody = loop.reached & encoder.path;
  encoder.set(op.getInductionVar(),
              getInductionValue(values, op, variables[0]));
  encoder.set(op.getRegionIterArgs(), getExpected(choices, loop.states));
  encoder.encodeBlock(*op.getBody());
  proof.facts = loop.body.factsAtEnd;
  SymbolicValues expected = getExpected(choices, loop.yields);
  for (auto [number, yielded] : llvm::enumerate(op.getYieldedValues()))
    if (!proof.proveReplacement(inBody, expected[number], encoder.get(yielded)))
      return number;
  return std::nullopt;
}

static void unrollFor(Encoder &encoder, scf::ForOp op,
                      const Iterations &iterations) {
  Values &values = encoder.values;
  SymbolicValues carried = encoder.get(op.getInitArgs());
  for (const auto &[variables, happens] : iterations.unroll(encoder)) {
    encoder.runIf(happens, [&] {
      encoder.set(op.getInductionVar(),
                  getInductionValue(values, op, variables[0]));
      encoder.set(op.getRegionIterArgs(), carried);
      encoder.encodeBlock(*op.getBody());
      for (auto [value, yielded] : llvm::zip(carried, op.getYieldedValues()))
        value = values.select(happens, encoder.get(yielded), value);
    });
  }
  encoder.set(op.getResults(), carried);
}

bool mlir::kerf::validate::encodeFor(Encoder &encoder, scf::ForOp op) {
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<UnrankedTensorType>))
    return false;
  Iterations iterations(encoder, op);
  if (!iterations.repeats() || encoder.proof.strategy == Strategy::Unrolling)
    unrollFor(encoder, op, iterations);
  else if (encoder.side == Side::Before)
    encodeOriginalFor(encoder, op, iterations);
  else
    matchLoop(encoder, op, iterations, [&](Loop &loop) {
      return std::make_unique<ForPairing>(encoder, op, loop);
    });
  return true;
}
