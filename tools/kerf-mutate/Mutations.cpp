//===- Mutations.cpp - Make one small mistake in a function ---------------===//

#include "Mutations.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;

namespace {
class Mutator {
public:
  Mutator(Operation *function, std::mt19937_64 &random)
      : function(function), random(random) {}

  bool run();

private:
  size_t pick(size_t count) { return random() % count; }
  int64_t pickStep() { return pick(2) ? 1 : -1; }

  bool changeStaticNumber(Operation *op);
  bool changeIndex(Operation *op);
  bool replaceOperand(Operation *op);
  bool moveUnitSize(Operation *op);
  bool shrinkInsert(Operation *op);

  Operation *function;
  std::mt19937_64 &random;
};
} // namespace

/// An offset, a stride, a padding or the like that is written as a number.
bool Mutator::changeStaticNumber(Operation *op) {
  auto lists =
      llvm::filter_to_vector(op->getAttrDictionary(), [](NamedAttribute entry) {
        auto list = dyn_cast<DenseI64ArrayAttr>(entry.getValue());
        return list && !list.empty();
      });
  if (lists.empty())
    return false;
  NamedAttribute entry = lists[pick(lists.size())];
  SmallVector<int64_t> numbers(
      cast<DenseI64ArrayAttr>(entry.getValue()).asArrayRef());
  int64_t &number = numbers[pick(numbers.size())];
  if (ShapedType::isDynamic(number) || number == INT64_MAX)
    return false;
  number = entry.getName() == "static_strides" && pick(3) == 0
               ? -number
               : number + pickStep();
  op->setAttr(entry.getName(),
              DenseI64ArrayAttr::get(op->getContext(), numbers));
  return true;
}

/// The same, or a loop bound, that is an operand.
bool Mutator::changeIndex(Operation *op) {
  OpOperand &operand = op->getOpOperand(pick(op->getNumOperands()));
  if (!operand.get().getType().isIndex())
    return false;
  OpBuilder builder(isa<tensor::ParallelInsertSliceOp>(op) ? op->getParentOp()
                                                           : op);
  Value step = kerf::compat::create<arith::ConstantIndexOp>(
      builder, op->getLoc(), pickStep());
  operand.set(
      arith::AddIOp::create(builder, op->getLoc(), operand.get(), step));
  return true;
}

bool Mutator::replaceOperand(Operation *op) {
  OpOperand &operand = op->getOpOperand(pick(op->getNumOperands()));
  SmallVector<Value> others =
      kerf::mutate::findSubstitutes(operand.get(), op, function);
  if (others.empty())
    return false;
  operand.set(others[pick(others.size())]);
  return true;
}

/// Swaps a size of 1 with its neighbour, so that another dimension is dropped.
bool Mutator::moveUnitSize(Operation *op) {
  auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op);
  if (!slice || slice.getStaticSizes().size() < 2)
    return false;
  SmallVector<int64_t> sizes(slice.getStaticSizes());
  size_t axis = pick(sizes.size() - 1);
  if ((sizes[axis] == 1) == (sizes[axis + 1] == 1))
    return false;
  std::swap(sizes[axis], sizes[axis + 1]);
  op->setAttr("static_sizes", DenseI64ArrayAttr::get(op->getContext(), sizes));
  return true;
}

/// Leaves out the last row of an insert. A size alone would only break the
/// type.
bool Mutator::shrinkInsert(Operation *op) {
  if (!isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return false;
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  SmallVector<int64_t> sizes(slice.getStaticSizes());
  auto type = cast<RankedTensorType>(op->getOperand(0).getType());
  auto isLong = [](int64_t size) { return size > 1; };
  if (!type.hasStaticShape() || llvm::none_of(sizes, isLong))
    return false;
  SmallVector<int64_t> shape(type.getShape());
  --*llvm::find_if(sizes, isLong);
  --*llvm::find_if(shape, isLong);

  OpBuilder builder(isa<tensor::ParallelInsertSliceOp>(op) ? op->getParentOp()
                                                           : op);
  SmallVector<OpFoldResult> zeros(shape.size(), builder.getIndexAttr(0));
  SmallVector<OpFoldResult> ones(shape.size(), builder.getIndexAttr(1));
  op->setOperand(0, tensor::ExtractSliceOp::create(
                        builder, op->getLoc(), type.clone(shape),
                        op->getOperand(0), zeros,
                        getAsIndexOpFoldResult(op->getContext(), shape), ones));
  op->setAttr("static_sizes", builder.getDenseI64ArrayAttr(sizes));
  return true;
}

bool Mutator::run() {
  SmallVector<Operation *> ops;
  function->walk([&](Operation *op) {
    if (op->getNumOperands() != 0)
      ops.push_back(op);
  });
  if (ops.empty())
    return false;
  static constexpr std::array mutations = {
      &Mutator::changeStaticNumber, &Mutator::changeStaticNumber,
      &Mutator::changeIndex,        &Mutator::changeIndex,
      &Mutator::replaceOperand,     &Mutator::moveUnitSize,
      &Mutator::moveUnitSize,       &Mutator::shrinkInsert};
  auto mutation = mutations[pick(mutations.size())];
  return (this->*mutation)(ops[pick(ops.size())]);
}

bool mlir::kerf::mutate::mutate(Operation *function, std::mt19937_64 &random) {
  return Mutator(function, random).run();
}

bool mlir::kerf::mutate::mutateAnyOp(
    Operation *function,
    function_ref<bool(Operation *, std::mt19937_64 &)> mutation,
    std::mt19937_64 &random) {
  SmallVector<Operation *> ops;
  function->getRegion(0).walk([&](Operation *op) { ops.push_back(op); });
  // `std::shuffle` differs from one library to the next.
  llvm::shuffle(ops.begin(), ops.end(), random);
  return llvm::any_of(ops, [&](Operation *op) { return mutation(op, random); });
}

SmallVector<Value> mlir::kerf::mutate::findSubstitutes(Value value,
                                                       Operation *op,
                                                       Operation *function) {
  DominanceInfo dominance(function);
  SmallVector<Value> others;
  auto consider = [&](ValueRange values) {
    for (Value other : values)
      if (other != value && other.getType() == value.getType() &&
          other.getDefiningOp() != op && dominance.properlyDominates(other, op))
        others.push_back(other);
  };
  function->walk([&](Block *block) {
    consider(block->getArguments());
    for (Operation &other : *block)
      consider(other.getResults());
  });
  return others;
}
