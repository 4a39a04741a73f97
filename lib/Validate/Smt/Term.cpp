//===- Term.cpp - The arena of terms, and their logic ---------------------===//

#include "Validate/Smt/Term.h"

#include "Support/Compat.h"
#include "llvm/ADT/Twine.h"

using namespace mlir;
using namespace mlir::kerf::validate;
using Kind = TermNode::Kind;

namespace {
/// These bound the memory and the stack of one attempt.
constexpr unsigned maxTerms = 2'000'000;
constexpr unsigned maxDepth = 100'000;
constexpr int64_t maxSteps = 100'000'000;
} // namespace

bool Interval::contains(const Interval &other) const {
  return (!min || (other.min && *min <= *other.min)) &&
         (!max || (other.max && *other.max <= *max));
}

void Key::add(ArrayRef<Term> terms) {
  add(terms.size());
  for (Term term : terms)
    add(term);
}

static TermNode getNode(Kind kind, Sort sort, ArrayRef<Term> operands = {}) {
  TermNode node;
  node.kind = kind;
  node.sort = sort;
  node.operands.assign(operands.begin(), operands.end());
  return node;
}

static TermNode getConstantNode(Sort sort, const Integer &value) {
  TermNode node = getNode(Kind::Constant, sort);
  node.constant = value;
  node.range = {value, value};
  return node;
}

Terms::Terms(Clock::time_point deadline, bool normalizes)
    : normalizes(normalizes), deadline(deadline) {
  truth = make(getConstantNode(Sort::Bool, Integer(1)));
  falsehood = make(getConstantNode(Sort::Bool, Integer(0)));
}

Term Terms::number(const Integer &value) {
  return make(getConstantNode(Sort::Int, value));
}

Term Terms::token(const Integer &value) {
  return make(getConstantNode(Sort::Token, value));
}

Symbol &Terms::freshSymbol(StringRef name, Sort sort, Interval range) {
  Symbol &symbol = symbols.emplace_back();
  symbol.name = name.str();
  symbol.sort = sort;
  symbol.range = std::move(range);
  symbol.id = symbols.size();
  symbol.age = ++age;
  return symbol;
}

Symbol &Terms::sharedSymbol(StringRef name, const Key &key, Sort sort,
                            Interval range) {
  Symbol *&symbol =
      sharedSymbols[intern(Key(intern(name), intern(key), int(sort)))];
  if (!symbol) {
    symbol = &freshSymbol(name, sort, std::move(range));
    symbol->age = 0;
  }
  return *symbol;
}

Term Terms::apply(const Symbol &symbol, ArrayRef<Term> arguments) {
  TermNode node = getNode(Kind::Apply, symbol.sort, arguments);
  node.symbol = &symbol;
  node.range = symbol.range;
  Term application = make(std::move(node));
  if (!symbol.evaluate ||
      !llvm::all_of(arguments, std::mem_fn(&Term::isConstant)))
    return application;
  Term value = symbol.evaluate(arguments);
  if (value.isNull())
    return application;
  evaluations[&symbol].insert(equal(application, value).get());
  return value;
}

Term Terms::fresh(StringRef name, Sort sort, Interval range) {
  return apply(freshSymbol(name, sort, std::move(range)));
}

const void *Terms::intern(const Key &key) {
  if (key.get().empty())
    return this;
  auto found = keys.find(key.get());
  if (found == keys.end())
    found = keys.insert(key.get().copy(keyAllocator)).first;
  return found->data();
}

const void *Terms::intern(StringRef text) {
  return texts.insert(text).first->getKeyData();
}

bool Terms::NodeInfo::isEqual(const TermNode *a, const TermNode *b) {
  if (a == b)
    return true;
  if (compat::isPlaceholder(a) || compat::isPlaceholder(b))
    return false;
  return a->hash == b->hash && a->kind == b->kind && a->sort == b->sort &&
         a->symbol == b->symbol && a->operands == b->operands &&
         a->constant == b->constant && a->coefficients == b->coefficients;
}

/// LLVM's own hash differs between the two forms that one integer can have.
static uint64_t hashInteger(const Integer &value) {
  return int64_t(value >= INT64_MIN && value <= INT64_MAX ? value
                                                          : value % INT64_MAX);
}

