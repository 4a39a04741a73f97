//===- Tensors.cpp - The ops of the tensor dialect ------------------------===//

#include "Validate/Encode/Lanes.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
class TensorEncoder {
public:
  TensorEncoder(Encoder &encoder, Operation *op)
      : encoder(encoder), values(encoder.values), terms(encoder.terms), op(op) {
  }

  bool encode(tensor::ExtractSliceOp slice);
  bool encode(tensor::InsertSliceOp slice);
  bool encode(tensor::CastOp cast) { return give(get(cast.getSource())); }
  bool encode(tensor::EmptyOp empty);
  bool encode(tensor::SplatOp splat);
  bool encode(tensor::DimOp dim);
  bool encode(tensor::RankOp rank);
  bool encode(tensor::ExtractOp extract);
  bool encode(tensor::InsertOp insert);
  bool encode(tensor::FromElementsOp list);
  bool encode(tensor::GenerateOp generate);
  bool encode(tensor::PadOp pad);
  bool encode(tensor::ConcatOp concat);
  bool encode(tensor::CollapseShapeOp collapse);
  bool encode(tensor::ExpandShapeOp expand);
  bool encode(tensor::ReshapeOp op);
  bool encode(bufferization::AllocTensorOp alloc);
  bool encode(bufferization::MaterializeInDestinationOp materialize);

private:
  SymbolicValue get(Value value) { return encoder.get(value); }
  bool give(const SymbolicValue &result) {
    encoder.setView(op, result);
    return true;
  }
  /// For an access. Its first `stored` operands are only stored.
  bool giveAccessed(const SymbolicValue &result, size_t stored = 0);
  SymbolicValue getElement(Value scalar) {
    return values.getUniform({}, get(scalar).getElement());
  }
  SymbolicElement getInitialElement();
  ShapedType getType() { return cast<ShapedType>(op->getResult(0).getType()); }
  /// An element that is a vector is a token here, and a shaped value outside.
  bool hasVectorElements() {
    return isa<VectorType>(getType().getElementType());
  }
  SymbolicValue fill(ValueRange dynamicSizes, SymbolicElement element);
  std::optional<SymbolicValue> tabulate(Region &region, ArrayRef<Term> shape,
                                        Term invalid,
                                        std::optional<Window> hole);

  Encoder &encoder;
  Values &values;
  Terms &terms;
  Operation *op;
};
} // namespace

bool TensorEncoder::giveAccessed(const SymbolicValue &result, size_t stored) {
  encoder.setAccessed(op, ValueRange(op->getOperands()).drop_front(stored),
                      result);
  return true;
}

SymbolicElement TensorEncoder::getInitialElement() {
  Type type = getType().getElementType();
  if (!sparse_tensor::getSparseTensorEncoding(getType()))
    return values.getUnspecified(type);
  return SymbolicElement::get(
      getSort(type) == Sort::Int ? terms.number(0) : terms.token(Integer(0)));
}

bool TensorEncoder::encode(tensor::ExtractSliceOp slice) {
  return give(extractSlice(values, get(slice.getSource()),
                           encoder.getWindow(slice, slice.getType())));
}

bool TensorEncoder::encode(tensor::InsertSliceOp slice) {
  return giveAccessed(
      insertSlice(values, get(slice.getSource()), get(slice.getDest()),
                  encoder.getWindow(slice, slice.getSourceType())));
}

SymbolicValue TensorEncoder::fill(ValueRange dynamicSizes,
                                  SymbolicElement element) {
  SymbolicValue result = values.getUniform(
      encoder.getNumbers(
          getMixedValues(getType().getShape(), dynamicSizes, op->getContext())),
      element);
  for (Term size : result.shape)
    result.poison |= isNegative(size);
  return result;
}

bool TensorEncoder::encode(tensor::EmptyOp empty) {
  return give(fill(empty.getDynamicSizes(), getInitialElement()));
}

bool TensorEncoder::encode(tensor::SplatOp splat) {
  return !hasVectorElements() &&
         giveAccessed(
             fill(splat.getDynamicSizes(), get(splat.getInput()).getElement()),
             1);
}

bool TensorEncoder::encode(bufferization::AllocTensorOp alloc) {
  if (alloc.getCopy())
    return giveAccessed(get(alloc.getCopy()));
  return give(fill(alloc.getDynamicSizes(), getInitialElement()));
}

bool TensorEncoder::encode(
    bufferization::MaterializeInDestinationOp materialize) {
  if (!hasShape(materialize.getSource().getType()) ||
      !hasShape(materialize.getDest().getType()) || mayWriteBuffer(materialize))
    return false;
  SymbolicValue source = get(materialize.getSource());
  encoder.undefinedIf(
      op, (!encoder.getPoison(op->getOperands())) &
              !values.areEqual(source.shape, get(materialize.getDest()).shape));
  return giveAccessed(source);
}

