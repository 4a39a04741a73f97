//===- Effects.cpp - What an op does to a tensor's buffer -----------------===//

#include "Effects.h"

#include "Timeline.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::kerf;
using bufferization::BufferizationDialect;

bool Effects::isKnown(Operation *op) const {
  return bool(getOptions().dynCastBufferizableOp(op));
}

bool Effects::isView(Operation *op) const {
  return isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExpandShapeOp,
             tensor::CollapseShapeOp>(op) &&
         isKnown(op);
}

/// Whether `op` writes every element of `init`. Upstream's model does not ask,
/// though a diagonal or an empty reduction leaves elements as they were.
static bool coversInit(linalg::LinalgOp op, OpOperand &init) {
  AffineMap map = op.getMatchingIndexingMap(&init);
  if (map.isPermutation())
    return true;
  SmallVector<int64_t> loops = op.getStaticLoopRanges();
  ArrayRef<int64_t> shape = op.getShape(&init);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  for (auto [result, size] : llvm::zip_equal(map.getResults(), shape)) {
    if (auto loop = dyn_cast<AffineDimExpr>(result))
      loops[loop.getPosition()] = 1;
    else if (size != 1)
      return false;
  }
  return llvm::all_of(loops, [](int64_t size) { return size > 0; });
}

std::optional<SmallVector<Operation *>> kerf::getBufferUsers(Value buffer) {
  constexpr unsigned kMaxUsers = 256;
  SmallVector<Operation *> users(buffer.getUsers());
  for (unsigned next = 0; next < users.size(); ++next) {
    Operation *user = users[next];
    if (isa<ViewLikeOpInterface>(user) && next < kMaxUsers)
      llvm::append_range(users, user->getUsers());
    else if (!isa<MemoryEffectOpInterface>(user) ||
             user->hasTrait<OpTrait::IsTerminator>() ||
             llvm::any_of(user->getResultTypes(),
                          llvm::IsaPred<BaseMemRefType, TensorType>) ||
             (isMemoryEffectFree(user) && !isa<memref::DimOp>(user)))
      return std::nullopt;
  }
  return users;
}

static bool mayBeWritten(Value buffer) {
  std::optional<SmallVector<Operation *>> users = getBufferUsers(buffer);
  return !users || llvm::any_of(*users, [](Operation *user) {
    return hasEffect<MemoryEffects::Write, MemoryEffects::Free>(user);
  });
}

OperandEffect Effects::get(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (isa<tensor::DimOp, tensor::RankOp>(op))
    return {};
  auto bufferizable = getOptions().dynCastBufferizableOp(op);
  if (!bufferizable || op->hasTrait<OpTrait::IsTerminator>())
    return {true, false};
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    bool isInit = structured.isDpsInit(&operand);
    return {structured.payloadUsesValueFromOperand(&operand) ||
                (isInit && !coversInit(structured, operand)),
            isInit};
  }
  if (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return {true, operand.getOperandNumber() == 1};
  if (isa<scf::ForOp, scf::ForallOp, scf::WhileOp>(op))
    return {true, true};
  // Upstream's model takes this for a write of its operand.
  if (isa<ml_program::GlobalStoreOp>(op))
    return {true, false};
  // No other tensor may have moved into a buffer that is freed.
  if (isa<bufferization::DeallocTensorOp>(op))
    return {true, true};
  if (auto call = dyn_cast<func::CallOp>(op))
    return getSummary(getCallee(call)).arguments[operand.getOperandNumber()];
  if (auto escape = dyn_cast<bufferization::ToBufferOp>(op))
    return {true, !escape.getReadOnly() && mayBeWritten(escape.getBuffer())};
  bool writes = bufferizable.bufferizesToMemoryWrite(operand, state);
  bool reads = bufferizable.bufferizesToMemoryRead(operand, state);
  // Upstream's model takes a write from the origin to cover all that is as
  // large as its vector, whatever its mask or its permutation.
  if (auto write = dyn_cast<vector::TransferWriteOp>(op))
    reads |= write.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
             !write.getPermutationMap().isIdentity() ||
             !llvm::all_of(write.getIndices(), isZeroInteger);
  // What is only passed on is read by whoever gets it.
  return {
      reads ||
          (!writes &&
           bufferizable.getAliasingValues(operand, state).getNumAliases() > 0),
      writes};
}

bool Effects::isElementwise(OpOperand &read, OpOperand &written) const {
  auto structured = dyn_cast<linalg::LinalgOp>(read.getOwner());
  if (!structured) {
    auto bufferizable = getOptions().dynCastBufferizableOp(read.getOwner());
    return bufferizable &&
           bufferizable.bufferizesToElementwiseAccess(state, {&read, &written});
  }
  AffineMap from = structured.getMatchingIndexingMap(&read);
  AffineMap to = structured.getMatchingIndexingMap(&written);
  if (!to.isPermutation() || from.getNumResults() != to.getNumResults())
    return false;
  for (auto [source, target, size] : llvm::zip_equal(
           from.getResults(), to.getResults(), structured.getShape(&read)))
    if (source != target && size != 1)
      return false;
  return true;
}

func::FuncOp Effects::getCallee(func::CallOp call) {
  return symbols.lookupNearestSymbolFrom<func::FuncOp>(call,
                                                       call.getCalleeAttr());
}

OperandEffect kerf::getDeclaredEffect(func::FuncOp function,
                                      unsigned argument) {
  OperandEffect effect{true, true};
  if (auto access = function.getArgAttrOfType<StringAttr>(
          argument, BufferizationDialect::kBufferAccessAttrName))
    effect = {access.getValue().starts_with("read"),
              access.getValue().ends_with("write")};
  if (auto writable = function.getArgAttrOfType<BoolAttr>(
          argument, BufferizationDialect::kWritableAttrName))
    effect.writes &= writable.getValue();
  return effect;
}

const CallSummary &Effects::getSummary(func::FuncOp function) {
  std::unique_ptr<CallSummary> &summary = summaries[function];
  if (summary)
    return *summary;
  summary = std::make_unique<CallSummary>();
  CallSummary::Result result;
  result.buffers = {0};
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes())) {
    summary->arguments.push_back(getDeclaredEffect(function, number));
    if (isTensor(type))
      result.arguments.push_back(number);
    // A body may do with an argument what it likes, and still return it.
    summary->arguments.back().reads |= !function.isExternal();
  }
  summary->results.assign(function.getNumResults(), result);
  return *summary;
}
