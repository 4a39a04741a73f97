//===- Bufferized.cpp - A bufferized clone that remembers its input -------===//

#include "Bufferized.h"
#include "Conflicts.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

static const Origin *findOrigin(Location location) {
  const Origin *origin = nullptr;
  location->walk([&](Location part) {
    origin = OpaqueLoc::getUnderlyingLocationOrNull<Origin *>(part);
    return origin ? WalkResult::interrupt() : WalkResult::advance();
  });
  return origin;
}

Bufferized::Bufferized(ModuleOp input) : clone(input.clone()) {
  clone->walk<WalkOrder::PreOrder>([&](Operation *op) {
    op->setLoc(locate({{op->getName(), op->getLoc()}}));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(op->getLoc());
  });
}

Location Bufferized::locate(Origin origin) {
  return OpaqueLoc::get(&origins.emplace_back(origin), origin.source.location);
}

const Origin &Bufferized::getOrigin(Location location) const {
  const Origin *origin = findOrigin(location);
  return origin ? *origin : origins.front();
}

/// The copy that was inserted for `operand`, whose value was `before`. For a
/// view, it is the result that is copied.
static Operation *findInsertedCopy(OpOperand &operand, Value before) {
  if (operand.get() != before)
    if (auto copy = operand.get().getDefiningOp<AllocTensorOp>())
      return copy;
  for (Operation *user : operand.getOwner()->getUsers())
    if (isa<AllocTensorOp>(user) &&
        user->getLoc() == operand.getOwner()->getLoc())
      return user;
  return nullptr;
}

/// The steps of `--one-shot-bufferize`, taken one by one so that the conflicts
/// can be read without a second run of the analysis.
LogicalResult Bufferized::bufferize() {
  OneShotBufferizationOptions options;
  options.bufferizeFunctionBoundaries = true;
  options.setFunctionBoundaryTypeConversion(LayoutMapOption::IdentityLayoutMap);
  options.printConflicts = true;
  OneShotAnalysisState analysis(*clone, options);
  if (failed(analyzeModuleOp(*clone, analysis)))
    return failure();

  SmallVector<OutOfPlaceUse> uses = takeOutOfPlaceUses(*clone, analysis);
  SmallVector<Value> before = llvm::map_to_vector(
      uses, [](const OutOfPlaceUse &use) { return use.operand->get(); });
  BufferizationState state;
  if (failed(insertTensorCopies(*clone, analysis, state)))
    return failure();
  auto sourceOf = [&](Operation *op) { return getOrigin(op->getLoc()).source; };
  for (auto [use, value] : llvm::zip(uses, before)) {
    Origin origin{sourceOf(use.operand->getOwner()), /*outOfPlace=*/true};
    if (use.write)
      origin.conflict = CostConflict{sourceOf(use.write), sourceOf(use.read)};
    if (Operation *copy = findInsertedCopy(*use.operand, value))
      copy->setLoc(locate(origin));
  }
  return bufferizeModuleOp(*clone, options, state);
}

static LogicalResult cleanUp(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  // After CSE, this removes copies of a subview onto itself.
  passes.addPass(createCanonicalizerPass());
  return passes.run(module);
}

std::optional<CostFailure> Bufferized::run() {
  MLIRContext *context = clone->getContext();
  context->loadDialect<BufferizationDialect, memref::MemRefDialect>();

  std::optional<CostFailure> firstError;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    // Other threads may have diagnostics, about other IR.
    const Origin *origin = findOrigin(diagnostic.getLocation());
    if (!origin || llvm::none_of(origins, [&](const Origin &own) {
          return &own == origin;
        }))
      return failure();
    if (!firstError && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      firstError = CostFailure{CostFailure::Kind::NotBufferizable,
                               origin->source, diagnostic.str()};
    return success();
  });

  bool done = false;
  // MLIR 22 crashes on some valid input. That is survived where the host has
  // enabled crash recovery, but leaves the clone unfit to be destroyed.
  bool crashed = !llvm::CrashRecoveryContext().RunSafely([&] {
    done = succeeded(bufferize()) && succeeded(verify(*clone)) &&
           succeeded(cleanUp(*clone));
  });
  if (crashed)
    llvm::BuryPointer(clone.release().getOperation());
  if (done)
    return std::nullopt;
  return firstError.value_or(CostFailure{
      CostFailure::Kind::NotBufferizable, origins.front().source,
      crashed ? "MLIR crashes in bufferizing it or in cleaning up afterwards"
              : "bufferization gave no reason"});
}
