//===- Simplify.cpp - Options, threads and remarks ------------------------===//

#include "kerf/Simplify/Simplify.h"

#include "../Analysis/Cycles.h"
#include "../Support/Compat.h"
#include "Driver.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Threading.h"

#include <mutex>

using namespace mlir;
using namespace mlir::kerf;

static LogicalResult verifyNames(ArrayRef<std::string> names, Operation *root) {
  for (StringRef name : names) {
    if (llvm::any_of(getRules(),
                     [&](RuleInfo each) { return each.name == name; }))
      continue;
    InFlightDiagnostic error = emitError(root->getLoc());
    error << "unknown rule '" << name << "'; the rules are ";
    llvm::interleaveComma(getRules(), error,
                          [&](RuleInfo each) { error << each.name; });
    return error;
  }
  return success();
}

static void emitRemarks(Operation *scope, const Report &report) {
  if (report.rewrites.empty() && report.nearMisses.empty())
    return;
  // The pass manager may run the pass on several functions at once, and the
  // remark engine has no lock of its own.
  static std::mutex engineMutex;
  std::scoped_lock lock(engineMutex);
  auto symbol =
      scope->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  StringRef function = symbol ? symbol.getValue() : "";
  for (const Report::Entry &entry : report.rewrites)
    compat::emit({compat::Remark::Kind::Passed, entry.loc, "kerf-simplify",
                  getRules()[entry.rule].name, function});
  for (const Report::Entry &entry : report.nearMisses)
    compat::emit({compat::Remark::Kind::Missed, entry.loc, "kerf-simplify",
                  getRules()[entry.rule].name, function, entry.reason});
}

FailureOr<RuleCounts> kerf::simplify(Operation *root,
                                     const SimplifyOptions &options) {
  if (failed(verifyNames(options.enabledRules, root)) ||
      failed(verifyNames(options.disabledRules, root)))
    return failure();
  RuleSet rules = selectRules(options);
  MLIRContext *context = root->getContext();
  context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                       linalg::LinalgDialect, scf::SCFDialect,
                       tensor::TensorDialect>();

  struct Job {
    Operation *scope;
    Report report = {};
    bool settled = false;
    SmallVector<Operation *, 0> inner = {};
  };
  auto run = [&](Job &job) {
    job.settled =
        succeeded(runToFixedPoint(job.scope, options, rules, job.report));
    job.inner = findInnerScopes(job.scope);
  };

  RuleCounts counts;
  // Each level of nesting runs in parallel, and is reported in source order.
  for (std::vector<Job> level{{root}}; !level.empty();) {
    // An action handler may count the rewrites, to bisect them.
    if (options.listener || options.controlFn || context->hasActionHandler())
      llvm::for_each(level, run);
    else
      parallelForEach(context, level, run);
    std::vector<Job> next;
    for (Job &job : level) {
      emitRemarks(job.scope, job.report);
      if (!job.settled)
        emitWarning(job.scope->getLoc(),
                    "kerf-simplify stopped before its rules settled; the IR is "
                    "right, but please report this input");
      for (auto [rule, count] : job.report.counts)
        counts[getRules()[rule].name] += count;
      for (Operation *scope : job.inner)
        next.push_back({scope});
    }
    level = std::move(next);
  }
  return counts;
}
