//===- Check.cpp - Run the checks over the IR -----------------------------===//

#include "Checker.h"
#include "kerf/Check/Passes.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// Whether a value of `region` is used before it is defined, as a graph region
/// allows. Its values may then depend on themselves.
static bool hasUseBeforeDefinition(Region &region) {
  if (!mayBeGraphRegion(region) || !region.hasOneBlock())
    return false;
  for (Operation &op : region.front())
    for (Operation *user : op.getUsers())
      if (Operation *holder = region.front().findAncestorOpInBlock(*user);
          !holder || !op.isBeforeInBlock(holder))
        return true;
  return false;
}

static void leaveUnread(Checker &checker, Operation *root) {
  root->walk([&](Operation *op) {
    checker.record(op, Verdict::Unproved,
                   "a value around it may depend on itself");
    if (hasShapeCheck(op) || isa<linalg::LinalgOp>(op))
      checker.undecided.insert(op);
  });
}

static void checkOp(Checker &checker, Operation *op);

static void checkRegion(Checker &checker, Region &region) {
  if (region.empty())
    return;
  bool isCyclic = hasUseBeforeDefinition(region);
  llvm::df_iterator_default_set<Block *> reachable;
  if (!region.hasOneBlock())
    llvm::for_each(llvm::depth_first_ext(&region.front(), reachable),
                   [](Block *) {});
  for (Block &block : region) {
    if (!block.isEntryBlock() && !reachable.contains(&block))
      continue;
    for (Operation &op : block)
      if (!isCyclic || op.hasTrait<OpTrait::IsIsolatedFromAbove>())
        checkOp(checker, &op);
      else
        leaveUnread(checker, &op);
  }
}

static void checkOp(Checker &checker, Operation *op) {
  if (SliceOp slice = SliceOp::get(op))
    return checkSlice(checker, slice);
  if (auto subView = dyn_cast<memref::SubViewOp>(op))
    return checkSubView(checker, subView);
  if (isAccess(op))
    return checkAccess(checker, op);
  checkShape(checker, op);
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    checkTiles(checker, structured);
  for (Region &region : op->getRegions())
    checkRegion(checker, region);
  if (auto forall = dyn_cast<scf::ForallOp>(op))
    checkRaces(checker, forall);
  if (isa<scf::ForOp, scf::ForallOp>(op))
    checkCoverage(checker, cast<LoopLikeOpInterface>(op));
}

/// Whether the walk from further out would have come to `op`.
static bool isReadable(Operation *op) {
  for (; op->getParentOp() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
       op = op->getParentOp()) {
    Region *region = op->getParentRegion();
    if (hasUseBeforeDefinition(*region) ||
        !llvm::is_contained(llvm::depth_first(&region->front()),
                            op->getBlock()))
      return false;
  }
  return true;
}

CheckSummary kerf::checkSlices(Operation *root, const CheckOptions &options) {
  Checker checker(root, options);
  if (isReadable(root))
    checkOp(checker, root);
  else
    leaveUnread(checker, root);
  if (options.strict)
    reportTotals(checker, root);
  for (Diagnostic &diagnostic : checker.diagnostics)
    if (options.errors && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      options.errors->push_back(std::move(diagnostic));
    else
      root->getContext()->getDiagEngine().emit(std::move(diagnostic));
  return checker.summary;
}

namespace mlir::kerf {
#define GEN_PASS_DEF_KERFCHECKPASS
#include "kerf/Check/Passes.h.inc"
} // namespace mlir::kerf

namespace {
struct CheckPass : kerf::impl::KerfCheckPassBase<CheckPass> {
  using Base::Base;

  void runOnOperation() override {
    if (checkSlices(getOperation(), {strict}).numErrors > 0)
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
