//===- Vectors.cpp - Vector transfers on tensors, and their masks ---------===//

#include "Validate/Encode/Encoder.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// The validity of a masked transfer is spelled out lane by lane.
constexpr int64_t maxMaskedLanes = 1024;

/// Maps the lanes of a transfer to the elements of its tensor.
struct Transfer {
  Transfer(Encoder &encoder, VectorTransferOpInterface op);

  /// A lane's position along each axis of the tensor: 0 where it spans none.
  TermList getDistance(ArrayRef<Term> lane) const;
  SymbolicElement getMaskLane(ArrayRef<Term> distance) const;
  Term isEnabled(ArrayRef<Term> distance) const;
  Term isInvalidAt(ArrayRef<Term> distance) const;
  Term isInvalid(Encoder &encoder, Operation *op) const;
  Key getKey(StringRef name) const;

  Values *values;
  SymbolicValue tensor;
  std::optional<SymbolicValue> mask;
  TermList start, lanes;
  /// For each axis of the tensor: the vector's axis along it, how many lanes
  /// that has, and whether they may pass the end.
  SmallVector<std::optional<unsigned>> spans;
  SmallVector<int64_t> extents;
  SmallVector<bool> mayOverrun;
};
} // namespace

static TermList getStaticShape(Terms &terms, VectorType type) {
  return llvm::map_to_vector<4>(
      type.getShape(), [&](int64_t size) { return terms.number(size); });
}

Transfer::Transfer(Encoder &encoder, VectorTransferOpInterface op)
    : values(&encoder.values), tensor(encoder.get(op.getBase())),
      mask(getMaskAround(encoder, op)),
      lanes(getStaticShape(encoder.terms, op.getVectorType())),
      spans(tensor.shape.size()), extents(spans.size(), 1),
      mayOverrun(spans.size()) {
  for (Value index : op.getIndices())
    start.push_back(encoder.getNumber(index));
  if (op.getMask())
    mask = encoder.get(op.getMask());
  AffineMap map = op.getPermutationMap();
  for (auto [number, expr] : llvm::enumerate(map.getResults())) {
    if (auto axis = dyn_cast<AffineDimExpr>(expr)) {
      spans[axis.getPosition()] = number;
      extents[axis.getPosition()] = op.getVectorType().getDimSize(number);
      mayOverrun[axis.getPosition()] = !op.isDimInBounds(number);
    }
  }
}

TermList Transfer::getDistance(ArrayRef<Term> lane) const {
  return llvm::map_to_vector<4>(spans, [&](std::optional<unsigned> span) {
    return span ? lane[*span] : values->terms.number(0);
  });
}

Term Transfer::isEnabled(ArrayRef<Term> distance) const {
  return mask ? toCondition(getMaskLane(distance).value)
              : values->terms.boolean(true);
}

SymbolicElement Transfer::getMaskLane(ArrayRef<Term> distance) const {
  // A mask has the spanned axes, in the order of the tensor.
  TermList position;
  for (auto [span, step] : llvm::zip_equal(spans, distance))
    if (span)
      position.push_back(step);
  position.resize(mask->shape.size(), values->terms.number(0));
  return mask->at(position);
}

Term Transfer::isInvalidAt(ArrayRef<Term> distance) const {
  Term invalid = values->terms.boolean(false);
  for (auto [first, step, size, overrun] :
       llvm::zip_equal(start, distance, tensor.shape, mayOverrun))
    invalid |=
        overrun ? isNegative(first + step) : !isBelow(first + step, size);
  return invalid;
}

Term Transfer::isInvalid(Encoder &encoder, Operation *op) const {
  Terms &terms = values->terms;
  TermList distance(spans.size(), terms.number(0));
  if (!mask) {
    TermList last = llvm::map_to_vector<4>(
        extents, [&](int64_t extent) { return terms.number(extent - 1); });
    return isInvalidAt(distance) | isInvalidAt(last);
  }
  Term invalid = terms.boolean(false);
  for (int64_t lane = 0; lane < ShapedType::getNumElements(extents); ++lane) {
    int64_t rest = lane;
    for (auto [step, extent] : llvm::zip_equal(distance, extents)) {
      step = terms.number(rest % extent);
      rest /= extent;
    }
    SymbolicElement flag = getMaskLane(distance);
    if (encoder.isInvalidAccessUndefined())
      invalid |= !flag.specified;
    else
      encoder.decide(op, flag, tensor.poison);
    invalid |= toCondition(flag.value) & isInvalidAt(distance);
  }
  return invalid;
}

