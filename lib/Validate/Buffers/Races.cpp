//===- Races.cpp - Require that iterations write apart --------------------===//

#include "Validate/Buffers/Races.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::kerf::validate {

namespace {
/// The positions that a slice has along one axis.
struct Run {
  Value offset, size, stride;
};

/// Computes again, outside the loop, the indices of one iteration.
class IterationIndices {
public:
  IterationIndices(ImplicitLocOpBuilder &builder, scf::ForallOp loop,
                   ValueRange variables)
      : builder(builder), loop(loop) {
    mapping.map(loop.getInductionVars(), variables);
  }

  SmallVector<Run> getRuns(tensor::ParallelInsertSliceOp insert);

  bool hasFailed = false;

private:
  Value get(OpFoldResult index);
  Value getSize(Value tensor, int64_t axis);
  /// A region around the loop may belong to no op yet.
  bool isOutside(Value value) const {
    Operation *owner = value.getParentBlock()->getParentOp();
    return !owner || !loop->isAncestor(owner);
  }
  Value fail() {
    hasFailed = true;
    return get(builder.getIndexAttr(0));
  }

  ImplicitLocOpBuilder &builder;
  scf::ForallOp loop;
  IRMapping mapping;
};
} // namespace

/// Where `tensor` is invalid, so is the insert that depends on its size.
Value IterationIndices::getSize(Value tensor, int64_t axis) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (!type.isDynamicDim(axis))
    return get(builder.getIndexAttr(type.getDimSize(axis)));
  if (isOutside(tensor))
    return tensor::DimOp::create(builder, tensor, axis);
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    return get(slice.getSizes()[type.getDynamicDimIndex(axis)]);
  if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    return get(empty.getDynamicSize(axis));
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  return cast && cast.getSource().getType().hasRank()
             ? getSize(cast.getSource(), axis)
             : fail();
}

Value IterationIndices::get(OpFoldResult index) {
  auto value = dyn_cast<Value>(index);
  if (!value || isOutside(value))
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), index);
  if (Value known = mapping.lookupOrNull(value))
    return known;
  if (auto dim = value.getDefiningOp<tensor::DimOp>()) {
    std::optional<int64_t> axis = dim.getConstantIndex();
    auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
    return axis && type && *axis >= 0 && *axis < type.getRank()
               ? getSize(dim.getSource(), *axis)
               : fail();
  }
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      isa<ShapedType>(value.getType()))
    return fail();
  for (Value operand : op->getOperands())
    mapping.map(operand, get(operand));
  if (hasFailed)
    return fail();
  builder.clone(*op, mapping);
  return mapping.lookup(value);
}

SmallVector<Run>
IterationIndices::getRuns(tensor::ParallelInsertSliceOp insert) {
  SmallVector<Run> runs;
  for (auto [offset, size, stride] :
       llvm::zip_equal(insert.getMixedOffsets(), insert.getMixedSizes(),
                       insert.getMixedStrides()))
    runs.push_back({get(offset), get(size), get(stride)});
  return runs;
}

/// A condition that holds whenever `a` and `b` share a position.
static Value mayMeet(ImplicitLocOpBuilder &builder, const Run &a,
                     const Run &b) {
  using namespace arith;
  Value zero = compat::create<ConstantIndexOp>(builder, builder.getLoc(), 0);
  Value one = compat::create<ConstantIndexOp>(builder, builder.getLoc(), 1);
  Value all = compat::create<ConstantIntOp>(builder, builder.getLoc(), 1, 1);
  auto require = [&](CmpIPredicate predicate, Value left, Value right) {
    all = AndIOp::create(builder, all,
                         CmpIOp::create(builder, predicate, left, right));
  };
  SmallVector<Value, 2> least, greatest;
  for (const Run &run : {a, b}) {
    require(CmpIPredicate::sgt, run.size, zero);
    Value last = AddIOp::create(
        builder, run.offset,
        MulIOp::create(builder, SubIOp::create(builder, run.size, one),
                       run.stride));
    bool rises = getConstantIntValue(run.stride).value_or(-1) >= 0;
    least.push_back(rises ? run.offset
                          : MinSIOp::create(builder, run.offset, last));
    greatest.push_back(rises ? last
                             : MaxSIOp::create(builder, run.offset, last));
  }
  require(CmpIPredicate::sle, least[0], greatest[1]);
  require(CmpIPredicate::sle, least[1], greatest[0]);
  int64_t stride = getConstantIntValue(a.stride).value_or(0);
  if (stride > 1 && getConstantIntValue(b.stride) == stride)
    require(CmpIPredicate::eq, zero,
            RemSIOp::create(builder,
                            SubIOp::create(builder, a.offset, b.offset),
                            a.stride));
  return all;
}

