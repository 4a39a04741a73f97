//===- Constants.cpp - Constant scalars and tensors -----------------------===//

#include "Validate/Encode/Encoder.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::kerf::validate {

/// The solver sees the elements of a constant only through a window this small.
static constexpr int64_t maxTableSize = 4096;

static Term getScalar(Terms &terms, Attribute attribute, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer && getSort(type) == Sort::Int)
    return terms.number(Integer(integer.getValue()));
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return terms.token(Integer(real.getValue().bitcastToAPInt()));
  return terms.apply(terms.sharedSymbol(
      "constant", Key(attribute.getAsOpaquePointer()), getSort(type)));
}

/// Element `number` of `table`, which is among `first` to `last`.
static Term lookUp(DenseElementsAttr table, Term number, int64_t first,
                   int64_t last) {
  Terms &terms = *number->terms;
  if (first == last)
    return getScalar(terms, table.getValues<Attribute>()[first],
                     table.getElementType());
  int64_t middle = first + (last - first) / 2;
  return ite(number <= terms.number(middle),
             lookUp(table, number, first, middle),
             lookUp(table, number, middle + 1, last));
}

/// Null if `number` ranges over too many elements.
static Term lookUp(DenseElementsAttr table, Term number) {
  Integer first(0), last(table.getNumElements() - 1);
  const Interval &range = number->range;
  Integer low = range.min ? std::clamp(*range.min, first, last) : first;
  Integer high = range.max ? std::clamp(*range.max, first, last) : last;
  if (high - low >= maxTableSize)
    return {};
  return lookUp(table, number, int64_t(low), int64_t(high));
}

/// The elements of `attribute` by their row-major number.
static const Symbol &getTable(Proof &proof, Attribute attribute, Type lane) {
  Terms &terms = proof.terms;
  auto table = dyn_cast<DenseElementsAttr>(attribute);
  // Reshaping a constant keeps its symbol.
  if (table && table.getType().getRank() != 1 &&
      !isa<DenseStringElementsAttr>(table))
    attribute = table = table.reshape(
        RankedTensorType::get(table.getNumElements(), table.getElementType()));
  Key key(proof.signatures.get(attribute));
  Symbol &symbol =
      terms.sharedSymbol("table", key, getSort(lane), getRange(lane));
  if (!table || symbol.definition)
    return symbol;
  Symbol &hidden =
      terms.sharedSymbol("table.large", key, getSort(lane), getRange(lane));
  symbol.costly = true;
  symbol.definition = [table, &hidden, &terms](ArrayRef<Term> number) {
    Term element = lookUp(table, number[0]);
    return element.isNull() ? terms.apply(hidden, number) : element;
  };
  return symbol;
}

static SymbolicValue getShaped(Proof &proof, Attribute attribute,
                               ShapedType type) {
  Terms &terms = proof.terms;
  Type lane = type.getElementType();
  TermList shape;
  for (int64_t size : type.getShape())
    shape.push_back(terms.number(size));
  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  if (dense && (dense.empty() || dense.isSplat()))
    return proof.values.getUniform(
        shape, dense.empty()
                   ? proof.values.getUnspecified(lane)
                   : SymbolicElement::get(getScalar(
                         terms, dense.getSplatValue<Attribute>(), lane)));
  auto element = [=, &proof, &terms,
                  table = static_cast<const Symbol *>(nullptr)](
                     ArrayRef<Term> position) mutable {
    Term number = linearize(terms, position, shape);
    if (dense && number.isConstant())
      return SymbolicElement::get(lookUp(dense, number));
    if (!table)
      table = &getTable(proof, attribute, lane);
    return SymbolicElement::get(terms.apply(*table, number));
  };
  return proof.values.get(terms.boolean(false), shape,
                          Key(proof.signatures.get(attribute)), true, element);
}

bool encodeConstant(Encoder &encoder, Operation *op) {
  Values &values = encoder.values;
  if (auto poison = dyn_cast<ub::PoisonOp>(op)) {
    SymbolicValue value =
        values.getNamed(encoder.terms.token(Integer(0)), poison.getType());
    auto tensor = dyn_cast<TensorType>(poison.getType());
    if (tensor && tensor.hasStaticShape())
      value = values.getUniform(value.shape,
                                values.getUnspecified(tensor.getElementType()));
    else
      value.poison = encoder.terms.boolean(true);
    encoder.set(poison, value);
    return true;
  }
  if (isa<index::SizeOfOp>(op)) {
    encoder.set(op->getResult(0), values.getScalar(encoder.terms.number(64)));
    return true;
  }
  Attribute attribute;
  if (op->getNumResults() != 1 || !matchPattern(op, m_Constant(&attribute)))
    return false;
  // A dialect may read an attribute of another type in its own way.
  Type type = op->getResult(0).getType();
  auto typed = dyn_cast<TypedAttr>(attribute);
  bool isNumbers = isa<IntegerAttr, FloatAttr, ElementsAttr>(attribute) &&
                   typed && typed.getType() == type;
  if (!isNumbers && !(isa<ArrayAttr>(attribute) && isa<ComplexType>(type)))
    return false;
  encoder.set(
      op->getResult(0),
      hasShape(type)
          ? getShaped(encoder.proof, attribute, cast<ShapedType>(type))
          : values.getScalar(getScalar(encoder.terms, attribute, type)));
  return true;
}

} // namespace mlir::kerf::validate
