//===- SymbolicValue.cpp - What an SSA value holds, on any input ----------===//

#include "Validate/Encode/SymbolicValue.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

/// Bounds the stack that evaluating an element takes.
static constexpr unsigned maxNesting = 30'000;
/// Large enough for most slices of a sampled tensor to be in bounds.
static constexpr int64_t typicalSize = 16;

SymbolicElement SymbolicElement::get(Term value) {
  return {value, value->terms->boolean(true)};
}

bool areDense(ArrayRef<SymbolicValue> values) {
  return llvm::all_of(values, std::mem_fn(&SymbolicValue::isDense));
}

SymbolicElement substitute(SymbolicElement element, ArrayRef<Term> from,
                           ArrayRef<Term> to) {
  return {substitute(element.value, from, to),
          substitute(element.specified, from, to)};
}

SymbolicElement ite(Term condition, SymbolicElement a, SymbolicElement b) {
  return {ite(condition, a.value, b.value),
          ite(condition, a.specified, b.specified)};
}

Term refines(SymbolicElement before, SymbolicElement after) {
  return implies(before.specified, equal(before.value, after.value)) &
         implies(before.specified, after.specified);
}

SymbolicElement SymbolicValue::at(ArrayRef<Term> position) const {
  if (!contents)
    return uniform;
  Terms &terms = *poison->terms;
  const void *key =
      position.size() == 1 ? position[0].get() : terms.intern(Key(position));
  if (auto found = contents->known.find(key); found != contents->known.end())
    return found->second;
  llvm::SaveAndRestore nested(terms.nesting, terms.nesting + 1);
  if (terms.nesting > maxNesting)
    terms.giveUp("an element depends on too long a chain of ops");
  if (!terms.step())
    return SymbolicElement::get(terms.number(0));
  SymbolicElement element = contents->function(position);
  return contents->known[key] = element;
}

SymbolicElement SymbolicValue::getElement() const {
  return {uniform.value, uniform.specified & !poison};
}

bool SymbolicValue::isDense() const {
  return contents ? contents->dense : uniform.specified.isTrue();
}

bool SymbolicValue::hasContentsOf(const SymbolicValue &other) const {
  return poison->terms->normalizes && contents == other.contents &&
         (contents || uniform == other.uniform);
}

void SymbolicValue::addContentsTo(Key &key) const {
  key.add(contents);
  if (!contents)
    key.add(uniform.getParts());
}

void SymbolicValue::addTo(Key &key) const {
  key.add(poison);
  key.add(shape);
  key.add(unranked.getAsOpaquePointer());
  addContentsTo(key);
}

bool hasShape(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? !vector.isScalable() : isa<RankedTensorType>(type);
}

Type getLaneType(Type type) {
  return hasShape(type) ? cast<ShapedType>(type).getElementType() : type;
}

Sort getSort(Type laneType) {
  return laneType.isIntOrIndex() && !laneType.isInteger(0) ? Sort::Int
                                                           : Sort::Token;
}

Interval getRange(unsigned width) {
  return {Integer(APInt::getSignedMinValue(width)),
          Integer(APInt::getSignedMaxValue(width))};
}

Interval getRange(Type laneType) {
  // An i64 may hold an `index`, which is unbounded here.
  if (getSort(laneType) != Sort::Int || laneType.isIndex() ||
      laneType.getIntOrFloatBitWidth() >= 64)
    return {};
  return getRange(laneType.getIntOrFloatBitWidth());
}

SymbolicValue Values::getScalar(Term value) const {
  return getUniform({}, SymbolicElement::get(value));
}

SymbolicValue Values::getUniform(ArrayRef<Term> shape,
                                 SymbolicElement element) const {
  return {terms.boolean(false), TermList(shape), element};
}

SymbolicElement Values::getUnspecified(Type laneType) {
  Symbol &any = terms.sharedSymbol("any", Key(laneType.getAsOpaquePointer()),
                                   getSort(laneType), getRange(laneType));
  return {terms.apply(any), terms.boolean(false)};
}

SymbolicValue Values::get(Term poison, ArrayRef<Term> shape, const Key &key,
                          bool dense, ElementFunction function) {
  if (shape.empty())
    return {poison, {}, function({})};
  const Contents *&found = contentsByKey[terms.intern(key)];
  if (!found || !terms.normalizes)
    found = &contents.emplace_back(std::move(function), dense);
  return {poison, TermList(shape), {}, found};
}