static unsigned hashNode(const TermNode &node) {
  uint64_t hash =
      unsigned(node.kind) + 16 * (node.symbol ? node.symbol->id : 0);
  auto mix = [&](uint64_t part) {
    hash = (hash ^ part ^ (hash >> 29)) * 0x9E3779B97F4A7C15;
  };
  mix(hashInteger(node.constant));
  for (Term operand : node.operands)
    mix(operand->id);
  for (const Integer &coefficient : node.coefficients)
    mix(hashInteger(coefficient));
  return hash >> 32;
}

Term Terms::make(TermNode &&node) {
  node.hash = hashNode(node);
  if (auto found = nodes.find(&node); found != nodes.end())
    return *found;
  node.terms = this;
  node.id = nodes.size();
  node.age = node.symbol ? node.symbol->age : 0;
  for (Term operand : node.operands) {
    node.age = std::max(node.age, operand->age);
    node.depth = std::max(node.depth, operand->depth + 1);
    node.foldDepth = std::max(node.foldDepth, operand->foldDepth);
  }
  if (node.kind == Kind::Fold)
    node.foldDepth = std::max(node.foldDepth, node.operands[2]->foldDepth + 1);
  if (node.id > maxTerms || node.depth > maxDepth)
    giveUp("the formula is too large");
  auto *stored = new (nodeAllocator.Allocate()) TermNode(std::move(node));
  nodes.insert(stored);
  return stored;
}

void Terms::giveUp(const Twine &reason) {
  if (failure.empty())
    failure = reason.str();
}

bool Terms::step() {
  if (++steps > maxSteps)
    giveUp("the formula is too large");
  if (steps % 1024 == 0 && Clock::now() > deadline)
    giveUp("the time limit was reached");
  return failure.empty();
}

static bool areOpposite(Term a, Term b) {
  return (a->kind == Kind::Not && a->operands[0] == b) ||
         (b->kind == Kind::Not && b->operands[0] == a);
}

