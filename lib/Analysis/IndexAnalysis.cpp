//===- IndexAnalysis.cpp - The cache of normal forms ----------------------===//

#include "IndexReader.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

static constexpr unsigned kMaxDepth = 32;
/// Longer sums become symbols, which leaves room to add up forms.
static constexpr size_t kMaxTermsOfValue = 14;
/// An interface answers for a whole op at once, and is asked for each value.
static constexpr unsigned kMaxValuesOfForeignOp = 64;

bool IndexAnalysis::Reader::mayAsk(Operation *op) const {
  return !setAside && !isReadingScratch &&
         op->getNumOperands() + op->getNumResults() <= kMaxValuesOfForeignOp;
}

SymInt IndexAnalysis::Reader::createSymbol(Key key, SymInt lower,
                                           SymInt upper) {
  if (isReadingScratch)
    return SymInt::unknown();
  SymInt symbol = context.createSymbol(lower, upper);
  origins[symbol.getTerms().front().atom->id] = key;
  return symbol;
}

SymInt IndexAnalysis::Reader::abbreviate(SymInt form, Key key) {
  if (form.getTerms().size() <= kMaxTermsOfValue)
    return form;
  form = context.abbreviate(form);
  unsigned id = form.getTerms().front().atom->id;
  if (id >= nextAbbreviation) {
    nextAbbreviation = id + 1;
    origins[id] = key;
  } else if (origins.lookup(id) != key) {
    origins.erase(id);
  }
  return form;
}

void IndexAnalysis::Reader::remember(Key key, SymInt form) {
  forms[key] = form;
  if (numOpenGuesses > 0)
    trail.push_back(key);
}

SymInt IndexAnalysis::Reader::lookUp(Key key) {
  auto [value, dim] = key;
  if (dim != kScalar) {
    auto type = dyn_cast<ShapedType>(value.getType());
    bool isRead = type && (isa<RankedTensorType>(type) ||
                           (extras.memRefs && isa<MemRefType>(type)));
    if (!isRead || dim >= type.getRank())
      return SymInt::unknown();
    if (!type.isDynamicDim(dim))
      return type.getDimSize(dim);
  }
  if (auto found = forms.find(key); found != forms.end())
    return found->second;
  if (!setAside && depth == kMaxDepth)
    setAside = key;
  if (setAside)
    return SymInt::unknown();

  ++depth;
  SymInt form = dim == kScalar ? readValue(value) : readDim(value, dim);
  --depth;
  if (setAside)
    return SymInt::unknown();
  if (!form.isKnown() || form.getAddend() == INT64_MIN)
    form = createSymbol(key, dim == kScalar ? SymInt::unknown() : 0);
  form = abbreviate(form, key);
  remember(key, form);
  return form;
}

SymInt IndexAnalysis::Reader::resolve(Key key) {
  llvm::SaveAndRestore freshDepth(depth, 0U);
  SymInt form = lookUp(key);
  if (!setAside)
    return form;

  SmallVector<Key> waiting{key};
  DenseSet<Key> unfinished;
  while (!waiting.empty()) {
    if (std::optional<Key> deep = std::exchange(setAside, {})) {
      llvm::append_range(waiting, llvm::reverse(neededNext));
      neededNext.clear();
      // A value that waits for itself, as a graph region allows, is opaque.
      if (unfinished.insert(*deep).second)
        waiting.push_back(*deep);
      else
        remember(*deep, createSymbol(*deep));
    }
    form = lookUp(waiting.back());
    if (!setAside)
      unfinished.erase(waiting.pop_back_val());
  }
  return form;
}

SymInt IndexAnalysis::Reader::valueOf(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return valueOf(dynamic);
  return cast<IntegerAttr>(cast<Attribute>(value)).getInt();
}

void IndexAnalysis::Reader::forget(Value value) {
  auto forgetKey = [&](Key key) {
    wrongGuesses.erase(key);
    auto found = forms.find(key);
    if (found == forms.end())
      return;
    for (Term term : found->second.getTerms())
      if (auto origin = origins.find(term.atom->id);
          origin != origins.end() && origin->second == key)
        origins.erase(origin);
    forms.erase(found);
  };
  if (!isa<RankedTensorType, MemRefType>(value.getType()))
    return forgetKey({value, kScalar});
  auto type = cast<ShapedType>(value.getType());
  // A size that is static now may have been dynamic when it was read.
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    forgetKey({value, dim});
}

IndexAnalysis::IndexAnalysis() : reader(std::make_unique<Reader>()) {}
IndexAnalysis::IndexAnalysis(Extras extras) : IndexAnalysis() {
  reader->extras = extras;
}
IndexAnalysis::~IndexAnalysis() = default;

SymContext &IndexAnalysis::getContext() { return reader->context; }

SymInt IndexAnalysis::getValue(Value value) {
  return reader->resolve({value, Reader::kScalar});
}

SymInt IndexAnalysis::getValue(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return getValue(dynamic);
  return cast<IntegerAttr>(cast<Attribute>(value)).getInt();
}

Shape IndexAnalysis::getValues(ArrayRef<int64_t> statics, ValueRange dynamics) {
  Shape values;
  unsigned next = 0;
  for (int64_t entry : statics)
    values.push_back(ShapedType::isDynamic(entry) ? getValue(dynamics[next++])
                                                  : entry);
  return values;
}

SymInt IndexAnalysis::getDim(Value tensor, unsigned dim) {
  return reader->resolve({tensor, dim});
}

Shape IndexAnalysis::getShape(Value tensor) {
  Shape shape;
  for (auto [dim, size] :
       llvm::enumerate(cast<ShapedType>(tensor.getType()).getShape()))
    shape.push_back(ShapedType::isDynamic(size) ? getDim(tensor, dim) : size);
  return shape;
}

Box IndexAnalysis::getBox(SliceOp slice) {
  ArrayRef<int64_t> offsets = slice.getStaticOffsets();
  Box box(offsets.size());
  auto operand = slice.getIndexOperands().begin();
  auto fill = [&](SymInt Span::*field, ArrayRef<int64_t> entries) {
    for (auto [span, entry] : llvm::zip_equal(box, entries))
      span.*field = ShapedType::isDynamic(entry) ? getValue(*operand++) : entry;
  };
  fill(&Span::offset, offsets);
  fill(&Span::size, slice.getStaticSizes());
  fill(&Span::stride, slice.getStaticStrides());
  return box;
}

SymInt IndexAnalysis::abbreviate(SymInt form) {
  return reader->abbreviate(form);
}

IndexAnalysis::Origin IndexAnalysis::getOrigin(const Atom *symbol) const {
  auto [value, dim] = reader->origins.lookup(symbol->id);
  if (dim == Reader::kScalar)
    return {value, std::nullopt};
  return {value, dim};
}

void IndexAnalysis::forget(Value value) { reader->forget(value); }