Symbol &Values::getSpecifiedFlag(const Symbol &symbol) {
  Symbol &flag = terms.sharedSymbol("specified", Key(&symbol), Sort::Bool);
  flag.age = symbol.age;
  flag.typical = 1;
  return flag;
}

SymbolicValue Values::getApplied(ArrayRef<Term> shape, const Symbol &symbol,
                                 ArrayRef<Term> leadingArguments, bool dense) {
  auto function = [this, &symbol, dense, leading = TermList(leadingArguments)](
                      ArrayRef<Term> position) {
    TermList arguments = leading;
    llvm::append_range(arguments, position);
    auto element = SymbolicElement::get(terms.apply(symbol, arguments));
    if (!dense)
      element.specified = terms.apply(getSpecifiedFlag(symbol), arguments);
    return element;
  };
  return get(terms.boolean(false), shape, Key(&symbol, leadingArguments, dense),
             dense, function);
}

static TermList getShape(Terms &terms, Type type,
                         function_ref<Term(int64_t)> getDynamicSize) {
  TermList shape;
  if (hasShape(type))
    for (auto [axis, size] : llvm::enumerate(cast<ShapedType>(type).getShape()))
      shape.push_back(ShapedType::isDynamic(size) ? getDynamicSize(axis)
                                                  : terms.number(size));
  return shape;
}

Term Values::getFreshSize(StringRef name) {
  Symbol &size = terms.freshSymbol(name, Sort::Int, {Integer(0), {}});
  size.typical = typicalSize;
  return terms.apply(size);
}

SymbolicValue Values::getFresh(StringRef name, Type type, bool dense) {
  TermList shape = getShape(terms, type, [&](int64_t axis) {
    return getFreshSize((name + ".size" + Twine(axis)).str());
  });
  Type lane = getLaneType(type);
  SymbolicValue value = getApplied(
      shape, terms.freshSymbol(name, getSort(lane), getRange(lane)), {}, dense);
  value.unranked = dyn_cast<UnrankedTensorType>(type);
  return value;
}

Term Values::getSize(Term handle, Term axis) {
  Symbol &size = terms.sharedSymbol("size", Key(), Sort::Int, {Integer(0), {}});
  size.typical = typicalSize;
  return terms.apply(size, {handle, axis});
}

Term Values::getRank(const SymbolicValue &value) {
  if (!value.unranked)
    return terms.number(value.shape.size());
  return terms.apply(
      terms.sharedSymbol("rank", Key(), Sort::Int, {Integer(0), {}}),
      value.getScalar());
}

SymbolicValue Values::getNamed(Term handle, Type type, bool dense) {
  TermList shape = getShape(terms, type, [&](int64_t axis) {
    return getSize(handle, terms.number(axis));
  });
  Type lane = getLaneType(type);
  Symbol &element = terms.sharedSymbol(
      "element", Key(lane.getAsOpaquePointer(), shape.size()), getSort(lane),
      getRange(lane));
  SymbolicValue value = getApplied(shape, element, handle, dense);
  value.unranked = dyn_cast<UnrankedTensorType>(type);
  return value;
}

/// `value` with its own poison moved into each of its elements.
SymbolicValue Values::spreadPoison(const SymbolicValue &value) {
  if (value.poison.isFalse())
    return value;
  if (!value.contents)
    return getUniform(value.shape, value.getElement());
  return get(terms.boolean(false), value.shape,
             Key(terms.intern("spread"), value.poison, value.contents), false,
             [value](ArrayRef<Term> position) {
               SymbolicElement element = value.at(position);
               element.specified &= !value.poison;
               return element;
             });
}

