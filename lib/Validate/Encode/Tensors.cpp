//===- Tensors.cpp - The ops of the tensor dialect ------------------------===//

#include "Validate/Encode/Lanes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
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
    encoder.setStrict(op, result);
    return true;
  }
  ShapedType getType() { return cast<ShapedType>(op->getResult(0).getType()); }
  /// An element that is a vector is a token here, and a shaped value outside.
  bool hasVectorElements() {
    return isa<VectorType>(getType().getElementType());
  }
  SymbolicValue fill(ValueRange dynamicSizes, SymbolicElement element);
  std::optional<SymbolicValue> tabulate(Region &region, ArrayRef<Term> shape,
                                        Term runs);

  Encoder &encoder;
  Values &values;
  Terms &terms;
  Operation *op;
};
} // namespace

bool TensorEncoder::encode(tensor::ExtractSliceOp slice) {
  return give(extractSlice(values, get(slice.getSource()),
                           encoder.getWindow(slice, slice.getType())));
}

bool TensorEncoder::encode(tensor::InsertSliceOp slice) {
  return give(insertSlice(values, get(slice.getSource()), get(slice.getDest()),
                          encoder.getWindow(slice, slice.getSourceType())));
}

SymbolicValue TensorEncoder::fill(ValueRange dynamicSizes,
                                  SymbolicElement element) {
  SymbolicValue result = values.getUniform(
      encoder.decide(op, getMixedValues(getType().getShape(), dynamicSizes,
                                        op->getContext())),
      element);
  for (Term size : result.shape)
    result.poison |= isNegative(size);
  return result;
}

bool TensorEncoder::encode(tensor::EmptyOp empty) {
  return give(fill(empty.getDynamicSizes(),
                   values.getUnspecified(getType().getElementType())));
}

bool TensorEncoder::encode(tensor::SplatOp splat) {
  return !hasVectorElements() &&
         give(fill(splat.getDynamicSizes(), get(splat.getInput()).uniform));
}

bool TensorEncoder::encode(bufferization::AllocTensorOp alloc) {
  if (alloc.getCopy())
    return give(get(alloc.getCopy()));
  return give(fill(alloc.getDynamicSizes(),
                   values.getUnspecified(getType().getElementType())));
}

bool TensorEncoder::encode(
    bufferization::MaterializeInDestinationOp materialize) {
  if (!hasShape(materialize.getSource().getType()) ||
      !hasShape(materialize.getDest().getType()))
    return false;
  SymbolicValue source = get(materialize.getSource());
  encoder.undefinedIf(
      op, (!encoder.getPoison(op->getOperands())) &
              !values.areEqual(source.shape, get(materialize.getDest()).shape));
  return give(source);
}

bool TensorEncoder::encode(tensor::DimOp dim) {
  SymbolicValue source = get(dim.getSource());
  Term axis = encoder.decide(op, OpFoldResult(dim.getIndex()));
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
  encoder.noteSensitiveUse(specified);
  SymbolicElement element = source.at(position);
  return give({specified & !values.isInside(position, source.shape),
               {},
               {element.value, element.specified & specified}});
}

bool TensorEncoder::encode(tensor::InsertOp insert) {
  if (hasVectorElements())
    return false;
  Window window;
  for (Value index : insert.getIndices())
    window.axes.push_back({encoder.decide(op, OpFoldResult(index)),
                           terms.number(1), terms.number(1), true});
  return give(insertSlice(values, get(insert.getScalar()),
                          get(insert.getDest()), window));
}

bool TensorEncoder::encode(tensor::FromElementsOp list) {
  if (hasVectorElements())
    return false;
  SymbolicElement none = values.getUnspecified(getType().getElementType());
  TermList shape = fill({}, none).shape;
  SymbolicValues elements = encoder.get(list.getElements());
  Key key(terms.intern("list"), shape, none.value);
  for (const SymbolicValue &element : elements)
    element.addContentsTo(key);
  bool dense = llvm::all_of(elements, std::mem_fn(&SymbolicValue::isDense));
  return give(values.get(terms.boolean(false), shape, key, dense,
                         [=, &terms = terms](ArrayRef<Term> position) {
                           Term number = linearize(terms, position, shape);
                           SymbolicElement found =
                               elements.empty() ? none : elements[0].uniform;
                           for (auto [i, element] : llvm::enumerate(elements))
                             found = ite(isZero(number - i), element.uniform,
                                         found);
                           return found;
                         }));
}

/// The tensor whose elements `region` yields, given their position. `runs` says
/// whether any is asked for. None if the region can fail at one position alone.
std::optional<SymbolicValue>
TensorEncoder::tabulate(Region &region, ArrayRef<Term> shape, Term runs) {
  std::optional<Body> body = Body::get(encoder, region);
  if (!body)
    return std::nullopt;
  auto run = [body = *body, &terms = terms](ArrayRef<Term> position) {
    SmallVector<SymbolicElement> indices;
    for (Term index : position)
      indices.push_back({index, terms.boolean(true)});
    return body.run(indices, {});
  };
  Body::Result probe = run(getPlaceholderPosition(terms, shape.size()));
  auto [poison, none, element, contents, unranked] = probe.yielded[0];
  if (!probe.failed.isFalse() || holdsPlaceholder(poison))
    return std::nullopt;
  if (!holdsPlaceholder(element.value) && !holdsPlaceholder(element.specified))
    return SymbolicValue{runs & poison, TermList(shape), element};
  Key key(terms.intern("tabulate"));
  body->addTo(key);
  return values.get(runs & poison, shape, key, element.specified.isTrue(),
                    [=](ArrayRef<Term> position) {
                      return run(position).yielded[0].uniform;
                    });
}

bool TensorEncoder::encode(tensor::GenerateOp generate) {
  SymbolicValue frame = fill(generate.getDynamicExtents(), {});
  std::optional<SymbolicValue> result =
      tabulate(generate.getBody(), frame.shape, values.isNotEmpty(frame.shape));
  if (result)
    result->poison |= frame.poison;
  return result && give(*result);
}

bool TensorEncoder::encode(tensor::PadOp pad) {
  SymbolicValue source = get(pad.getSource());
  TermList low = encoder.decide(op, pad.getMixedLowPad());
  TermList high = encoder.decide(op, pad.getMixedHighPad());
  TermList shape;
  Term negative = terms.boolean(false);
  for (auto [before, size, after] : llvm::zip_equal(low, source.shape, high)) {
    shape.push_back(before + size + after);
    negative |= isNegative(before) | isNegative(after);
  }
  std::optional<SymbolicValue> border = tabulate(
      pad.getRegion(), shape,
      values.isNotEmpty(shape) & !values.areEqual(shape, source.shape));
  if (!border)
    return false;
  border->poison |= negative;
  return give(
      insertSlice(values, source, *border, Window::getBox(low, source.shape)));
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
  bool dense = llvm::all_of(inputs, std::mem_fn(&SymbolicValue::isDense));
  return give(values.get(poison, shape, key, dense, element));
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
  TermList shape = encoder.decide(op, expand.getMixedOutputShape());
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
