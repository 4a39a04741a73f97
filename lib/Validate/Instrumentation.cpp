//===- Instrumentation.cpp - Validate each pass of a pipeline -------------===//
//
// The pass manager calls an instrumentation on one thread at a time, but passes
// go on changing other functions meanwhile. So a function's callees are read
// from a copy of its module that was made before those passes began.
//
//===----------------------------------------------------------------------===//

#include "kerf/Validate/Instrumentation.h"

#include "Interpreter/Expansion.h"
#include "Support/Compat.h"
#include "Validate/Counterexample.h"
#include "Validate/Functions.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::validate;
using interpreter::Excerpt;

/// Whether a pass can still be failed once it has run.
static constexpr bool failsInHindsight = KERF_SINCE_MLIR_22(true ||) false;

namespace {
class PassValidator : public PassInstrumentation {
public:
  explicit PassValidator(PassValidationOptions options)
      : options(std::move(options)) {}

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override;
  void runAfterPassFailed(Pass *pass, Operation *op) override;

private:
  /// An op as it was when a pass began on it.
  struct Start {
    Pass *pass;
    Excerpt copy;
  };

  Excerpt copy(Operation *op) const;
  /// `after` is null if the function is gone.
  Verdict checkFunction(Pass *pass, StringRef name, Operation *before,
                        Operation *after);
  /// Returns the weakest verdict on any function.
  Verdict checkAll(Pass *pass, Operation *before, Operation *after);

  PassValidationOptions options;
  Validator validator;
  std::map<Operation *, Start> running;
  /// Copies of the modules on whose functions passes are running.
  DenseMap<Operation *, OwningOpRef<Operation *>> tables;
  /// Whether a pass was found wrong, and it was too late to fail it.
  bool owesFailure = false;
};

/// Fails for the pipeline's last pass, if that could not be failed itself.
struct LastPass : PassWrapper<LastPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LastPass)

  StringRef getName() const override { return "KerfValidation"; }
  void runOnOperation() override { markAllAnalysesPreserved(); }

  /// MLIR 21 gives an instrumentation no way to do this.
  static void fail(Pass *pass) { (pass->*&LastPass::signalPassFailure)(); }
};
} // namespace

/// Whether `pass` only runs other passes on the ops in `op`.
static bool isAdaptor(Pass *pass, Operation *op) {
  return pass->getName().ends_with("OpToOpPassAdaptor") && !getSignature(op);
}

Excerpt PassValidator::copy(Operation *op) const {
  Operation *table = getSignature(op)
                         ? op->getParentWithTrait<OpTrait::SymbolTable>()
                         : nullptr;
  auto copied = tables.find(table);
  return {op, copied == tables.end() ? table : copied->second.get()};
}

void PassValidator::runBeforePass(Pass *pass, Operation *op) {
  if (std::exchange(owesFailure, false))
    LastPass::fail(pass);
  // What a pass runs by itself, as the inliner does, is part of that pass.
  for (Operation *outer = op; outer; outer = outer->getParentOp())
    if (running.count(outer))
      return;
  if (!isAdaptor(pass, op))
    running.emplace(op, Start{pass, copy(op)});
  else if (op->hasTrait<OpTrait::SymbolTable>())
    tables[op] = op->clone();
}

void PassValidator::runAfterPassFailed(Pass *pass, Operation *op) {
  owesFailure = false;
  tables.erase(op);
  if (auto start = running.find(op);
      start != running.end() && start->second.pass == pass)
    running.erase(start);
}

void PassValidator::runAfterPass(Pass *pass, Operation *op) {
  tables.erase(op);
  auto start = running.find(op);
  if (start == running.end() || start->second.pass != pass)
    return;
  Excerpt before = std::move(start->second.copy);
  running.erase(start);
  std::optional<Excerpt> after;
  if (getSignature(op))
    op = after.emplace(copy(op)).getFunction();

  if (checkAll(pass, before.getFunction(), op) <= options.accepted)
    return;
  LastPass::fail(pass);
  owesFailure = !failsInHindsight;
}

Verdict PassValidator::checkAll(Pass *pass, Operation *before,
                                Operation *after) {
  DenseSet<StringAttr> used;
  if (!getSignature(before))
    interpreter::forEachSymbolName(before,
                                   [&](StringAttr name) { used.insert(name); });
  Functions originals = findFunctions(before), rewrites = findFunctions(after);
  Verdict weakest = Verdict::Proved;
  // A pass on a module may specialize a private function for its callers. So it
  // is looked at by itself only if they are not all right.
  for (bool takesCallees : {false, true}) {
    for (const auto &[name, original] : originals)
      if (takesCallees == (isPrivateFunction(original) &&
                           used.contains(getSymbolName(original))))
        weakest = std::max(weakest, checkFunction(pass, name, original,
                                                  rewrites.lookup(name)));
    if (weakest <= Verdict::Vacuous)
      break;
  }
  return weakest;
}

Verdict PassValidator::checkFunction(Pass *pass, StringRef name,
                                     Operation *before, Operation *after) {
  // A private function that is gone is judged through its callers.
  if (after ? !differ(before, after) : isPrivateFunction(before))
    return Verdict::Proved;
  Validation result;
  result.changed = true;
  if (!after)
    result.reason = "the pass removes the function";
  else if (!haveFittingSignatures(before, after))
    result.reason = "the pass changes the signature";
  else
    result = validator.validate(before, after, options.validation);

  if (options.report)
    options.report(pass, name, result);
  bool isAccepted = result.verdict <= options.accepted;
  if (isAccepted && (options.report || result.verdict <= Verdict::Vacuous))
    return result.verdict;
  InFlightDiagnostic report =
      isAccepted ? emitWarning(before->getLoc()) : emitError(before->getLoc());
  report << "@" << name << ": " << toString(result.verdict) << " after pass '"
         << (pass->getArgument().empty() ? pass->getName()
                                         : pass->getArgument())
         << "': " << result.reason;
  if (result.counterexample)
    report.attachNote(before->getLoc())
        << describeInput(*result.counterexample);
  return result.verdict;
}

void kerf::enablePassValidation(PassManager &manager,
                                PassValidationOptions options) {
  // No dialect may be loaded while passes run.
  interpreter::loadKnownDialects(*manager.getContext());
  manager.addInstrumentation(
      std::make_unique<PassValidator>(std::move(options)));
  if (!failsInHindsight)
    manager.addPass(std::make_unique<LastPass>());
}
