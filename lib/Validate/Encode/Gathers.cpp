//===- Gathers.cpp - vector.gather and vector.scatter on tensors ----------===//

#include "Validate/Encode/Encoder.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf::validate {

namespace {
/// The lanes of a gather or scatter, each spelled out.
struct ScatteredLanes {
  static constexpr int64_t maxLanes = 256;

  template <typename Op>
  static bool isModelled(Op op) {
    return isa<RankedTensorType>(op.getBase().getType()) &&
           op.getBase().getType().getRank() > 0 &&
           hasShape(op.getVectorType()) &&
           op.getVectorType().getNumElements() <= maxLanes &&
           op.getBase().getType().getElementType() ==
               op.getVectorType().getElementType();
  }

  template <typename Op>
  ScatteredLanes(Encoder &encoder, Op op)
      : base(encoder.get(op.getBase())),
        steps(encoder.get(compat::getSteps(op))),
        mask(encoder.get(op.getMask())), around(getMaskAround(encoder, op)),
        accessed(compat::getStart(op)) {
    for (Value offset : accessed)
      start.push_back(encoder.getNumber(offset));
    accessed.push_back(op.getBase());
    for (int64_t number : llvm::seq(op.getVectorType().getNumElements()))
      all.push_back(delinearize(encoder.terms.number(number), steps.shape));
  }

  Term isInMaskAround(ArrayRef<Term> lane) const {
    return around ? toCondition(around->at(lane).value)
                  : base.poison->terms->boolean(true);
  }
  Term isEnabled(ArrayRef<Term> lane) const {
    return isInMaskAround(lane) & toCondition(mask.at(lane).value);
  }
  /// An index may run on into the next rows.
  Term getNumber(ArrayRef<Term> lane) const {
    Term number = base.poison->terms->number(0);
    for (auto [offset, size] : llvm::zip_equal(start, base.shape))
      number = number * size + offset;
    return number + steps.at(lane).value;
  }
  Term isInvalid(Values &values) const;

  SymbolicValue base, steps, mask;
  std::optional<SymbolicValue> around;
  SmallVector<Value> accessed;
  TermList start;
  SmallVector<TermList, 0> all;
};
} // namespace

Term ScatteredLanes::isInvalid(Values &values) const {
  Term invalid = values.terms.boolean(false);
  Term hasRow = values.isInside(ArrayRef(start).drop_back(),
                                ArrayRef(base.shape).drop_back());
  Term size = getProduct(values.terms, base.shape);
  for (ArrayRef<Term> lane : all) {
    if (around)
      invalid |= !around->at(lane).specified;
    invalid |= !mask.at(lane).specified;
    invalid |= isEnabled(lane) & !(steps.at(lane).specified & hasRow &
                                   isBelow(getNumber(lane), size));
  }
  return invalid;
}

static Key getKey(Encoder &encoder, Operation *op,
                  const ScatteredLanes &lanes) {
  Key key(op->getName().getAsOpaquePointer());
  for (const SymbolicValue &operand : encoder.get(op->getOperands()))
    operand.addTo(key);
  if (lanes.around)
    lanes.around->addTo(key);
  return key;
}

static void encodeGather(Encoder &encoder, vector::GatherOp op) {
  ScatteredLanes lanes(encoder, op);
  SymbolicValue others = encoder.get(op.getPassThru());
  auto element = [=](ArrayRef<Term> lane) {
    SymbolicElement found =
        ite(lanes.isEnabled(lane),
            lanes.base.at(delinearize(lanes.getNumber(lane), lanes.base.shape)),
            others.at(lane));
    found.specified &= lanes.isInMaskAround(lane);
    return found;
  };
  encoder.setAccessed(
      op, lanes.accessed,
      encoder.values.get(lanes.isInvalid(encoder.values), others.shape,
                         getKey(encoder, op, lanes),
                         !lanes.around && areDense({lanes.base, others}),
                         element));
}

static void encodeScatter(Encoder &encoder, vector::ScatterOp op) {
  ScatteredLanes lanes(encoder, op);
  SymbolicValue stored = encoder.get(op.getValueToStore());
  Term invalid = lanes.isInvalid(encoder.values);
  for (auto [number, lane] : llvm::enumerate(lanes.all))
    for (ArrayRef<Term> other : ArrayRef(lanes.all).take_front(number))
      invalid |= lanes.isEnabled(lane) & lanes.isEnabled(other) &
                 equal(lanes.getNumber(lane), lanes.getNumber(other));
  auto element = [=, &terms = encoder.terms](ArrayRef<Term> position) {
    Term number = linearize(terms, position, lanes.base.shape);
    SymbolicElement left = lanes.base.at(position);
    for (ArrayRef<Term> lane : lanes.all)
      left = ite(lanes.isEnabled(lane) & equal(lanes.getNumber(lane), number),
                 stored.at(lane), left);
    return left;
  };
  encoder.setAccessed(
      op, lanes.accessed,
      encoder.values.get(invalid, lanes.base.shape, getKey(encoder, op, lanes),
                         areDense({lanes.base, stored}), element));
}

bool encodeGatherOrScatter(Encoder &encoder, Operation *op) {
  if (!encoder.isInvalidAccessUndefined())
    return false;
  if (auto gather = dyn_cast<vector::GatherOp>(op);
      gather && ScatteredLanes::isModelled(gather)) {
    encodeGather(encoder, gather);
    return true;
  }
  auto scatter = dyn_cast<vector::ScatterOp>(op);
  if (!scatter || op->getNumResults() == 0 ||
      !ScatteredLanes::isModelled(scatter))
    return false;
  encodeScatter(encoder, scatter);
  return true;
}

} // namespace mlir::kerf::validate