/// Whether the iterations that `trips` count, one after the other, may race.
static FailureOr<Value> mayRace(ImplicitLocOpBuilder &builder,
                                scf::ForallOp loop, BlockArgument output,
                                ValueRange trips) {
  using namespace arith;
  size_t rank = loop.getRank();
  SmallVector<Value> lower = loop.getLowerBound(builder),
                     steps = loop.getStep(builder), variables;
  for (auto [number, trip] : llvm::enumerate(trips))
    variables.push_back(
        AddIOp::create(builder, lower[number % rank],
                       MulIOp::create(builder, trip, steps[number % rank])));
  Value differ = compat::create<ConstantIntOp>(builder, builder.getLoc(), 0, 1),
        meet = differ;
  for (size_t axis = 0; axis < rank; ++axis)
    differ = OrIOp::create(builder, differ,
                           CmpIOp::create(builder, CmpIPredicate::ne,
                                          trips[axis], trips[rank + axis]));
  IterationIndices first(builder, loop, ArrayRef(variables).take_front(rank)),
      second(builder, loop, ArrayRef(variables).take_back(rank));
  for (Operation *a : loop.getCombiningOps(output)) {
    for (Operation *b : loop.getCombiningOps(output)) {
      Value all = differ;
      for (auto [x, y] : llvm::zip_equal(
               first.getRuns(cast<tensor::ParallelInsertSliceOp>(a)),
               second.getRuns(cast<tensor::ParallelInsertSliceOp>(b))))
        all = AndIOp::create(builder, all, mayMeet(builder, x, y));
      meet = OrIOp::create(builder, meet, all);
    }
  }
  if (first.hasFailed || second.hasFailed)
    return failure();
  return meet;
}

Operation *requireNoRace(scf::ForallOp loop, BlockArgument output) {
  using namespace arith;
  ImplicitLocOpBuilder builder(loop.getLoc(), loop.getOperation());
  Value zero = compat::create<ConstantIndexOp>(builder, builder.getLoc(), 0);
  Value one = compat::create<ConstantIndexOp>(builder, builder.getLoc(), 1);
  SmallVector<Value> counts;
  for (auto [lower, upper, step] :
       llvm::zip_equal(loop.getLowerBound(builder), loop.getUpperBound(builder),
                       loop.getStep(builder)))
    counts.push_back(CeilDivSIOp::create(
        builder,
        MaxSIOp::create(builder, SubIOp::create(builder, upper, lower), zero),
        step));
  llvm::append_range(counts, llvm::to_vector(counts));

  // One element for each pair of iterations, which divides by zero on a race.
  FailureOr<Value> races;
  auto type = RankedTensorType::get(
      SmallVector<int64_t>(counts.size(), ShapedType::kDynamic), one.getType());
  auto check = tensor::GenerateOp::create(
      builder, type, counts,
      [&](OpBuilder &nested, Location location, ValueRange trips) {
        ImplicitLocOpBuilder inner(location, nested);
        races = mayRace(inner, loop, output, trips);
        Value divisor =
            failed(races) ? zero : SelectOp::create(inner, *races, zero, one);
        tensor::YieldOp::create(inner, DivSIOp::create(inner, one, divisor));
      });
  return failed(races) ? nullptr : check;
}

} // namespace mlir::kerf::validate
