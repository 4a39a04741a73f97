//===- Proof.cpp - The state of one attempt at a proof --------------------===//

#include "Validate/Prove/Proof.h"

#include "Validate/Locations.h"
#include "Validate/Smt/Cases.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;

static constexpr unsigned numSamples = 3;
/// The solver is quick on a shallower formula, even if that is plainly false.
static constexpr unsigned deepFormula = 100;
static constexpr size_t manyLoops = 16, maxCheapFacts = 12;
static constexpr int64_t maxOps = 2'000'000, maxUnrolledOps = 20'000;

Proof::Proof(Solver &solver, Strategy strategy, const ProofOptions &options)
    : strategy(strategy), options(options),
      terms(options.deadline, options.normalize), values(terms),
      signatures(terms), matcher(*this), failures(values), cuts(*this),
      facts(terms.boolean(true)), solver(solver) {
  for (unsigned seed = 0; seed < numSamples; ++seed)
    samples.emplace_back(seed);
}

Answer Proof::check(Term formula, Model *model) {
  if (terms.hasGivenUp())
    return Answer::Unknown;
  if (formula.isFalse())
    return Answer::Unsatisfiable;
  // Neither samples nor cases know what a fold binds.
  bool hasFolds = formula->foldDepth != 0;
  if (!model && !hasFolds)
    for (Sample &sample : samples)
      if (sample.evaluate(formula).isTrue())
        return Answer::Satisfiable;
  if (terms.normalizes && !hasFolds) {
    if (formula->depth >= deepFormula && isContradictory(formula))
      return Answer::Unsatisfiable;
    formula = splitCases(formula);
  }
  Answer answer = formula.isFalse()
                      ? Answer::Unsatisfiable
                      : solver.check(formula, options.solver, model);
  solverGaveUp |= answer == Answer::Unknown;
  return terms.hasGivenUp() ? Answer::Unknown : answer;
}

bool Proof::prove(Term goal) {
  if (goal.isTrue())
    return true;
  Term formula = facts & !goal;
  if (auto known = verdicts.find(formula.get()); known != verdicts.end())
    return known->second;
  bool proved = check(formula) == Answer::Unsatisfiable;
  return verdicts[formula.get()] = proved;
}

/// The last few parts of the conjunction `facts`.
static Term getRecent(Term facts) {
  SetVector<const TermNode *> seen;
  seen.insert(facts.get());
  TermList parts;
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i]->kind != TermNode::Kind::And)
      parts.push_back(seen[i]);
    else
      for (Term part : seen[i]->operands)
        seen.insert(part.get());
  }
  if (parts.size() <= maxCheapFacts)
    return facts;
  llvm::sort(parts, [](Term a, Term b) { return a->id < b->id; });
  Term recent = facts->terms->boolean(true);
  for (Term part : ArrayRef(parts).take_back(maxCheapFacts))
    recent &= part;
  return recent;
}

bool Proof::proveCheaply(Term goal) {
  if (goal.isTrue())
    return true;
  llvm::SaveAndRestore linear(options.solver.linearOnly, true);
  llvm::SaveAndRestore gaveUp(solverGaveUp);
  // In a long program with many loops, most facts are about other loops.
  Term known = numLoops > manyLoops ? getRecent(facts) : facts;
  return check(known & !goal) == Answer::Unsatisfiable;
}

bool Proof::conclude(Term goal) {
  if (prove(goal))
    return true;
  counterexamples = facts & !goal;
  return false;
}

bool Proof::specifiesNoMore(Term context, const SymbolicValue &before,
                            const SymbolicValue &after) {
  if (before.isDense() || before.hasContentsOf(after) ||
      before.shape.size() != after.shape.size())
    return true;
  TermList point = values.getPoint(before.shape);
  context &= (!before.poison) & values.isInside(point, before.shape);
  return prove(implies(
      context, implies(after.at(point).specified, before.at(point).specified)));
}

bool Proof::proveReplacement(Term context, const SymbolicValue &before,
                             const SymbolicValue &after) {
  return prove(implies(context, values.refines(before, after)));
}

void Proof::require(Term obligation, Operation *op,
                    std::function<Term()> spellOut) {
  if (!obligation.isTrue())
    obligations.push_back({obligation, op, std::move(spellOut)});
}

void Proof::requireValidHandOver(Term obligation, Operation *op) {
  if (!obligation.isTrue())
    obligations.push_back({obligation, op, {}, true});
}

bool Proof::discharge(size_t first) {
  if (first == obligations.size())
    return true;
  // Most obligations are facts word for word.
  SetVector<const TermNode *> known;
  if (terms.normalizes)
    known.insert(facts.get());
  for (size_t i = 0; i < known.size(); ++i)
    if (known[i]->kind == TermNode::Kind::And)
      for (Term part : known[i]->operands)
        known.insert(part.get());

  std::vector<Obligation> open;
  for (bool handOvers : {false, true})
    for (const Obligation &obligation : llvm::drop_begin(obligations, first))
      if (obligation.isHandOver == handOvers)
        open.push_back(obligation);
  obligations.resize(first);
  return llvm::all_of(open, [&](const Obligation &obligation) {
    if (known.contains(obligation.goal.get()) || prove(obligation.goal))
      return true;
    Term goal = obligation.spellOut ? obligation.spellOut() : obligation.goal;
    if (conclude(implies(failures.getInstances(), goal)))
      return true;
    noteObstacle(obligation.op,
                 obligation.isHandOver
                     ? "may take an invalid view, which bufferization may copy"
                     : "may be undefined where the original is not");
    return false;
  });
}

void Proof::define(Symbol &symbol,
                   std::function<Term(ArrayRef<Term>)> definition) {
  symbol.definition = std::move(definition);
  verdicts.clear();
  for (Sample &sample : samples)
    sample.forget();
}

void Proof::noteObstacle(Operation *op, const Twine &message) {
  if (obstacle.empty())
    obstacle = (describeOp(op) + " " + message).str();
}

void Proof::countOp() {
  if (++numOps > (strategy == Strategy::Unrolling ? maxUnrolledOps : maxOps))
    terms.giveUp("the unrolled or inlined code is too large");
}

Proof::Checkpoint Proof::getCheckpoint() const {
  return {facts, obligations.size(), matcher.getCheckpoint(), obstacle};
}

void Proof::rollBack(const Checkpoint &checkpoint) {
  facts = checkpoint.facts;
  obligations.resize(checkpoint.obligations);
  matcher.rollBack(checkpoint.matches);
  obstacle = checkpoint.obstacle;
}
