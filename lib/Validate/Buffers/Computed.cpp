//===- Computed.cpp - Names for the tensors that ops compute --------------===//

#include "Validate/Buffers/Computed.h"

namespace mlir::kerf::validate {

static constexpr unsigned maxUnfoldedDepth = 8;
static constexpr size_t maxUnfoldedTerms = 2000;

SymbolicValue detectUniform(Values &values, SymbolicValue value) {
  SymbolicElement any = value.at(values.getPoint(value.shape));
  if (any == value.at(TermList(value.shape.size(), values.terms.number(0)))) {
    value.uniform = any;
    value.contents = nullptr;
  }
  return value;
}

SymbolicValue ComputedTensors::getNamed(Side side, const SymbolicValue &value,
                                        Type lane) {
  if (SymbolicValue plain = detectUniform(values, value); !plain.contents)
    return plain;
  TermList point = values.getPoint(value.shape);
  SymbolicElement any = value.at(point);
  Name *&name = byElement[values.terms.intern(
      Key(lane.getAsOpaquePointer(), point, any.getParts()))];
  if (!name && side == Side::Before && !any.specified.isFalse()) {
    Symbol &symbol =
        values.terms.freshSymbol("computed", getSort(lane), getRange(lane));
    name = &names.emplace_back(Name{&symbol, value});
    bySymbol[&symbol] = bySymbol[&values.getSpecifiedFlag(symbol)] = name;
  }
  if (!name)
    return value;
  name->isMatched |= side == Side::After;
  SymbolicValue named =
      values.getApplied(value.shape, *name->symbol, {},
                        name->meaning.at(point).specified.isTrue());
  named.poison = value.poison;
  return named;
}

Term ComputedTensors::unfold(Term term, unsigned depth,
                             DenseMap<const TermNode *, Term> &done) {
  if (Term known = done.lookup(term.get()); !known.isNull())
    return known;
  if (term->operands.empty() || done.size() > maxUnfoldedTerms)
    return term;
  TermList operands;
  for (Term operand : term->operands)
    operands.push_back(unfold(operand, depth, done));
  Name *name = bySymbol.lookup(term->symbol);
  if (!name || name->isMatched || depth == maxUnfoldedDepth)
    return done[term.get()] =
               operands == term->operands ? term : rebuild(term, operands);
  SymbolicElement element = name->meaning.at(operands);
  Term unfolded =
      unfold(term->symbol == name->symbol ? element.value : element.specified,
             depth + 1, done);
  return done[term.get()] = unfolded;
}

SymbolicElement ComputedTensors::unfold(SymbolicElement element) {
  DenseMap<const TermNode *, Term> done;
  return {unfold(element.value, 0, done), unfold(element.specified, 0, done)};
}

} // namespace mlir::kerf::validate
