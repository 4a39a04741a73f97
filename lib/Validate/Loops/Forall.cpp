//===- Forall.cpp - scf.forall, by which iteration writes an element ------===//

#include "Validate/Loops/Loops.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf::validate;

Term ParallelWrites::hit(Terms &terms, ArrayRef<Term> position,
                         SymbolicElement *element) const {
  Term any = terms.boolean(false);
  for (const Write &write : writes) {
    TermList inner;
    Term here = write.happens & write.window.locate(terms, position, inner);
    if (element && !here.isFalse()) {
      SymbolicElement written = write.source.at(inner);
      written.specified &= !any;
      *element = ite(here, written, *element);
    }
    any |= here;
  }
  return any;
}

SmallVector<ParallelWrites, 1> mlir::kerf::validate::encodeIteration(
    Encoder &encoder, scf::ForallOp op, ArrayRef<Term> variables,
    ArrayRef<SymbolicValue> shared, Term happens) {
  for (auto [variable, value] : llvm::zip(op.getInductionVars(), variables))
    encoder.set(variable, encoder.values.getScalar(value));
  encoder.set(op.getRegionIterArgs(), shared);
  encoder.encodeBlock(*op.getBody());
  SmallVector<ParallelWrites, 1> outputs(shared.size(),
                                         {{}, encoder.terms.boolean(false)});
  for (Operation &inner : op.getTerminator().getYieldingOps()) {
    auto insert = cast<tensor::ParallelInsertSliceOp>(inner);
    size_t number =
        cast<BlockArgument>(insert.getDest()).getArgNumber() - op.getRank();
    SymbolicValue source = encoder.get(insert.getSource());
    Window window = encoder.getWindow(insert, insert.getSourceType());
    outputs[number].invalid |=
        happens &
        encoder.access(insert, insert->getOperands(),
                       !window.isWritable(encoder.values, source.shape,
                                          shared[number].shape));
    outputs[number].writes.push_back({source, window, happens});
  }
  return outputs;
}

/// `init` as an iteration sees it, where `raced` says what others write.
static SymbolicValue getShared(Values &values, const SymbolicValue &init,
                               const Symbol &raced) {
  return values.get(init.poison, init.shape, Key(&raced), false,
                    [init, &raced, &values](ArrayRef<Term> position) {
                      SymbolicElement element = init.at(position);
                      element.specified &= !values.terms.apply(raced, position);
                      return element;
                    });
}

static bool isWritten(scf::ForallOp op, size_t number) {
  return !op.getCombiningOps(op.getRegionIterArgs()[number]).empty();
}

static void unrollForall(Encoder &encoder, scf::ForallOp op,
                         const Iterations &iterations) {
  Terms &terms = encoder.terms;
  SymbolicValues inits = encoder.get(op.getOutputs());
  auto trips = iterations.unroll(encoder);
  if (encoder.side == Side::After && trips.size() > 1 &&
      getEffects(encoder.proof.signatures, op).writes)
    terms.giveUp("the effects of an scf.forall have no order");
  SmallVector<ParallelWrites, 1> all(inits.size(), {{}, terms.boolean(false)});
  /// The symbol for what others write, and the iteration's own writes.
  struct Race {
    Symbol *symbol;
    size_t output, first, last;
  };
  SmallVector<Race> races;
  for (const auto &[variables, happens] : trips) {
    SymbolicValues shared = inits;
    for (size_t number = 0; trips.size() > 1 && number < inits.size();
         ++number) {
      size_t first = all[number].writes.size();
      size_t count = op.getCombiningOps(op.getRegionIterArgs()[number]).size();
      races.push_back({&terms.freshSymbol("raced", Sort::Bool), number, first,
                       first + count});
      shared[number] =
          getShared(encoder.values, inits[number], *races.back().symbol);
    }
    encoder.runIf(happens, [&, &variables = variables, &happens = happens] {
      for (auto [total, own] : llvm::zip_equal(
               all, encodeIteration(encoder, op, variables, shared, happens))) {
        total.invalid |= own.invalid;
        total.writes.append(own.writes);
      }
    });
  }
  if (terms.hasGivenUp())
    return;
  for (const Race &race : races) {
    ParallelWrites others = all[race.output];
    others.writes.erase(others.writes.begin() + race.first,
                        others.writes.begin() + race.last);
    encoder.proof.define(*race.symbol,
                         [others, &terms](ArrayRef<Term> position) {
                           return others.hit(terms, position);
                         });
  }
  for (auto [result, init, writes] : llvm::zip(op.getResults(), inits, all)) {
    auto element = [init = init, writes = writes,
                    &terms](ArrayRef<Term> position) {
      SymbolicElement left = init.at(position);
      writes.hit(terms, position, &left);
      return left;
    };
    Key key(terms.intern("parallel"));
    init.addContentsTo(key);
    for (const ParallelWrites::Write &write : writes.writes) {
      write.source.addContentsTo(key);
      write.window.addTo(key);
      key.add(write.happens);
    }
    encoder.set(result, encoder.values.get(init.poison | writes.invalid,
                                           init.shape, key, false, element));
  }
}