bool TensorEncoder::encode(tensor::DimOp dim) {
  SymbolicValue source = get(dim.getSource());
  Term axis = encoder.getNumber(dim.getIndex());
  encoder.undefinedIf(op, (!encoder.getPoison(op->getOperands())) &
                              !isBelow(axis, values.getRank(source)));
  Term size = source.unranked ? values.getSize(source.getScalar(), axis)
                              : terms.number(0);
  for (auto [number, candidate] : llvm::enumerate(source.shape))
    size = ite(isZero(axis - number), candidate, size);
  return give(values.getScalar(size));
}

bool TensorEncoder::encode(tensor::RankOp rank) {
  return give(values.getScalar(values.getRank(get(rank.getTensor()))));
}

bool TensorEncoder::encode(tensor::ExtractOp extract) {
  if (isa<VectorType>(extract.getType()))
    return false;
  SymbolicValue source = get(extract.getTensor());
  TermList position;
  Term specified = terms.boolean(true);
  for (const SymbolicValue &index : encoder.get(extract.getIndices())) {
    position.push_back(index.getScalar());
    specified &= index.uniform.specified;
  }
  SymbolicValue result = values.getUniform({}, source.at(position));
  result.poison = !values.isInside(position, source.shape);
  if (encoder.isInvalidAccessUndefined())
    return giveAccessed(result);
  result.poison =
      (specified & result.poison) | encoder.getPoison(op->getOperands());
  result.uniform.specified &= specified;
  encoder.set(extract, result);
  return true;
}

bool TensorEncoder::encode(tensor::InsertOp insert) {
  if (hasVectorElements())
    return false;
  Window window;
  for (Value index : insert.getIndices())
    window.axes.push_back(
        {encoder.getNumber(index), terms.number(1), terms.number(1), true});
  return giveAccessed(insertSlice(values, getElement(insert.getScalar()),
                                  get(insert.getDest()), window),
                      1);
}

bool TensorEncoder::encode(tensor::FromElementsOp list) {
  if (hasVectorElements())
    return false;
  SymbolicElement none = values.getUnspecified(getType().getElementType());
  TermList shape = fill({}, none).shape;
  SymbolicValues elements;
  for (Value element : list.getElements())
    elements.push_back(getElement(element));
  Key key(terms.intern("list"), shape, none.value);
  for (const SymbolicValue &element : elements)
    element.addContentsTo(key);
  return giveAccessed(
      values.get(terms.boolean(false), shape, key, areDense(elements),
                 [=, &terms = terms](ArrayRef<Term> position) {
                   Term number = linearize(terms, position, shape);
                   SymbolicElement found =
                       elements.empty() ? none : elements[0].uniform;
                   for (auto [i, element] : llvm::enumerate(elements))
                     found = ite(isZero(number - i), element.uniform, found);
                   return found;
                 }),
      elements.size());
}

/// The tensor whose elements `region` yields, given their position. Unless the
/// op is `invalid`, the region runs at each position outside `hole`.
std::optional<SymbolicValue>
TensorEncoder::tabulate(Region &region, ArrayRef<Term> shape, Term invalid,
                        std::optional<Window> hole) {
  std::optional<Body> body = Body::get(encoder, region);
  if (!body)
    return std::nullopt;
  auto run = [body = *body](ArrayRef<Term> position) {
    return body.run(llvm::map_to_vector(position, SymbolicElement::get), {});
  };
  auto outsideHole = [&](Term Body::Result::*flag) {
    return [=, &terms = terms](ArrayRef<Term> position) {
      TermList inner;
      Term holds = run(position).*flag;
      return hole ? holds & !hole->locate(terms, position, inner) : holds;
    };
  };
  Body::Result probe = run(getPlaceholderPosition(terms, shape.size()));
  Key key(terms.intern("tabulate"));
  body->addTo(key);
  Key failureKey = key;
  Term runs = !(invalid | encoder.getPoison(op->getOperands()));
  if (hole) {
    hole->addTo(failureKey);
    runs &= !values.areEqual(shape, hole->getShape());
  }
  Failure *failure =
      checkPositions(encoder, op, shape, runs, probe.failed, failureKey,
                     outsideHole(&Body::Result::failed));
  checkDecisions(encoder, op, shape, probe.undecided, failureKey,
                 outsideHole(&Body::Result::undecided));

  SymbolicElement element = probe.yielded[0];
  if (llvm::none_of(element.getParts(), holdsPlaceholder))
    return SymbolicValue{invalid, TermList(shape), element};
  return values.get(invalid, shape, key, element.specified.isTrue(),
                    [=](ArrayRef<Term> position) {
                      if (failure)
                        failure->visit(position);
                      return run(position).yielded[0];
                    });
}

