//===- Induction.cpp - Run two loops in lockstep --------------------------===//

#include "Validate/Loops/Loops.h"

#include "Validate/Prove/Proof.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;

Term LoopScope::getUsableFacts() const {
  const LoopScope *scope = this;
  for (size_t first = next; first < scope->loops.size(); first = 0)
    scope = &scope->loops[first]->body;
  return scope->factsAtEnd;
}

/// Brings `encoder` to the start of the iteration of `loop`, and returns the
/// induction variables of `op` there.
static TermList enterIteration(Encoder &encoder, const Loop &loop,
                               Operation *op, const Iterations &iterations) {
  Effects effects = getEffects(encoder.proof.signatures, op);
  if (effects.writes)
    encoder.setWorld(loop.worldAtStart);
  if (effects.aborts)
    encoder.noteAbort();
  ArrayRef<Term> repeating = loop.variables;
  return llvm::map_to_vector<4>(iterations.axes, [&](const auto &axis) {
    return axis.repeats ? repeating.consume_front() : axis.lower;
  });
}

void mlir::kerf::validate::encodeOriginalIteration(
    Encoder &encoder, Loop &loop, function_ref<void(ArrayRef<Term>)> encode) {
  loop.body = {};
  llvm::SaveAndRestore scope(encoder.loops, &loop.body);
  encoder.runIf(loop.iterations.runs, [&] {
    encode(enterIteration(encoder, loop, loop.op, loop.iterations));
    loop.worldAtEnd = encoder.world;
  });
  loop.body.factsAtEnd = encoder.proof.facts;
}

namespace {
/// Looks for the choices under which a rewritten loop refines one original.
class Lockstep {
public:
  Lockstep(Encoder &encoder, Operation *op, const Iterations &iterations,
           Loop &loop)
      : encoder(encoder), proof(encoder.proof), op(op), iterations(iterations),
        loop(loop), writes(getEffects(proof.signatures, op).writes) {}

  bool startsAlike();
  bool prove(Pairing &pairing);

private:
  bool advance(Pairing &pairing, size_t number);
  /// On failure, `culprit` takes the carried value to blame, if there is one.
  bool step(Pairing &pairing, std::optional<size_t> &culprit);

  Encoder &encoder;
  Proof &proof;
  Operation *op;
  const Iterations &iterations;
  Loop &loop;
  bool writes;
  /// For each carried value: its choice, where its search began, and how many
  /// choices it has tried.
  SmallVector<size_t> choices, starts, tried;
};

/// Each round encodes the body again.
constexpr unsigned maxRounds = 12;
} // namespace

bool Lockstep::startsAlike() {
  auto getBounds = [](const Iterations &space) {
    TermList bounds;
    for (const Iterations::Axis &axis : space.axes)
      if (axis.repeats)
        bounds.append({axis.lower, axis.upper, axis.step});
    return bounds;
  };
  Term same = loop.reached & equal(iterations.runs, loop.iterations.runs) &
              implies(iterations.runs,
                      proof.values.areEqual(getBounds(iterations),
                                            getBounds(loop.iterations)));
  if (writes)
    same &= equal(encoder.world, loop.worldBefore);
  return op->getName() == loop.op->getName() &&
         getBounds(iterations).size() == getBounds(loop.iterations).size() &&
         proof.prove(implies(encoder.isRunning(), same));
}

/// Values mostly keep their order, so a search begins after the choice of the
/// value before.
bool Lockstep::advance(Pairing &pairing, size_t number) {
  size_t last = pairing.getNumChoices() - 1;
  while (tried[number] <= last && proof.terms.step()) {
    size_t count = tried[number]++;
    choices[number] = count == last ? last : (starts[number] + count) % last;
    if (pairing.holdsAtFirst(number, choices[number]))
      return true;
  }
  return false;
}

bool Lockstep::step(Pairing &pairing, std::optional<size_t> &culprit) {
  bool holds = false;
  size_t firstObligation = proof.getNumObligations();
  Term reached = encoder.isRunning(), alive = encoder.alive;
  llvm::SaveAndRestore scope(encoder.loops, &loop.body);
  encoder.runIf(iterations.runs, [&] {
    culprit =
        pairing.step(choices, enterIteration(encoder, loop, op, iterations));
    proof.facts = loop.body.factsAtEnd;
    holds = !culprit && proof.discharge(firstObligation) &&
            (!writes ||
             proof.prove(implies(reached & iterations.runs,
                                 equal(encoder.world, loop.worldAtEnd))));
    if (writes) {
      encoder.world = ite(alive, loop.worldAtEnd, encoder.world);
    }
  });
  return holds;
}

bool Lockstep::prove(Pairing &pairing) {
  size_t count = pairing.getNumValues();
  choices.resize(count);
  tried.resize(count);
  for (size_t number = 0, next = 0; number < count; ++number) {
    starts.push_back(next);
    if (!advance(pairing, number))
      return false;
    if (choices[number] + 1 != pairing.getNumChoices())
      next = choices[number] + 1;
  }
  for (unsigned round = 0; round < maxRounds; ++round) {
    Proof::Checkpoint checkpoint = proof.getCheckpoint();
    Term world = encoder.world, alive = encoder.alive;
    std::optional<size_t> culprit;
    if (step(pairing, culprit)) {
      pairing.finish(choices);
      return true;
    }
    proof.rollBack(checkpoint);
    encoder.world = world;
    encoder.alive = alive;
    loop.body.rewind();
    if (!culprit || !advance(pairing, *culprit))
      break;
  }
  return false;
}

void LoopScope::rewind() {
  next = 0;
  for (const std::unique_ptr<Loop> &loop : loops)
    loop->body.rewind();
}

void mlir::kerf::validate::matchLoop(
    Encoder &encoder, Operation *op, const Iterations &iterations,
    function_ref<std::unique_ptr<Pairing>(Loop &)> getPairing) {
  Proof &proof = encoder.proof;
  LoopScope &scope = *encoder.loops;
  // A dead loop is tried last, unless this one is dead too.
  SmallVector<size_t> candidates;
  for (bool dead : {isDead(op), !isDead(op)})
    for (size_t number = scope.next; number < scope.loops.size(); ++number)
      if (isDead(scope.loops[number]->op) == dead)
        candidates.push_back(number);
  for (size_t number : candidates) {
    Loop &loop = *scope.loops[number];
    Proof::Checkpoint checkpoint = proof.getCheckpoint();
    proof.facts = loop.body.getUsableFacts();
    Lockstep lockstep(encoder, op, iterations, loop);
    if (lockstep.startsAlike() && lockstep.prove(*getPairing(loop))) {
      scope.next = number + 1;
      proof.facts = scope.getUsableFacts();
      return;
    }
    proof.rollBack(checkpoint);
  }
  proof.noteObstacle(op, "matches no loop of the original");
  proof.require(!encoder.isRunning(), op);
  for (Value result : op->getResults())
    encoder.set(result, proof.values.getFresh("unmatched", result.getType()));
}
