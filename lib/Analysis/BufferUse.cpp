//===- BufferUse.cpp - Which tensors share a buffer, and in what layout ---===//

#include "../Support/Destination.h"
#include "../Support/IterArg.h"
#include "kerf/Analysis/Buffers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many links of a chain of views and updates a question follows.
static constexpr unsigned kMaxLinks = 64;

static bool isView(Operation *op) {
  return isa_and_present<tensor::ExtractSliceOp, tensor::CastOp,
                         tensor::ExpandShapeOp, tensor::CollapseShapeOp,
                         tensor::ReshapeOp, tensor::BitcastOp>(op);
}

/// What a downstream op does, by its `BufferizableOpInterface`. A result that
/// shares the buffer counts as an update, which is the worse case.
static BufferUse getFromModel(OpOperand &operand) {
  using namespace bufferization;
  Operation *op = operand.getOwner();
  if (!isa<TensorType>(operand.get().getType()) ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      isa_and_present<arith::ArithDialect, tensor::TensorDialect,
                      BufferizationDialect>(op->getDialect()) ||
      !op->getName().hasInterface<BufferizableOpInterface>())
    return {BufferUse::Reads};
  static const BufferizationOptions options;
  AnalysisState state(options);
  auto model = cast<BufferizableOpInterface>(op);
  AliasingValueList aliases = model.getAliasingValues(operand, state);
  if (aliases.getNumAliases() > 0 && isa<OpResult>(aliases.begin()->value))
    return {BufferUse::Writes, aliases.begin()->value};
  return {model.bufferizesToMemoryWrite(operand, state) ? BufferUse::Writes
                                                        : BufferUse::Reads};
}

BufferUse BufferUse::get(OpOperand &operand) {
  Operation *op = operand.getOwner();
  unsigned number = operand.getOperandNumber();
  if (isa<tensor::InsertSliceOp>(op))
    return number == 1 ? BufferUse{Writes, op->getResult(0)} : BufferUse{Reads};
  if (isView(op))
    return number == 0 ? BufferUse{Views, op->getResult(0)} : BufferUse{Reads};
  if (isa<tensor::DimOp, tensor::RankOp>(op))
    return {Ignores};
  if (isa<tensor::ParallelInsertSliceOp>(op))
    return {number == 1 ? Writes : Reads};
  if (isa<arith::SelectOp>(op) && number > 0)
    return {Views, op->getResult(0)};
  if (isa<scf::YieldOp>(op) &&
      isa<scf::IfOp, scf::ExecuteRegionOp, scf::IndexSwitchOp>(
          op->getParentOp()))
    return {Views, op->getParentOp()->getResult(number)};
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return {Writes, loop.getResult(number - loop.getNumControlOperands())};
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op)) {
    if (!dps.isDpsInit(&operand))
      return {Reads};
    return {Writes,
            op->getNumResults() ? dps.getTiedOpResult(&operand) : Value()};
  }
  if (auto buffer = dyn_cast<bufferization::ToBufferOp>(op))
    return {buffer.getReadOnly() ? Reads : Writes};
  if (isa<CallOpInterface, LoopLikeOpInterface>(op))
    return {Writes};
  return getFromModel(operand);
}

OpOperand *kerf::getBufferSource(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  Operation *op = result.getOwner();
  if (isView(op))
    return &op->getOpOperand(0);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return &loop.getInitArgsMutable()[result.getResultNumber()];
  return getTiedDestination(result);
}