/// An element keeps its init unless some iteration may write another value.
static SymbolicValue getOriginalResult(Encoder &encoder, const Loop &loop,
                                       size_t number) {
  Values &values = encoder.values;
  Terms &terms = encoder.terms;
  const SymbolicValue &init = loop.inits[number];
  const ParallelWrites &writes = loop.writes[number];
  if (writes.writes.empty())
    return init;
  Term runs = loop.iterations.runs, inBody = loop.trip.completes;
  Term poison = init.poison;
  if (!encoder.proof.prove(implies(inBody & writes.invalid, poison)))
    poison |=
        runs & (writes.invalid | terms.fresh("forall.poison", Sort::Bool));

  TermList formal = getFormalPosition(terms, init.shape.size());
  SymbolicElement written = init.at(formal);
  Term touched = runs & weaken(writes.hit(terms, formal, &written), loop.age);
  bool writesBack = encoder.proof.proveCheaply(
      implies(inBody & (!poison) & values.isInside(formal, init.shape),
              refines(written, init.at(formal))));

  Type lane = getLaneType(loop.op->getResult(number).getType());
  Symbol &value = terms.freshSymbol("forall", getSort(lane), getRange(lane));
  SymbolicValue any = values.getApplied(init.shape, value, {}, false);
  auto element = [=](ArrayRef<Term> position) {
    SymbolicElement old = init.at(position), next = any.at(position);
    if (writesBack)
      next = {old.value, old.specified & next.specified};
    return ite(substitute(touched, formal, position), next, old);
  };
  return values.get(poison, init.shape, Key(&value), false, element);
}

static void encodeOriginalForall(Encoder &encoder, scf::ForallOp op,
                                 const Iterations &iterations) {
  std::unique_ptr<Loop> loop = startLoop(encoder, op, iterations);
  loop->inits = loop->states = encoder.get(op.getOutputs());
  for (auto [number, shared] : llvm::enumerate(loop->states))
    if (isWritten(op, number))
      shared = getShared(encoder.values, shared,
                         encoder.terms.freshSymbol("raced", Sort::Bool));
  encodeOriginalIteration(encoder, *loop, [&](ArrayRef<Term> variables) {
    loop->writes = encodeIteration(encoder, op, variables, loop->states,
                                   encoder.terms.boolean(true));
    loop->trip.completes = encoder.isRunning();
  });
  for (size_t number = 0; number < loop->inits.size(); ++number)
    loop->results.push_back(getOriginalResult(encoder, *loop, number));
  encoder.set(op.getResults(), loop->results);
  encoder.loops->loops.push_back(std::move(loop));
}

namespace {
/// Each iteration writes no more of an output than it does in the original, so
/// there is no new race, and what it leaves out was written back unchanged.
class ForallPairing : public Pairing {
public:
  ForallPairing(Encoder &encoder, scf::ForallOp op, Loop &loop)
      : Pairing(encoder, op.getOutputs(), loop), op(op) {}