namespace mlir::kerf::validate {

Term operator!(Term a) {
  if (a.isConstant())
    return a->terms->boolean(a.isFalse());
  if (a->kind == Kind::Not && a->terms->normalizes)
    return a->operands[0];
  return a->terms->make(getNode(Kind::Not, Sort::Bool, a));
}

Term operator&(Term a, Term b) {
  if (a.isTrue() || b.isFalse())
    return b;
  if (b.isTrue() || a.isFalse())
    return a;
  if (!a->terms->normalizes)
    return a->terms->make(getNode(Kind::And, Sort::Bool, {a, b}));
  if (a == b)
    return a;
  if (areOpposite(a, b))
    return a->terms->boolean(false);
  if (a->id > b->id)
    std::swap(a, b);
  // Only the later term can hold the other.
  if (b->kind == Kind::And) {
    for (Term part : b->operands) {
      if (part == a)
        return b;
      if (areOpposite(part, a))
        return a->terms->boolean(false);
    }
  }
  return a->terms->make(getNode(Kind::And, Sort::Bool, {a, b}));
}

Term operator|(Term a, Term b) {
  if (a.isFalse() || b.isTrue())
    return b;
  if (b.isFalse() || a.isTrue())
    return a;
  return !((!a) & (!b));
}

Term implies(Term a, Term b) { return b.isTrue() ? b : (!a) | b; }

Term ite(Term condition, Term a, Term b) {
  bool normalizes = a->terms->normalizes;
  if (condition.isTrue() || (a == b && (normalizes || a.isConstant())))
    return a;
  if (condition.isFalse())
    return b;
  if (condition->kind == Kind::Not && normalizes)
    return ite(!condition, b, a);
  if (a->sort == Sort::Bool) {
    if (a.isTrue() || b.isTrue())
      return implies(condition, a) & (condition | b);
    return (condition & a) | ((!condition) & b);
  }
  if (!normalizes)
    return a->terms->make(getNode(Kind::Ite, a->sort, {condition, a, b}));
  if (a->kind == Kind::Ite && a->operands[0] == condition)
    return ite(condition, a->operands[1], b);
  if (b->kind == Kind::Ite && b->operands[0] == condition)
    return ite(condition, a, b->operands[2]);
  TermNode node = getNode(Kind::Ite, a->sort, {condition, a, b});
  if (a->range.min && b->range.min)
    node.range.min = std::min(*a->range.min, *b->range.min);
  if (a->range.max && b->range.max)
    node.range.max = std::max(*a->range.max, *b->range.max);
  return a->terms->make(std::move(node));
}

Term equal(Term a, Term b) {
  Terms &terms = *a->terms;
  if (a.isConstant() && b.isConstant())
    return terms.boolean(a == b);
  if (!terms.normalizes)
    return terms.make(getNode(Kind::Equal, Sort::Bool, {a, b}));
  if (a == b)
    return terms.boolean(true);
  // Two chains of writes differ only where the writes that they share miss.
  Term missed = terms.boolean(true);
  while (a->kind == Kind::Ite && b->kind == Kind::Ite &&
         a->operands[0] == b->operands[0]) {
    bool sameThen = a->operands[1] == b->operands[1];
    if (!sameThen && a->operands[2] != b->operands[2])
      break;
    missed &= sameThen ? !a->operands[0] : a->operands[0];
    a = a->operands[sameThen ? 2 : 1];
    b = b->operands[sameThen ? 2 : 1];
  }
  if (!missed.isTrue())
    return implies(missed, equal(a, b));
  for (auto [written, old] : {std::pair(a, b), std::pair(b, a)})
    if (written->kind == Kind::Ite && written->operands[2] == old)
      return implies(written->operands[0], equal(written->operands[1], old));
  if (a->sort == Sort::Int)
    return isZero(a - b);
  if (a->sort == Sort::Bool)
    return ite(a, b, !b);
  if (a->id > b->id)
    std::swap(a, b);
  return terms.make(getNode(Kind::Equal, Sort::Bool, {a, b}));
}

Term rebuild(Term term, ArrayRef<Term> operands) {
  Terms &terms = *term->terms;
  switch (term->kind) {
  case Kind::Constant:
    return term;
  case Kind::Apply:
    return terms.apply(*term->symbol, operands);
  case Kind::Not:
    return !operands[0];
  case Kind::And:
    return operands[0] & operands[1];
  case Kind::Ite:
    return ite(operands[0], operands[1], operands[2]);
  case Kind::Equal:
    return equal(operands[0], operands[1]);
  case Kind::IsZero:
    return isZero(operands[0]);
  case Kind::IsNotNegative:
    return !isNegative(operands[0]);
  case Kind::Quotient:
    return floorDiv(operands[0], operands[1]);
  case Kind::Fold:
    if (operands[2] == operands[4])
      return operands[1];
    return terms.make(getNode(Kind::Fold, term->sort, operands));
  case Kind::Sum: {
    Term sum = terms.number(term->constant);
    for (auto [factor, operand] : llvm::zip(term->coefficients, operands))
      sum = sum + terms.number(factor) * operand;
    return sum;
  }
  case Kind::Product: {
    Term product = terms.number(1);
    for (Term operand : operands)
      product = product * operand;
    return product;
  }
  }
  llvm_unreachable("every kind is handled");
}

/// No term to replace was made before number `firstId`, so no term from before
/// then holds one.
static Term substitute(Term term, unsigned firstId,
                       DenseMap<const TermNode *, Term> &done) {
  if (term->id < firstId)
    return term;
  if (Term known = done.lookup(term.get()); !known.isNull())
    return known;
  if (term->operands.empty() || !term->terms->step())
    return term;
  // A fold hides its own variables.
  bool hides =
      term->kind == Kind::Fold && done.contains(term->operands[3].get());
  TermList operands = term->operands;
  for (Term &operand : MutableArrayRef(operands).drop_back(hides ? 3 : 0))
    operand = substitute(operand, firstId, done);
  return done[term.get()] =
             operands == term->operands ? term : rebuild(term, operands);
}

Term substitute(Term term, ArrayRef<Term> from, ArrayRef<Term> to) {
  DenseMap<const TermNode *, Term> done;
  unsigned firstId = UINT_MAX;
  for (auto [old, replacement] : llvm::zip_equal(from, to)) {
    done[old.get()] = replacement;
    firstId = std::min(firstId, old->id);
  }
  return substitute(term, firstId, done);
}

bool mentions(Term term, Term variable) {
  Terms &terms = *term->terms;
  Term other = terms.apply(terms.sharedSymbol("other", Key(), variable->sort));
  return substitute(term, variable, other) != term;
}

} // namespace mlir::kerf::validate
