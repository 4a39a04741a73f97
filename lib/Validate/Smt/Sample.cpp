//===- Sample.cpp - Evaluate terms under one interpretation ---------------===//

#include "Validate/Smt/Sample.h"

#include "llvm/ADT/StableHashing.h"

using namespace mlir;
using namespace mlir::kerf::validate;
using Kind = TermNode::Kind;

Term Sample::evaluate(Term term) {
  if (term.isConstant())
    return term;
  if (Term known = values.lookup(term.get()); !known.isNull())
    return known;
  if (!term->terms->step())
    return term;
  Term value = compute(term);
  return values[term.get()] = value;
}

Term Sample::compute(Term term) {
  ArrayRef<Term> operands = term->operands;
  if (term->kind == Kind::Ite)
    return evaluate(operands[evaluate(operands[0]).isTrue() ? 1 : 2]);
  if (term->kind == Kind::And)
    return evaluate(operands[evaluate(operands[0]).isTrue() ? 1 : 0]);
  TermList arguments;
  for (Term operand : operands)
    arguments.push_back(evaluate(operand));
  if (term->terms->hasGivenUp())
    return term;
  if (term->kind == Kind::Quotient && arguments[1].is(0))
    return arguments[1];
  if (term->kind != Kind::Apply)
    return rebuild(term, arguments);
  if (term->symbol->definition)
    return evaluate(term->symbol->definition(arguments));
  Term exact =
      term->symbol->evaluate ? term->symbol->evaluate(arguments) : Term();
  return exact.isNull() ? guess(term, arguments) : exact;
}

Term Sample::guess(Term application, ArrayRef<Term> arguments) const {
  Terms &terms = *application->terms;
  const Symbol &symbol = *application->symbol;
  if (symbol.sort == Sort::Bool)
    return terms.boolean(symbol.typical == 1);
  if (symbol.typical)
    return terms.number(*symbol.typical);

  SmallVector<llvm::stable_hash> parts = {seed, symbol.id};
  for (Term argument : arguments)
    parts.push_back(argument->id);
  if (symbol.commutative)
    llvm::sort(parts.begin() + 2, parts.end());
  Integer random(int64_t(llvm::stable_hash_combine(parts) >> 33));
  // These are the bits of no float, whose rounding would make samples equal.
  if (symbol.sort == Sort::Token)
    return terms.token(random + INT64_MAX + 1);

  // Elements differ widely. Sizes and offsets stay small, to be in bounds.
  const auto &[min, max] = symbol.range;
  Integer value = arguments.empty() ? random % (seed + 1) : random;
  if (min && max && *min < 0 && value > *max)
    return terms.number(*min + mod(value, *max - *min + 1));
  if (min && value < *min)
    value = *min;
  if (max && value > *max)
    value = *max;
  return terms.number(value);
}