  size_t getNumChoices() const override { return loop.inits.size() + 1; }
  bool holdsAtFirst(size_t number, size_t choice) override;
  std::optional<size_t> step(ArrayRef<size_t> choices,
                             ArrayRef<Term> variables) override;
  void finish(ArrayRef<size_t> choices) override {
    encoder.set(op.getResults(), getExpected(choices, loop.results));
  }

private:
  SymbolicValues getExpected(ArrayRef<size_t> choices,
                             ArrayRef<SymbolicValue> originals);
  bool refinesWrites(size_t number, size_t choice, const ParallelWrites &writes,
                     Term context);

  scf::ForallOp op;
};
} // namespace

bool ForallPairing::holdsAtFirst(size_t number, size_t choice) {
  if (choice == loop.inits.size() || !isWritten(op, number))
    return choice == loop.inits.size() && !isWritten(op, number);
  if (getLaneType(loop.op->getResult(choice).getType()) !=
          getLaneType(op.getResult(number).getType()) ||
      loop.inits[choice].shape.size() != inits[number].shape.size())
    return false;
  for (Term gained : {proof.terms.boolean(false), inits[number].poison}) {
    SymbolicValue expected = loop.inits[choice];
    expected.poison |= ownPoison[number] = gained;
    if (proof.proveReplacement(encoder.isRunning(), expected, inits[number]))
      return true;
  }
  return false;
}

SymbolicValues ForallPairing::getExpected(ArrayRef<size_t> choices,
                                          ArrayRef<SymbolicValue> originals) {
  SymbolicValues expected = inits;
  for (auto [number, choice] : llvm::enumerate(choices)) {
    if (choice == originals.size())
      continue;
    expected[number] = originals[choice];
    expected[number].poison |= ownPoison[number];
  }
  return expected;
}

bool ForallPairing::refinesWrites(size_t number, size_t choice,
                                  const ParallelWrites &writes, Term context) {
  Terms &terms = proof.terms;
  const SymbolicValue &init = loop.inits[choice];
  TermList point = values.getPoint(init.shape);
  SymbolicElement before = init.at(point), after = before;
  Term hitBefore = loop.writes[choice].hit(terms, point, &before);
  Term hitAfter = writes.hit(terms, point, &after);
  Term inside = values.isInside(point, init.shape);
  Term usable = context & !(loop.results[choice].poison | ownPoison[number]);
  // A race can reach another output, or an effect, though this one is poison.
  BlockArgument shared = op.getRegionIterArgs()[number];
  bool isAlone =
      shared.getNumUses() == writes.writes.size() ||
      (inits.size() == 1 && !getEffects(proof.signatures, op).writes);
  Term writing =
      isAlone ? usable : context & !(init.poison | ownPoison[number]);
  return proof.prove(implies(usable, !writes.invalid)) &&
         proof.prove(implies(writing & inside & !writes.invalid,
                             implies(hitAfter, hitBefore))) &&
         proof.prove(implies(usable & inside, refines(before, after)));
}

std::optional<size_t> ForallPairing::step(ArrayRef<size_t> choices,
                                          ArrayRef<Term> variables) {
  auto writes =
      encodeIteration(encoder, op, variables, getExpected(choices, loop.states),
                      proof.terms.boolean(true));
  proof.facts = loop.body.factsAtEnd;
  for (auto [number, choice] : llvm::enumerate(choices))
    if (choice != loop.inits.size() &&
        !refinesWrites(number, choice, writes[number],
                       loop.trip.completes & encoder.path))
      return number;
  return std::nullopt;
}

bool mlir::kerf::validate::encodeForall(Encoder &encoder, scf::ForallOp op) {
  auto isInsert = [&](Operation &inner) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(inner);
    return insert &&
           llvm::is_contained(op.getRegionIterArgs(), insert.getDest());
  };
  if (!llvm::all_of(op.getTerminator().getYieldingOps(), isInsert))
    return false;
  Iterations iterations(encoder, op);
  if (!iterations.repeats() || encoder.proof.strategy == Strategy::Unrolling)
    unrollForall(encoder, op, iterations);
  else if (encoder.proof.strategy == Strategy::Summaries)
    summarizeForall(encoder, op, iterations);
  else if (encoder.side == Side::Before)
    encodeOriginalForall(encoder, op, iterations);
  else
    matchLoop(encoder, op, iterations, [&](Loop &loop) {
      return std::make_unique<ForallPairing>(encoder, op, loop);
    });
  return true;
}