Key Transfer::getKey(StringRef name) const {
  Key key(values->terms.intern(name), start, lanes, tensor.shape);
  for (auto [span, overrun] : llvm::zip_equal(spans, mayOverrun)) {
    key.add(span.value_or(UINT_MAX));
    key.add(overrun);
  }
  tensor.addContentsTo(key);
  key.add(mask.has_value());
  if (mask)
    mask->addContentsTo(key);
  return key;
}

static bool isModelled(VectorTransferOpInterface op) {
  VectorType vector = op.getVectorType();
  Value mask = op.getMask();
  if (auto around = dyn_cast<vector::MaskOp>(op->getParentOp())) {
    if (mask)
      return false;
    mask = around.getMask();
  }
  return isa<RankedTensorType>(op.getShapedType()) && hasShape(vector) &&
         op.getShapedType().getElementType() == vector.getElementType() &&
         (!mask ||
          cast<VectorType>(mask.getType()).getNumElements() <= maxMaskedLanes);
}

static SmallVector<Value> getAccessed(VectorTransferOpInterface op) {
  SmallVector<Value> accessed(op.getIndices());
  accessed.push_back(op.getBase());
  return accessed;
}

static bool encode(Encoder &encoder, vector::TransferReadOp op) {
  if (!isModelled(op))
    return false;
  Transfer transfer(encoder, op);
  SymbolicValue padding =
      encoder.values.getUniform({}, encoder.get(op.getPadding()).getElement());
  Key key = transfer.getKey("transfer_read");
  padding.addContentsTo(key);
  auto element = [=](ArrayRef<Term> lane) {
    TermList position = transfer.getDistance(lane);
    Term reads = transfer.isEnabled(position);
    for (auto [axis, index] : llvm::enumerate(position)) {
      index = index + transfer.start[axis];
      if (transfer.mayOverrun[axis])
        reads &= index < transfer.tensor.shape[axis];
    }
    return ite(reads, transfer.tensor.at(position), padding.uniform);
  };
  encoder.setAccessed(
      op, getAccessed(op),
      encoder.values.get(transfer.isInvalid(encoder, op), transfer.lanes, key,
                         areDense({transfer.tensor, padding}), element));
  return true;
}

static bool encode(Encoder &encoder, vector::TransferWriteOp op) {
  if (!isModelled(op))
    return false;
  Transfer transfer(encoder, op);
  SymbolicValue vector = encoder.get(op.getValueToStore());
  Key key = transfer.getKey("transfer_write");
  vector.addContentsTo(key);
  auto element = [=, &terms = encoder.terms](ArrayRef<Term> position) {
    TermList distance, lane(transfer.lanes.size());
    Term hit = terms.boolean(true);
    for (auto [axis, span] : llvm::enumerate(transfer.spans)) {
      distance.push_back(position[axis] - transfer.start[axis]);
      hit &= isBelow(distance.back(), terms.number(transfer.extents[axis]));
      if (span)
        lane[*span] = distance.back();
    }
    if (hit.isFalse())
      return transfer.tensor.at(position);
    return ite(hit & transfer.isEnabled(distance), vector.at(lane),
               transfer.tensor.at(position));
  };
  encoder.setAccessed(
      op, getAccessed(op),
      encoder.values.get(transfer.isInvalid(encoder, op), transfer.tensor.shape,
                         key, areDense({transfer.tensor, vector}), element));
  return true;
}

/// Enables the lanes whose indices are all below `bounds`.
static bool encodeMask(Encoder &encoder, Operation *op,
                       ArrayRef<OpFoldResult> bounds) {
  Terms &terms = encoder.terms;
  TermList limits = encoder.getNumbers(bounds);
  auto element = [=, &terms](ArrayRef<Term> lane) {
    Term enabled = terms.boolean(true);
    for (auto [axis, limit] : llvm::enumerate(limits))
      enabled &= (lane.empty() ? terms.number(0) : lane[axis]) < limit;
    return SymbolicElement::get(fromCondition(enabled));
  };
  auto type = cast<VectorType>(op->getResult(0).getType());
  encoder.setView(
      op, encoder.values.get(terms.boolean(false), getStaticShape(terms, type),
                             Key(terms.intern("mask"), limits), true, element));
  return true;
}