SymbolicValue Values::conform(SymbolicValue value, Type type) {
  value.isScalar = !hasShape(type) && !isa<TensorType>(type);
  if (!hasShape(type))
    return value;
  auto shaped = cast<ShapedType>(type);
  if (value.unranked || int64_t(value.shape.size()) != shaped.getRank()) {
    Term poison =
        value.poison | !equal(getRank(value), terms.number(shaped.getRank()));
    Term handle = value.unranked ? value.getScalar() : terms.token(Integer(0));
    SmallVector<int64_t> sizes(shaped.getRank(), ShapedType::kDynamic);
    value =
        getNamed(handle, RankedTensorType::get(sizes, shaped.getElementType()),
                 value.isDense());
    value.poison = poison;
  }
  for (auto [size, declared] : llvm::zip(value.shape, shaped.getShape())) {
    if (ShapedType::isDynamic(declared) || size.is(declared))
      continue;
    value.poison |= !equal(size, terms.number(declared));
    size = terms.number(declared);
  }
  return isa<VectorType>(type) ? spreadPoison(value) : value;
}

static bool areAlike(const SymbolicValue &a, const SymbolicValue &b) {
  return a.unranked == b.unranked && a.shape.size() == b.shape.size();
}

SymbolicValue Values::select(Term condition, const SymbolicValue &a,
                             const SymbolicValue &b) {
  if (condition.isConstant())
    return condition.isTrue() ? a : b;
  if (!areAlike(a, b)) {
    terms.giveUp("a value has one of several ranks");
    return a;
  }
  SymbolicValue chosen = a;
  if (!a.contents && !b.contents) {
    chosen.uniform = ite(condition, a.uniform, b.uniform);
  } else if (a.contents != b.contents) {
    Key key(terms.intern("select"), condition);
    a.addContentsTo(key);
    b.addContentsTo(key);
    chosen = get(a.poison, a.shape, key, a.isDense() && b.isDense(),
                 [=](ArrayRef<Term> position) {
                   return ite(condition, a.at(position), b.at(position));
                 });
  }
  chosen.poison = ite(condition, a.poison, b.poison);
  for (auto [size, other] : llvm::zip(chosen.shape, b.shape))
    size = ite(condition, size, other);
  return chosen;
}

TermList Values::getPoint(ArrayRef<Term> shape) {
  TermList point;
  for (auto [axis, size] : llvm::enumerate(shape)) {
    Interval range{Integer(0), {}};
    if (size.isConstant() && size->constant > 0)
      range.max = size->constant - 1;
    Key key(axis, range.max ? size : Term());
    point.push_back(size.is(1) ? terms.number(0)
                               : terms.apply(terms.sharedSymbol(
                                     "point", key, Sort::Int, range)));
  }
  return point;
}

Term Values::isInside(ArrayRef<Term> position, ArrayRef<Term> shape) const {
  Term inside = terms.boolean(true);
  for (auto [index, size] : llvm::zip_equal(position, shape))
    inside &= isBelow(index, size);
  return inside;
}

Term Values::areEqual(ArrayRef<Term> a, ArrayRef<Term> b) const {
  Term all = terms.boolean(a.size() == b.size());
  for (auto [x, y] : llvm::zip(a, b))
    all &= equal(x, y);
  return all;
}

Term Values::isNotEmpty(ArrayRef<Term> shape) const {
  Term all = terms.boolean(true);
  for (Term size : shape)
    all &= isPositive(size);
  return all;
}

Term Values::refines(const SymbolicValue &before, const SymbolicValue &after) {
  if (before.isScalar && after.isScalar && !before.isDense())
    return validate::refines(before.getElement(), after.getElement());
  if (after.unranked && !before.unranked) {
    SmallVector<int64_t> sizes(before.shape.size(), ShapedType::kDynamic);
    return refines(before,
                   conform(after, RankedTensorType::get(
                                      sizes, after.unranked.getElementType())));
  }
  if (before.poison.isTrue() || !areAlike(before, after))
    return before.poison;
  Term same = areEqual(before.shape, after.shape);
  if (!same.isFalse() && !before.hasContentsOf(after)) {
    TermList point = getPoint(before.shape);
    same &= implies(isInside(point, before.shape),
                    validate::refines(before.at(point), after.at(point)));
  }
  return implies(after.poison, before.poison) & (before.poison | same);
}

Term Values::isDense(const SymbolicValue &value) {
  if (value.isDense() && terms.normalizes)
    return terms.boolean(true);
  TermList point = getPoint(value.shape);
  return value.poison |
         implies(isInside(point, value.shape), value.at(point).specified);
}

} // namespace mlir::kerf::validate
