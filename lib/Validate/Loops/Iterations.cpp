//===- Iterations.cpp - The trips of a loop -------------------------------===//

#include "Validate/Loops/Loops.h"

#include "Support/Compat.h"
#include "Validate/Prove/Proof.h"

namespace mlir::kerf::validate {

/// For a loop that counts without sign, the number of values of its type.
static Term getUnsignedModulus(Terms &terms, Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop || !compat::isUnsigned(loop))
    return {};
  Type type = loop.getInductionVar().getType();
  unsigned bits = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return terms.number(Integer(APInt::getOneBitSet(bits + 2, bits)));
}

SymbolicValue getInductionValue(Values &values, scf::ForOp op, Term variable) {
  Term modulus = getUnsignedModulus(values.terms, op);
  return values.getScalar(modulus.isNull() ? variable
                                           : ite(variable + variable < modulus,
                                                 variable, variable - modulus));
}

Iterations::Iterations(Encoder &encoder, LoopLikeOpInterface loop)
    : runs(encoder.terms.boolean(true)) {
  Term modulus = getUnsignedModulus(encoder.terms, loop);
  auto read = [&](OpFoldResult bound) {
    Term number = encoder.steer(loop, bound);
    return modulus.isNull() ? number
                            : ite(isNegative(number), number + modulus, number);
  };
  for (auto [lower, upper, step] :
       llvm::zip_equal(*loop.getLoopLowerBounds(), *loop.getLoopUpperBounds(),
                       *loop.getLoopSteps())) {
    Axis &axis = axes.emplace_back(Axis{read(lower), read(upper), read(step)});
    encoder.undefinedIf(loop, !isPositive(axis.step));
    runs &= (axis.lower < axis.upper) & isPositive(axis.step);
  }
  for (Axis &axis : axes)
    axis.repeats = !encoder.proof.prove(implies(
        encoder.isRunning() & runs, axis.upper <= axis.lower + axis.step));
  encoder.proof.hasLoops |= repeats();
}

bool Iterations::repeats() const {
  return llvm::any_of(axes, [](const Axis &axis) { return axis.repeats; });
}

/// The most trips that `axis` can make, if it has a constant bound.
static std::optional<Integer> getMaxTrips(const Iterations::Axis &axis) {
  const std::optional<Integer> &span = (axis.upper - axis.lower)->range.max;
  if (!span || !axis.step.isConstant() || axis.step->constant < 1)
    return std::nullopt;
  return llvm::ceilDiv(*span, axis.step->constant);
}

SmallVector<std::pair<TermList, Term>>
Iterations::unroll(Encoder &encoder) const {
  Proof &proof = encoder.proof;
  SmallVector<std::pair<TermList, Term>> all;
  if (!runs.isFalse())
    all.push_back({{}, runs});
  for (const Axis &axis : axes) {
    auto getVariable = [&](int64_t trip) {
      return axis.lower + axis.step * proof.terms.number(trip);
    };
    int64_t trips = axis.repeats ? proof.options.unrolledTrips : 1;
    std::optional<Integer> most = getMaxTrips(axis);
    if (axis.repeats && most &&
        (*most <= 2 * trips || (axis.upper - axis.lower).isConstant())) {
      trips = int64_t(std::min(*most, Integer(maxUnrolledIterations + 1)));
    } else if (axis.repeats) {
      proof.bounded = true;
      proof.facts &=
          implies(encoder.isRunning() & runs, axis.upper <= getVariable(trips));
    }
    if (all.size() * trips > maxUnrolledIterations) {
      proof.terms.giveUp("a loop has too many trips to unroll");
      return {};
    }
    for (const auto &[variables, happens] : std::exchange(all, {})) {
      for (int64_t trip = 0; trip < trips; ++trip) {
        Term variable = getVariable(trip);
        all.emplace_back(variables, happens & (variable < axis.upper));
        all.back().first.push_back(variable);
      }
    }
  }
  return all;
}

/// Adds a term that takes each value of the induction variable.
static void pickVariable(Terms &terms, const Iterations::Axis &axis,
                         Loop &loop) {
  Interval range{Integer(0), {}};
  if (std::optional<Integer> most = getMaxTrips(axis); most && *most > 0)
    range.max = *most - 1;
  // A variable step would make it nonlinear, so take the values between too.
  Term unit = axis.step.isConstant() ? axis.step : terms.number(1);
  Symbol &trip = terms.freshSymbol("trip", Sort::Int, range);
  Term any = terms.fresh("trip.any", Sort::Int, range);
  Term valid = axis.lower + unit * any < axis.upper;
  if (!valid.isTrue())
    trip.definition = [picked = ite(valid, any, terms.number(0))](
                          ArrayRef<Term>) { return picked; };
  loop.trips.push_back(terms.apply(trip));
  loop.variables.push_back(axis.lower + unit * loop.trips.back());
}

std::unique_ptr<Loop> startLoop(Encoder &encoder, Operation *op,
                                const Iterations &iterations) {
  auto loop = std::make_unique<Loop>();
  loop->op = op;
  loop->iterations = iterations;
  loop->reached = encoder.isRunning();
  loop->age = encoder.terms.getAge();
  for (const Iterations::Axis &axis : iterations.axes)
    if (axis.repeats)
      pickVariable(encoder.terms, axis, *loop);
  loop->worldBefore = loop->worldAtStart = encoder.world;
  if (getEffects(encoder.proof.signatures, op).writes)
    loop->worldAtStart = encoder.terms.fresh("world", Sort::Token);
  return loop;
}

static Term weaken(Term term, bool negated, unsigned age,
                   DenseMap<std::pair<const TermNode *, int>, Term> &done) {
  if (term->age <= age)
    return negated ? !term : term;
  if (term->kind == TermNode::Kind::Not)
    return weaken(term->operands[0], !negated, age, done);
  if (term->kind != TermNode::Kind::And)
    return term->terms->boolean(true);
  if (Term known = done.lookup({term.get(), negated}); !known.isNull())
    return known;
  Term a = weaken(term->operands[0], negated, age, done);
  Term b = weaken(term->operands[1], negated, age, done);
  return done[{term.get(), negated}] = negated ? a | b : a & b;
}

Term weaken(Term condition, unsigned age) {
  DenseMap<std::pair<const TermNode *, int>, Term> done;
  return weaken(condition, false, age, done);
}

TermList getFormalPosition(Terms &terms, size_t rank) {
  TermList position;
  for (size_t axis = 0; axis < rank; ++axis)
    position.push_back(
        terms.apply(terms.sharedSymbol("position", Key(axis), Sort::Int)));
  return position;
}

} // namespace mlir::kerf::validate
