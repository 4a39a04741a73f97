//===- Bufferized.cpp - A bufferized clone that remembers its input -------===//

#include "Bufferized.h"

#include "../Bufferize/Explain.h"
#include "Conflicts.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Bufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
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
LogicalResult Bufferized::runOneShot(ModuleOp module,
                                     OneShotBufferizationOptions options,
                                     CostReport &report) {
  options.printConflicts = true;
  bool hasBoundaries = options.bufferizeFunctionBoundaries;
  OneShotAnalysisState analysis(module, options);
  LogicalResult analyzed = hasBoundaries ? analyzeModuleOp(module, analysis)
                                         : analyzeOp(module, analysis);
  SmallVector<OutOfPlaceUse> uses = takeOutOfPlaceUses(module, analysis);
  if (failed(analyzed)) {
    if (report.failure &&
        report.failure->message.find("is not equivalent") != std::string::npos)
      module.walk([&](Operation *op) {
        if (op->hasTrait<OpTrait::IsTerminator>() &&
            &getOrigin(op->getLoc()) == failedOrigin)
          explainYield(op, uses, analysis, report);
      });
    return failure();
  }

  SmallVector<Value> before = llvm::map_to_vector(
      uses, [](const OutOfPlaceUse &use) { return use.operand->get(); });
  BufferizationState state;
  if (failed(insertTensorCopies(module, analysis, state)))
    return failure();
  for (auto [use, value] : llvm::zip(uses, before)) {
    Origin origin{getSource(use.operand->getOwner()), /*outOfPlace=*/true};
    if (use.write)
      origin.conflict = CostConflict{getSource(use.write), getSource(use.read)};
    if (Operation *copy = findInsertedCopy(*use.operand, value))
      copy->setLoc(locate(origin));
  }
  return hasBoundaries ? bufferizeModuleOp(module, options, state)
                       : bufferizeOp(module, options, state);
}

void Bufferized::explainYield(Operation *yield, ArrayRef<OutOfPlaceUse> uses,
                              const OneShotAnalysisState &analysis,
                              CostReport &report) {
  const OutOfPlaceUse *cause = findCauseOfYield(yield, uses, analysis);
  if (cause)
    report.failureConflict = {getSource(cause->write), getSource(cause->read)};
  report.failureRemedy =
      cause ? "do the read before the write, or compute into a temporary and "
              "copy it "
              "back with bufferization.materialize_in_destination"
            : "yield an update of the iter_arg, in place of a tensor with a "
              "buffer of its own";
  report.failureRemedy += "; or else set allow-return-allocs-from-loops";
}

LogicalResult Bufferized::runKerf(ModuleOp module,
                                  const OneShotBufferizationOptions &options) {
  return bufferizeAndTell(module, options, [&](const CopyNote &copy) {
    using Cause = CopyNote::Cause;
    Explanation explanation = explain(copy);
    std::optional<CostConflict> conflict;
    if (copy.cause == Cause::StillRead && copy.read)
      conflict = {getSource(copy.write), getSource(copy.read)};
    causes[&getOrigin((copy.anchor ? copy.anchor : copy.write)->getLoc())]
        .push_back(
            {copy.type, explanation.reason, explanation.remedy, conflict,
             copy.cause != Cause::Elsewhere && copy.cause != Cause::Yield});
  });
}

const CopyCause *Bufferized::findCause(Operation *op) const {
  auto found = causes.find(&getOrigin(op->getLoc()));
  if (found == causes.end())
    return nullptr;
  bool isAllocation = op->getNumResults() > 0;
  auto type =
      cast<ShapedType>(isAllocation ? op->getResultTypes().front()
                                    : op->getOperands().back().getType());
  for (const CopyCause &cause : found->second)
    if ((!isAllocation || cause.allocates) &&
        succeeded(verifyCompatibleShape(cause.type, type)))
      return &cause;
  return isAllocation ? nullptr : &found->second.front();
}

static LogicalResult cleanUp(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  // After CSE, this removes copies of a subview onto itself.
  passes.addPass(createCanonicalizerPass());
  return passes.run(module);
}

void Bufferized::run(const OneShotBufferizationOptions &options, bool usesKerf,
                     CostReport &report) {
  MLIRContext *context = clone->getContext();
  context->loadDialect<BufferizationDialect, memref::MemRefDialect>();

  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    // Other threads may have diagnostics, about other IR.
    const Origin *origin = findOrigin(diagnostic.getLocation());
    if (!origin || llvm::none_of(origins, [&](const Origin &own) {
          return &own == origin;
        }))
      return failure();
    if (!report.failure &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error) {
      report.failure = CostFailure{CostFailure::Kind::NotBufferizable,
                                   origin->source, diagnostic.str()};
      failedOrigin = origin;
    }
    return success();
  });

  bool done = false, isInvalid = false;
  // MLIR 22 crashes on some valid input. That is survived where the host has
  // enabled crash recovery, but leaves the clone unfit to be destroyed.
  bool crashed = !llvm::CrashRecoveryContext().RunSafely([&] {
    // A run converts the functions of its own module, and of no inner one.
    auto bufferizeModule = [&](ModuleOp module) {
      return WalkResult(usesKerf ? runKerf(module, options)
                                 : runOneShot(module, options, report));
    };
    if (clone->walk(bufferizeModule).wasInterrupted())
      return;
    isInvalid = failed(verify(*clone));
    done = !isInvalid && (usesKerf || succeeded(cleanUp(*clone)));
  });
  if (crashed)
    llvm::BuryPointer(clone.release().getOperation());
  if (isInvalid && !usesKerf)
    report.failureRemedy = "one-shot bufferization gives invalid IR here: run "
                           "--kerf-simplify first, or set bufferizer=kerf";
  if (!done && !report.failure)
    report.failure = CostFailure{
        CostFailure::Kind::NotBufferizable, origins.front().source,
        crashed ? "MLIR crashes in bufferizing it or in cleaning up afterwards"
                : "bufferization gave no reason"};
}
