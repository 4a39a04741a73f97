//===- Reduction.cpp - Combine elements in order --------------------------===//

#include "Validate/Encode/Reduction.h"

#include "Validate/Encode/Lanes.h"
#include "Validate/Prove/Proof.h"
#include "Validate/Smt/Folds.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf::validate {

Reduction::Reduction(Terms &terms, ArrayRef<Term> extents, Type laneType)
    : partial{
          getVariable(terms, "partial", getSort(laneType), getRange(laneType)),
          getVariable(terms, "partial.specified", Sort::Bool)} {
  while (!extents.empty()) {
    size_t first = extents.size() - 1;
    while (first > 0 && extents[first].isConstant())
      --first;
    ArrayRef<Term> merged = extents.drop_front(first);
    levels.push_back(
        {getVariable(terms, "index", Sort::Int), getProduct(terms, merged)});
    TermList own = delinearize(levels.back().index, merged);
    indices.insert(indices.begin(), own.begin(), own.end());
    extents = extents.take_front(first);
  }
}

SymbolicElement Reduction::fold(SymbolicElement init,
                                SymbolicElement step) const {
  for (const auto &[index, count] : levels)
    step = {Fold::get(count, partial.value, step.value, index, partial.value),
            Fold::get(count, partial.specified, step.specified, index,
                      partial.specified)};
  return substitute(step, partial.getParts(), init.getParts());
}

namespace {
/// A scalar op that the program does not spell out, as a function of elements.
class Kernel {
public:
  using Build = function_ref<Value(OpBuilder &, Location, Value, Value)>;

  Kernel(Proof &proof, Operation *owner, Type type, Build build) {
    Block block;
    Location loc = owner->getLoc();
    OpBuilder builder(owner->getContext());
    builder.setInsertionPointToEnd(&block);
    Value first = block.addArgument(type, loc);
    auto built = cast<OpResult>(
        build(builder, loc, first, block.addArgument(type, loc)));
    SmallVector<SymbolicElement> arguments, operands;
    for (unsigned number : {0, 1}) {
      arguments.push_back(getPlaceholder(proof.terms, number, type));
      placeholders.append(arguments.back().getParts());
    }
    for (Value operand : built.getOwner()->getOperands())
      operands.push_back(arguments[operand != first]);
    result = computeElement(proof, built, operands);
  }

  template <typename Op>
  static Kernel get(Proof &proof, Operation *owner, Type type) {
    return {proof, owner, type,
            [](OpBuilder &builder, Location loc, Value a, Value b) -> Value {
              if constexpr (Op::template hasTrait<OpTrait::OneOperand>())
                return Op::create(builder, loc, a);
              else
                return Op::create(builder, loc, a, b);
            }};
  }

  SymbolicElement operator()(SymbolicElement a, SymbolicElement b) const {
    return substitute(result, placeholders,
                      {a.value, a.specified, b.value, b.specified});
  }
  SymbolicElement operator()(SymbolicElement a) const { return (*this)(a, a); }

private:
  TermList placeholders;
  SymbolicElement result;
};
} // namespace

static bool encodeMultiReduction(Encoder &encoder,
                                 vector::MultiDimReductionOp op) {
  Terms &terms = encoder.terms;
  std::optional<SymbolicValue> mask = getMaskAround(encoder, op);
  if (!hasShape(op.getSourceVectorType()) ||
      (mask && !encoder.proof.prove(implies(encoder.isRunning(),
                                            encoder.values.isDense(*mask)))))
    return false;
  SymbolicValue source = encoder.get(op.getSource());
  SymbolicValue init = encoder.get(op.getAcc());
  if (!init.contents)
    init = encoder.values.getUniform(init.shape, init.getElement());
  SmallVector<bool> reduces = op.getReductionMask();
  TermList extents;
  for (auto [size, reduced] : llvm::zip_equal(source.shape, reduces))
    if (reduced)
      extents.push_back(size);

  Type type = op.getSourceVectorType().getElementType();
  Kernel combine(encoder.proof, op, type,
                 [&](OpBuilder &builder, Location loc, Value a, Value b) {
                   return makeArithReduction(builder, loc, op.getKind(), a, b);
                 });
  Reduction reduction(terms, extents, type);
  auto element = [=](ArrayRef<Term> position) {
    ArrayRef<Term> kept = position, indices = reduction.indices;
    TermList lane;
    for (bool reduced : reduces)
      lane.push_back((reduced ? indices : kept).consume_front());
    SymbolicElement step = combine(reduction.partial, source.at(lane));
    if (mask)
      step = ite(toCondition(mask->at(lane).value), step, reduction.partial);
    return reduction.fold(init.at(position), step);
  };
  encoder.set(op, encoder.values.get(terms.boolean(false), init.shape,
                                     Key(reduction.partial.value),
                                     areDense({source, init}), element));
  return true;
}

static bool encodeSoftmax(Encoder &encoder, linalg::SoftmaxOp op) {
  Proof &proof = encoder.proof;
  Type type = op.getInputOperandType().getElementType();
  if (op->getNumResults() != 1 || !isa<FloatType>(type) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) ||
      op.getOutputOperandType().getElementType() != type ||
      !encoder.isInvalidAccessUndefined())
    return false;
  SymbolicValue input = encoder.get(op.getInput());
  uint64_t axis = op.getDimension();
  auto element = [=, &terms = encoder.terms,
                  greater = Kernel::get<arith::MaxNumFOp>(proof, op, type),
                  subtract = Kernel::get<arith::SubFOp>(proof, op, type),
                  exp = Kernel::get<math::ExpOp>(proof, op, type),
                  add = Kernel::get<arith::AddFOp>(proof, op, type),
                  divide = Kernel::get<arith::DivFOp>(proof, op, type),
                  row = Reduction(encoder.terms, input.shape[axis], type)](
                     ArrayRef<Term> position) {
    auto at = [&](Term index) {
      TermList other(position);
      other[axis] = index;
      return input.at(other);
    };
    SymbolicElement next = at(row.indices[0]);
    SymbolicElement greatest =
        row.fold(at(terms.number(0)), greater(next, row.partial));
    SymbolicElement sum =
        row.fold(SymbolicElement::get(terms.token(Integer(0))),
                 add(exp(subtract(next, greatest)), row.partial));
    return divide(exp(subtract(input.at(position), greatest)), sum);
  };
  Key key(encoder.terms.intern("softmax"), axis, input.shape);
  input.addContentsTo(key);
  Term unlike =
      !encoder.values.areEqual(input.shape, encoder.get(op.getOutput()).shape);
  encoder.setAccessed(
      op, op->getOperands(),
      encoder.values.get(unlike, input.shape, key, input.isDense(), element));
  return true;
}

bool encodeReduction(Encoder &encoder, Operation *op) {
  if (encoder.proof.strategy != Strategy::Summaries)
    return false;
  if (auto reduction = dyn_cast<vector::MultiDimReductionOp>(op))
    return encodeMultiReduction(encoder, reduction);
  auto softmax = dyn_cast<linalg::SoftmaxOp>(op);
  return softmax && encodeSoftmax(encoder, softmax);
}

} // namespace mlir::kerf::validate