Value kerf::getViewedTensor(Value value) {
  for (unsigned i = 0; i < kMaxLinks && isView(value.getDefiningOp()); ++i)
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

bool kerf::isUpdateOf(Value value, Value ancestor) {
  for (unsigned i = 0; i < kMaxLinks && value != ancestor; ++i) {
    OpOperand *source = getBufferSource(value);
    if (!source || (isView(source->getOwner()) &&
                    !isa<tensor::CastOp>(source->getOwner())))
      return false;
    value = source->get();
  }
  return value == ancestor;
}

bool kerf::isRepeatedSince(Value value, Operation *op) {
  for (; op->getParentRegion() != value.getParentRegion();
       op = op->getParentOp())
    if (!isa_and_present<scf::IfOp, scf::InParallelOp, scf::ExecuteRegionOp,
                         scf::IndexSwitchOp>(op->getParentOp()))
      return true;
  // Blocks may form a loop.
  return op->getBlock() != value.getParentBlock();
}

bool kerf::anyLaterUse(Value value, function_ref<bool(OpOperand &)> found) {
  SmallVector<Value, 8> worklist{value};
  unsigned usesLeft = 4 * kMaxLinks;
  while (!worklist.empty()) {
    for (OpOperand &use : worklist.pop_back_val().getUses()) {
      BufferUse effect = BufferUse::get(use);
      if (--usesLeft == 0 || (effect.kind != BufferUse::Ignores && found(use)))
        return true;
      if (effect.alias)
        worklist.push_back(effect.alias);
      // A while loop need not return its inits in order, but most do.
      if (auto loop = dyn_cast<scf::WhileOp>(use.getOwner());
          loop && use.getOperandNumber() < loop.getNumResults())
        if (Value result = loop.getResult(use.getOperandNumber());
            result.getType() == use.get().getType())
          worklist.push_back(result);
    }
  }
  return false;
}

/// Whether `box` is one run of elements in a row-major tensor of `shape`.
static Truth isOneRun(BoxRef box, ArrayRef<SymInt> shape) {
  Truth result = Truth::Yes;
  Truth innerIsWhole = Truth::Yes;
  for (auto [span, extent] : llvm::reverse(llvm::zip_equal(box, shape))) {
    if (span.size != 1) {
      if (span.stride != 1 || innerIsWhole == Truth::No)
        return Truth::No;
      result = innerIsWhole;
    }
    if (span.size != extent && innerIsWhole != Truth::No)
      innerIsWhole = span.size.isConstant() ? Truth::No : Truth::Unknown;
  }
  return result;
}

static void restrictTo(Layout &layout, BoxRef box, ArrayRef<SymInt> shape,
                       ArrayRef<int64_t> partShape) {
  // A leading unit dimension keeps its stride, which no cast can change.
  if (box.size() > 1 && !partShape.empty() && partShape.front() == 1 &&
      ArrayRef(getSizes(box)).drop_front() != shape.drop_front() &&
      llvm::all_of(shape.drop_front(),
                   [](SymInt size) { return size.isConstant(); }))
    layout.isAtStart = false;
  layout.isSlice = true;
  layout.isAtStart &=
      llvm::all_of(box, [](Span span) { return span.offset == 0; });
  if (layout.isContiguous == Truth::Yes)
    layout.isContiguous = isOneRun(box, shape);
}

Layout Layout::get(Value tensor, IndexAnalysis &indices) {
  Layout layout;
  for (unsigned i = 0; i < kMaxLinks; ++i) {
    OpOperand *source = getBufferSource(tensor);
    if (auto argument = dyn_cast<BlockArgument>(tensor))
      if (isa_and_present<scf::ForOp, scf::ForallOp>(
              argument.getOwner()->getParentOp()))
        source = IterArg::get(argument).init;
    if (!source) {
      // Each branch may bring a layout of its own.
      if (isa_and_present<scf::IfOp, arith::SelectOp>(tensor.getDefiningOp()) &&
          layout.isContiguous == Truth::Yes)
        layout.isContiguous = Truth::Unknown;
      break;
    }
    if (isa<tensor::ExtractSliceOp>(source->getOwner()))
      restrictTo(layout, indices.getBox(SliceOp::get(source->getOwner())),
                 indices.getShape(source->get()),
                 cast<ShapedType>(tensor.getType()).getShape());
    tensor = source->get();
  }
  return layout;
}

Layout Layout::get(Value tensor, BoxRef box, ArrayRef<int64_t> shape,
                   IndexAnalysis &indices) {
  Layout layout = get(tensor, indices);
  restrictTo(layout, box, indices.getShape(tensor), shape);
  return layout;
}

static int rankContiguity(Truth isContiguous) {
  return isContiguous == Truth::Unknown ? 1 : 2 * (isContiguous == Truth::Yes);
}

bool Layout::addsCopyTo(Value value, IndexAnalysis &indices) const {
  if (isAtStart && isContiguous == Truth::Yes)
    return false;
  Layout old = get(value, indices);
  bool losesRun =
      rankContiguity(isContiguous) < rankContiguity(old.isContiguous);
  // A later slice may be one run even where this tensor is not.
  bool losesStart = old.isAtStart && !isAtStart;
  if (!losesRun && !losesStart)
    return false;
  return anyLaterUse(value, [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<tensor::CollapseShapeOp>(user))
      return losesRun;
    bool isBoundary = isa<CallOpInterface, tensor::ReshapeOp>(user) ||
                      (user->hasTrait<OpTrait::ReturnLike>() &&
                       isa<FunctionOpInterface>(user->getParentOp()));
    return isBoundary && old.isAtStart &&
           (old.isContiguous != Truth::No || use.get() != value);
  });
}
