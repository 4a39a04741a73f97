//===- Condition.cpp - Building and rewriting conditions ------------------===//

#include "kerf/Geometry/Condition.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::kerf;

static constexpr unsigned kMaxSubstitutionDepth = 64;
static constexpr size_t kMaxAtomsInSet = 128;

Condition Condition::nonNegative(SymInt value) {
  if (value.isConstant())
    return Condition(value.getAddend() >= 0);
  Condition result;
  result.kind = Kind::NonNegative;
  result.value = value;
  return result;
}

Condition &Condition::join(Kind by, Condition other) {
  auto isConstant = [](const Condition &condition) {
    return condition.isTrue() || condition.isFalse();
  };
  // A constant of the joining kind is neutral; the other one absorbs.
  if (isConstant(*this))
    return kind == by ? *this = std::move(other) : *this;
  if (isConstant(other))
    return other.kind == by ? *this : *this = std::move(other);

  if (kind != by) {
    Condition first = std::exchange(*this, Condition(by == Kind::All));
    parts.reserve(4);
    parts.push_back(std::move(first));
  }
  if (other.kind == by)
    llvm::move(other.parts, std::back_inserter(parts));
  else
    parts.push_back(std::move(other));
  return *this;
}

Condition Condition::operator!() const {
  if (kind == Kind::NonNegative)
    return less(value, 0);
  Condition result(kind == Kind::Any);
  result.parts.reserve(parts.size());
  for (const Condition &part : parts)
    result.parts.push_back(!part);
  return result;
}

void Condition::addTo(Facts &facts) const {
  for (const Condition &conjunct : getConjuncts())
    if (conjunct.kind == Kind::NonNegative)
      facts.assumeNonNegative(conjunct.value);
}

SymInt Substitution::rebuild(const Atom *atom) {
  if (atom->kind == Atom::Kind::Symbol)
    return replace ? replace(atom) : atom->value;
  auto operands = llvm::map_to_vector<4>(
      atom->operands, [&](SymInt operand) { return (*this)(operand); });
  if (ArrayRef(operands) == atom->operands)
    return atom->value;
  if (atom->kind == Atom::Kind::Min)
    return minOf(operands);
  if (atom->kind == Atom::Kind::FloorDiv)
    return floorDiv(operands[0], operands[1]);
  SymInt product = 1;
  for (SymInt factor : operands)
    product = product * factor;
  return product;
}

SymInt Substitution::operator()(SymInt value) {
  if (value.getTerms().empty())
    return value;
  if (depth == kMaxSubstitutionDepth)
    return SymInt::unknown();
  SymInt result = value.getAddend();
  for (auto [atom, coefficient] : value.getTerms()) {
    auto found = replaced.find(atom);
    if (found == replaced.end()) {
      ++depth;
      SymInt rebuilt = rebuild(atom);
      --depth;
      found = replaced.try_emplace(atom, rebuilt).first;
    }
    result = result + found->second * coefficient;
  }
  return result;
}

Box Substitution::operator()(BoxRef box) {
  return llvm::map_to_vector<4>(box, [&](Span span) {
    return Span{(*this)(span.offset), (*this)(span.size), (*this)(span.stride)};
  });
}

Condition Substitution::operator()(const Condition &condition) {
  if (condition.getKind() == Condition::Kind::NonNegative)
    return Condition::nonNegative((*this)(condition.getValue()));
  bool isAll = condition.getKind() == Condition::Kind::All;
  Condition result(isAll);
  for (const Condition &part : condition.getParts()) {
    isAll ? result &= (*this)(part) : result |= (*this)(part);
    if (isAll ? result.isFalse() : result.isTrue())
      break;
  }
  return result;
}

void SymbolSet::add(SymInt value) {
  for (Term term : value.getTerms()) {
    if (!isComplete() || !atoms.insert(term.atom))
      continue;
    for (SymInt operand : term.atom->operands)
      add(operand);
    if (throughBounds) {
      add(term.atom->lower);
      add(term.atom->upper);
    }
  }
}

void SymbolSet::add(const Condition &condition) {
  add(condition.getValue());
  for (const Condition &part : condition.getParts())
    add(part);
}

bool SymbolSet::isComplete() const { return atoms.size() < kMaxAtomsInSet; }

SmallVector<const Atom *, 8> SymbolSet::getSymbols() const {
  auto symbols = llvm::filter_to_vector<8>(
      atoms, [](const Atom *atom) { return atom->kind == Atom::Kind::Symbol; });
  llvm::sort(symbols, [](auto *lhs, auto *rhs) { return lhs->id < rhs->id; });
  return symbols;
}

Condition kerf::leavesBounds(Span span, SymInt extent) {
  Condition leaves =
      Condition::less(span.size, 0) | Condition::less(span.offset, 0);
  if (span.stride == 1)
    return std::move(leaves) | Condition::less(extent, span.offset + span.size);

  auto isOutside = [&](SymInt position) {
    return Condition::less(position, 0) | Condition::atMost(extent, position);
  };
  leaves |= Condition::less(extent, span.offset);
  leaves |= Condition::less(0, span.size) &
            (isOutside(span.offset) | isOutside(span.getLast()));
  // This follows from the above, but needs no product and overflows later.
  if (!span.stride.isConstant() || !span.getLast().isKnown())
    leaves |= Condition::less(1, span.size) & isOutside(span.at(1));
  return leaves;
}

Meeting kerf::getMeeting(BoxRef lhs, BoxRef rhs, SymContext &context) {
  Meeting meeting;
  auto isInterval = [](Span span) {
    return span.stride == 1 || span.size == 1;
  };
  auto pickPosition = [&](Span span) {
    SymInt index = context.createSymbol(0, span.size - 1);
    meeting.indices.push_back(index.getTerms().front().atom);
    meeting.condition &=
        Condition::nonNegative(index) & Condition::less(index, span.size);
    return Span{span.at(index)};
  };
  for (auto [lhsSpan, rhsSpan] : llvm::zip_equal(lhs, rhs)) {
    Span first = isInterval(lhsSpan) ? lhsSpan : pickPosition(lhsSpan);
    Span second = isInterval(rhsSpan) ? rhsSpan : pickPosition(rhsSpan);
    for (SymInt begin : {first.offset, second.offset})
      for (Span span : {first, second})
        meeting.condition &= Condition::less(begin, span.offset + span.size);
    meeting.position.push_back(maxOf({first.offset, second.offset}));
  }
  return meeting;
}