static bool encode(Encoder &encoder, vector::CreateMaskOp op) {
  return encodeMask(encoder, op, SmallVector<OpFoldResult>(op->getOperands()));
}

static bool encode(Encoder &encoder, vector::ConstantMaskOp op) {
  return encodeMask(
      encoder, op,
      getAsIndexOpFoldResult(op.getContext(), op.getMaskDimSizes()));
}

static bool encode(Encoder &encoder, vector::BroadcastOp op) {
  Terms &terms = encoder.terms;
  SymbolicValue source = encoder.get(op.getSource());
  TermList shape = getStaticShape(terms, op.getResultVectorType());
  auto element = [=, &terms](ArrayRef<Term> lane) {
    TermList position(lane.take_back(source.shape.size()));
    for (auto [index, size] : llvm::zip_equal(position, source.shape))
      if (size.is(1))
        index = terms.number(0);
    return source.at(position);
  };
  Key key(terms.intern("broadcast"), source.shape, shape, source.contents);
  encoder.set(op, source.contents
                      ? encoder.values.get(source.poison, shape, key,
                                           source.isDense(), element)
                      : SymbolicValue{source.poison, shape, source.uniform});
  return true;
}

static bool encode(Encoder &encoder, vector::ShapeCastOp op) {
  SymbolicValue source = encoder.get(op.getSource());
  TermList shape = getStaticShape(encoder.terms, op.getResultVectorType());
  encoder.set(op, reshape(encoder.values, source, shape,
                          {{source.shape.size(), shape.size()}}));
  return true;
}

static bool encode(Encoder &encoder, vector::TransposeOp op) {
  SymbolicValue source = encoder.get(op.getVector());
  SmallVector<int64_t> inverse = invertPermutationVector(op.getPermutation());
  Key key(encoder.terms.intern("transpose"));
  source.addContentsTo(key);
  for (int64_t axis : inverse)
    key.add(axis);
  encoder.set(op, encoder.values.get(
                      source.poison,
                      getStaticShape(encoder.terms, op.getResultVectorType()),
                      key, source.isDense(), [=](ArrayRef<Term> lane) {
                        return source.at(applyPermutation(lane, inverse));
                      }));
  return true;
}

static bool encode(Encoder &encoder, vector::StepOp op) {
  encoder.set(op,
              encoder.values.get(encoder.terms.boolean(false),
                                 getStaticShape(encoder.terms, op.getType()),
                                 Key(encoder.terms.intern("step")), true,
                                 [](ArrayRef<Term> lane) {
                                   return SymbolicElement::get(lane[0]);
                                 }));
  return true;
}

/// The op inside reads the mask itself.
static bool encode(Encoder &encoder, vector::MaskOp op) {
  Operation *masked = op.getMaskableOp();
  if (!masked || op.getPassthru() ||
      !(encodeVectorOp(encoder, masked) ||
        encodeGatherOrScatter(encoder, masked) ||
        encodeReduction(encoder, masked)))
    return false;
  encoder.set(op.getResults(), encoder.get(masked->getResults()));
  return true;
}

std::optional<SymbolicValue>
mlir::kerf::validate::getMaskAround(Encoder &encoder, Operation *op) {
  auto around = dyn_cast<vector::MaskOp>(op->getParentOp());
  return around ? std::optional(encoder.get(around.getMask())) : std::nullopt;
}

bool mlir::kerf::validate::encodeVectorOp(Encoder &encoder, Operation *op) {
  using namespace vector;
  auto isScalable = [](Type type) {
    return isa<VectorType>(type) && !hasShape(type);
  };
  if (llvm::any_of(op->getOperandTypes(), isScalable) ||
      llvm::any_of(op->getResultTypes(), isScalable))
    return false;
  return TypeSwitch<Operation *, bool>(op)
      .Case<TransferReadOp, TransferWriteOp, CreateMaskOp, ConstantMaskOp,
            BroadcastOp, ShapeCastOp, TransposeOp, StepOp, MaskOp>(
          [&](auto known) { return ::encode(encoder, known); })
      .Default(false);
}