bool TensorEncoder::encode(tensor::GenerateOp generate) {
  SymbolicValue frame = fill(generate.getDynamicExtents(), {});
  std::optional<SymbolicValue> result =
      tabulate(generate.getBody(), frame.shape, frame.poison, std::nullopt);
  return result && giveAccessed(*result);
}

bool TensorEncoder::encode(tensor::PadOp pad) {
  SymbolicValue source = get(pad.getSource());
  TermList low = encoder.getNumbers(pad.getMixedLowPad());
  TermList high = encoder.getNumbers(pad.getMixedHighPad());
  TermList shape;
  Term negative = terms.boolean(false);
  for (auto [before, size, after] : llvm::zip_equal(low, source.shape, high)) {
    shape.push_back(before + size + after);
    negative |= isNegative(before) | isNegative(after);
  }
  Window inner = Window::getBox(low, source.shape);
  Term invalid = values.conform({negative, shape, {}}, getType()).poison;
  std::optional<SymbolicValue> border =
      tabulate(pad.getRegion(), shape, invalid, inner);
  return border && giveAccessed(insertSlice(values, source, *border, inner));
}

bool TensorEncoder::encode(tensor::ConcatOp concat) {
  SymbolicValues inputs = encoder.get(concat.getInputs());
  uint64_t axis = concat.getDim();
  TermList shape = inputs[0].shape;
  TermList starts = {terms.number(0)};
  Term poison = terms.boolean(false);
  Key key(terms.intern("concat"), axis);
  for (const SymbolicValue &input : inputs) {
    shape[axis] = input.shape[axis];
    poison |= !values.areEqual(shape, input.shape);
    starts.push_back(starts.back() + input.shape[axis]);
    input.addContentsTo(key);
  }
  shape[axis] = starts.back();
  key.add(starts);
  auto element = [=](ArrayRef<Term> position) {
    std::optional<SymbolicElement> found;
    TermList inner(position);
    for (auto [number, input] : llvm::enumerate(inputs)) {
      inner[axis] = position[axis] - starts[number];
      Term reached = !isNegative(inner[axis]);
      bool passed = number + 1 < inputs.size() &&
                    (position[axis] < starts[number + 1]).isFalse();
      if (!passed && (!found || !reached.isFalse()))
        found = found ? ite(reached, input.at(inner), *found) : input.at(inner);
    }
    return *found;
  };
  return giveAccessed(
      values.get(poison, shape, key, areDense(inputs), element));
}

bool TensorEncoder::encode(tensor::CollapseShapeOp collapse) {
  SymbolicValue source = get(collapse.getSrc());
  SmallVector<std::pair<size_t, size_t>> groups;
  TermList shape;
  for (const ReassociationIndices &group : collapse.getReassociationIndices()) {
    groups.emplace_back(group.size(), 1);
    shape.push_back(getProduct(
        terms, ArrayRef(source.shape).slice(group.front(), group.size())));
  }
  if (groups.empty())
    groups.emplace_back(source.shape.size(), 0);
  return give(reshape(values, source, shape, groups));
}

bool TensorEncoder::encode(tensor::ExpandShapeOp expand) {
  SmallVector<std::pair<size_t, size_t>> groups;
  for (const ReassociationIndices &group : expand.getReassociationIndices())
    groups.emplace_back(1, group.size());
  TermList shape = encoder.getNumbers(expand.getMixedOutputShape());
  if (groups.empty())
    groups.emplace_back(0, shape.size());
  return give(reshape(values, get(expand.getSrc()), shape, groups));
}

bool TensorEncoder::encode(tensor::ReshapeOp reshapeOp) {
  SymbolicValue source = get(reshapeOp.getSource());
  SymbolicValue sizes = get(reshapeOp.getShape());
  if (source.unranked || !getType().hasRank())
    return false;
  TermList shape;
  source.poison |=
      encoder.access(op, reshapeOp.getShape(), terms.boolean(false));
  for (int64_t axis = 0; axis < getType().getRank(); ++axis)
    shape.push_back(
        encoder.decide(op, sizes.at(terms.number(axis)), sizes.poison));
  return give(
      reshape(values, source, shape, {{source.shape.size(), shape.size()}}));
}

bool mlir::kerf::validate::encodeTensorOp(Encoder &encoder, Operation *op) {
  using namespace tensor;
  return TypeSwitch<Operation *, bool>(op)
      .Case<ExtractSliceOp, InsertSliceOp, CastOp, EmptyOp, SplatOp, DimOp,
            RankOp, ExtractOp, InsertOp, FromElementsOp, GenerateOp, PadOp,
            ConcatOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp,
            bufferization::AllocTensorOp,
            bufferization::MaterializeInDestinationOp>(
          [&](auto known) { return TensorEncoder(encoder, op).encode(known); })
      .Default(false);
}
