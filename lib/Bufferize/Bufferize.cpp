//===- Bufferize.cpp - Decides where tensors live -------------------------===//

#include "kerf/Bufferize/Bufferize.h"

#include "../Analysis/Cycles.h"
#include "../Analysis/HostModels.h"
#include "../Support/Compat.h"
#include "Convert.h"
#include "Explain.h"
#include "Planner.h"
#include "Prepare.h"
#include "Scopes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

static LogicalResult checkOptions(Operation *root,
                                  const OneShotBufferizationOptions &options) {
  using Heuristic = OneShotBufferizationOptions::AnalysisHeuristic;
  std::pair<bool, StringRef> analysisOptions[] = {
      {options.copyBeforeWrite, "copyBeforeWrite"},
      {options.testAnalysisOnly, "testAnalysisOnly"},
      {options.printConflicts, "printConflicts"},
      {options.dumpAliasSets, "dumpAliasSets"},
      {!options.checkParallelRegions, "checkParallelRegions"},
      {!options.noAnalysisFuncFilter.empty(), "noAnalysisFuncFilter"},
      {options.analysisHeuristic != Heuristic::BottomUp, "analysisHeuristic"},
      {options.analysisFuzzerSeed != 0, "analysisFuzzerSeed"}};
  for (auto [isSet, name] : analysisOptions)
    if (isSet)
      return emitError(root->getLoc())
             << "the option '" << name
             << "' steers one-shot analysis, which Kerf does not run";
  if (!root->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return root->emitOpError("must be isolated from above to be bufferized");
  if (options.bufferizeFunctionBoundaries &&
      !root->hasTrait<OpTrait::SymbolTable>())
    return root->emitOpError(
        "must be a symbol table to have its function boundaries bufferized");
  if (options.bufferizeFunctionBoundaries && !compat::asModule(root))
    return root->emitOpError(
        "must be a builtin.module for this release of MLIR "
        "to bufferize its function boundaries");
  return success();
}

/// Conversion would crash on a signature whose memory space is not known.
static LogicalResult checkSignatures(Operation *root, Effects &effects) {
  const BufferizationOptions &options = effects.getOptions();
  auto lacksSpace = [&](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && !options.defaultMemorySpaceFn(tensor);
  };
  for (auto function : root->getRegion(0).getOps<func::FuncOp>())
    if (effects.isKnown(function) &&
        (llvm::any_of(function.getArgumentTypes(), lacksSpace) ||
         llvm::any_of(function.getResultTypes(), lacksSpace)))
      return function.emitOpError(
          "has a tensor in its signature whose memory space is not known");
  return success();
}

/// Whether the ops that placement adds will be converted, in a known space.
static bool allowsPlacement(Operation *root, Effects &effects) {
  OpBuilder builder(root->getContext());
  Block scratch;
  builder.setInsertionPointToEnd(&scratch);
  auto type = RankedTensorType::get({}, builder.getF32Type());
  Value empty =
      tensor::EmptyOp::create(builder, root->getLoc(), type, ValueRange());
  Value fill =
      createFill(builder, root->getLoc(), builder.getF32FloatAttr(0), empty);
  return effects.isKnown(empty.getDefiningOp()) &&
         effects.isKnown(fill.getDefiningOp()) &&
         effects.getOptions().defaultMemorySpaceFn(type).has_value();
}

static LogicalResult planScope(Operation *scope,
                               const OneShotBufferizationOptions &options,
                               Effects &effects, bool mayPlace,
                               function_ref<void(const CopyNote &)> listener) {
  IRRewriter rewriter(scope->getContext());
  SmallVector<Operation *> ops = collectTensorOps(scope);
  if (ops.empty() && (!isa<func::FuncOp>(scope) || scope->getRegion(0).empty()))
    return success();
  if (!ops.empty() && !findUnorderedBlocks(scope).empty()) {
    (void)eraseUnreachableBlocks(rewriter, scope->getRegions());
    ops = collectTensorOps(scope);
    BlockSet unordered = findUnorderedBlocks(scope);
    for (Operation *op : ops)
      for (Operation *each = op; each != scope; each = each->getParentOp())
        if (unordered.contains(each->getBlock()))
          return op->emitOpError("cannot be bufferized in a block where a "
                                 "value is used before its definition");
  }

  if (mayPlace)
    forwardSingleElements(ops, rewriter);
  eraseDeadOps(ops, rewriter);
  ops = collectTensorOps(scope);
  bool hasMemRefs = false, hasSpaces = false;
  for (Operation *op : ops) {
    auto adopt = dyn_cast<ToTensorOp>(op);
    auto memref =
        adopt ? dyn_cast<BaseMemRefType>(adopt.getBuffer().getType()) : nullptr;
    auto allocation = dyn_cast<AllocTensorOp>(op);
    hasMemRefs |= bool(adopt);
    hasSpaces |= (memref && memref.getMemorySpace()) ||
                 (allocation && allocation.getMemorySpace());
    // A buffer that is freed must hold just the tensor that was meant.
    mayPlace &= !isa<DeallocTensorOp>(op);
  }
  for (Operation *op : llvm::reverse(ops))
    if (isa<scf::ForOp, scf::WhileOp>(op) && effects.isKnown(op))
      bypassUnchanged(cast<LoopLikeOpInterface>(op), rewriter);
  if (mayPlace) {
    IndexAnalysis indices;
    for (Operation *op : ops) {
      if (isa<tensor::ConcatOp>(op))
        hoistInvariantAssembly(op, indices, rewriter);
      else if (auto loop = dyn_cast<scf::ForOp>(op))
        sliceCarriedInstead(loop, indices, rewriter);
    }
    // A pad takes the memory space of its source, and a copy of what was a
    // memref may be there to outlive it.
    for (Operation *op : llvm::reverse(ops)) {
      if (isa<tensor::PadOp, tensor::ConcatOp>(op) && !hasSpaces)
        lowerToInserts(op, rewriter);
      else if (!hasMemRefs && !hasSpaces)
        replaceByReshape(op, effects, rewriter);
    }
    if (!hasMemRefs && !hasSpaces)
      splitConsumers(collectTensorOps(scope), rewriter);
    unshareUniformTensors(collectTensorOps(scope), effects, rewriter);
  }

  FailureOr<Plan> plan = Planner(scope, options, effects, mayPlace).run();
  if (failed(plan))
    return failure();
  if (listener)
    llvm::for_each(plan->copies, listener);
  else
    emitRemarks(*plan, scope);
  applyPlan(*plan, rewriter);
  eraseUnusedViews(scope, rewriter);
  return success();
}

LogicalResult kerf::bufferize(Operation *root,
                              const OneShotBufferizationOptions &options) {
  return bufferizeAndTell(root, options, nullptr);
}

LogicalResult
kerf::bufferizeAndTell(Operation *root,
                       const OneShotBufferizationOptions &given,
                       function_ref<void(const CopyNote &)> listener) {
  if (failed(checkOptions(root, given)))
    return failure();
  root->getContext()
      ->loadDialect<arith::ArithDialect, BufferizationDialect,
                    linalg::LinalgDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  // A plan asks for its allocations and copies in the bufferization dialect.
  OneShotBufferizationOptions options = given;
  options.opFilter = OpFilter();
  options.opFilter.allowOperation([&](Operation *op) {
    return isa<AllocTensorOp, MaterializeInDestinationOp, ToBufferOp,
               ToTensorOp>(op) ||
           given.opFilter.isOpAllowed(op);
  });

  auto converts = [&](Operation *op) { return options.isOpAllowed(op); };
  if (std::optional<std::string> missing =
          findMissingModels(root, {converts, {"arith", "linalg", "tensor"}}))
    return emitError(root->getLoc(), *missing);

  Effects effects(options);
  bool mayPlace = allowsPlacement(root, effects);
  if (options.bufferizeFunctionBoundaries &&
      failed(checkSignatures(root, effects)))
    return failure();
  auto [scopes, recursive] = orderScopes(root, effects);
  for (func::FuncOp function : recursive) {
    effects.assumeSummary(function);
    // Its calls may be converted before it is, and could not follow suit.
    options.inferFunctionResultLayout = false;
  }
  for (Operation *scope : scopes)
    if (failed(planScope(scope, options, effects, mayPlace, listener)))
      return failure();
  return convert(scopes, effects, options);
}
