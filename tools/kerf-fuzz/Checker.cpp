//===- Checker.cpp - Hold a pipeline to the laws of a rule ----------------===//

#include "Checker.h"
#include "Losses.h"
#include "Tool/Tool.h"
#include "kerf/Cost/Cost.h"
#include "kerf/Interpreter/Refinement.h"
#include "mlir/IR/Remarks.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

/// Far above what a generated program needs on a sensible input.
static constexpr RunOptions kRunLimits{.maxElements = 1 << 20,
                                       .maxSteps = 5'000'000};

namespace {
class RuleRecorder : public remark::detail::MLIRRemarkStreamerBase {
public:
  explicit RuleRecorder(std::string &names) : names(names) {}

  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    names += remark.getRemarkName().str() + " ";
  }

private:
  std::string &names;
};
} // namespace

StringRef fuzz::getName(Fault fault) {
  static constexpr std::array<StringLiteral, kNumFaults> names = {
      "none",    "generator",   "crash", "timeout",  "invalid",        "wrong",
      "refuted", "false-proof", "loss",  "unstable", "unbufferizable", "bytes"};
  return names[static_cast<size_t>(fault)];
}

/// Returns false, so that a check can end with it.
static bool blame(Finding &finding, Fault fault, const Twine &message) {
  finding.fault = fault;
  finding.message.set(message.str());
  return false;
}

Checker::Checker(MLIRContext &context, Checks checks)
    : checks(checks), passes(&context, ModuleOp::getOperationName(),
                             PassManager::Nesting::Implicit) {
  passes.enableVerifier(true);
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
        firstError.empty())
      firstError = diagnostic.str();
  });
  remark::RemarkCategories categories;
  categories.passed = ".*";
  (void)remark::enableOptimizationRemarks(
      context, std::make_unique<RuleRecorder>(firedRules),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}

LogicalResult Checker::setPipeline(StringRef pipeline) {
  std::string error;
  llvm::raw_string_ostream os(error);
  if (failed(parsePassPipeline(pipeline, passes, os)))
    return reportToolError("bad --passes: " + StringRef(error).trim());
  return success();
}

OwningOpRef<ModuleOp> Checker::transform(ModuleOp input) {
  firstError.clear();
  firedRules.clear();
  OwningOpRef<ModuleOp> output = input.clone();
  if (failed(passes.run(*output)) && firstError.empty())
    firstError = "the pipeline failed";
  return output;
}

static bool isSame(ModuleOp left, ModuleOp right) {
  return OperationEquivalence::isEquivalentTo(
      left, right, OperationEquivalence::IgnoreLocations);
}

static bool hasNoPoison(const Outcome &outcome) {
  return outcome.isDefined() &&
         llvm::none_of(outcome.results, std::mem_fn(&RuntimeValue::isPoison));
}

static Outcome runOnWitness(const Case &subject) {
  func::FuncOp function = subject.getFunction();
  return Interpreter(function).run(
      makeArguments(function, subject.inputs.front()), kRunLimits);
}

bool Checker::checkValues(const Case &subject, ModuleOp output,
                          Finding &finding) {
  Interpreter before(subject.getFunction()), after(getFunction(output));
  for (auto [position, input] : llvm::enumerate(subject.inputs)) {
    SmallVector<RuntimeValue> arguments =
        makeArguments(subject.getFunction(), input);
    Outcome expected = before.run(arguments, kRunLimits);
    if (!expected.isDefined())
      continue;
    Outcome actual = after.run(arguments, kRunLimits);
    Comparison comparison = checkRefinement(expected, actual);
    finding.input = position;
    if (comparison.difference)
      return blame(finding, Fault::Wrong, comparison.difference->message);
    // An output that cannot be run must not pass for one that is right.
    if (position == 0 && comparison.kind == Comparison::Kind::Inconclusive)
      return blame(finding, Fault::Wrong, actual.describe());
  }
  finding.input = 0;
  return true;
}

bool Checker::checkProof(const Case &subject, ModuleOp output,
                         Finding &finding) {
  ProofResult result =
      prove(subject.getFunction(), getFunction(output), checks.proofSeconds);
  finding.proof = result.proof;
  if (finding.fault == Fault::Wrong && result.proof == Proof::Proved)
    finding.fault = Fault::FalseProof;
  if (finding.fault != Fault::None)
    return false;
  return result.proof != Proof::Refuted ||
         blame(finding, Fault::Refuted, result.reason);
}

bool Checker::checkBytes(const Case &subject, ModuleOp output,
                         Finding &finding) {
  CostOptions options;
  options.arguments = subject.inputs.front();
  finding.bufferizingInput = true;
  CostReport before = computeCost(subject.module.get(), options);
  finding.bufferizingInput = false;
  if (!before.totals.total.number)
    return true;
  finding.comparedBytes = true;
  CostReport after = computeCost(output, options);
  if (after.failure)
    return blame(finding, Fault::Unbufferizable, after.failure->message);
  const CostQuantity &was = before.totals.total, &now = after.totals.total;
  if (!now.number || now.number > was.number)
    return blame(finding, Fault::Bytes, was.text + " bytes became " + now.text);
  finding.savedBytes = now.number < was.number;
  return true;
}

static void numberOps(ModuleOp module) {
  auto file = StringAttr::get(module.getContext(), "op");
  unsigned number = 0;
  module.walk([&](Operation *op) {
    op->setLoc(FileLineColLoc::get(file, ++number, 0));
  });
}

bool Checker::check(const Case &subject, Finding &finding) {
  finding = {};
  ModuleOp input = subject.module.get();
  numberOps(input);
  firstError.clear();
  if (failed(verify(input)))
    return blame(finding, Fault::Generator, firstError);
  Outcome outcome = runOnWitness(subject);
  finding.defined = hasSpecifiedBehavior(outcome);

  OwningOpRef<ModuleOp> output = transform(input);
  finding.rules.set(firedRules);
  func::FuncOp function = getFunction(*output);
  if (!function ||
      function.getFunctionType() != subject.getFunction().getFunctionType())
    firstError = "the function or its signature is gone";
  if (!firstError.empty())
    return !checks.verifies || blame(finding, Fault::Invalid, firstError);

  finding.changed = !isSame(input, *output);
  if (finding.changed) {
    bool refines = !checks.refines || checkValues(subject, *output, finding);
    if (checks.proofSeconds > 0)
      refines = checkProof(subject, *output, finding);
    if (!refines)
      return false;
    if (checks.losesNothing)
      if (auto loss = findLoss(subject.getFunction(), function))
        return blame(finding, Fault::Loss, *loss);
    if (checks.fixedPoint && !isSame(*output, *transform(*output)))
      return blame(finding, Fault::Unstable,
                   "a second run changes the output " + firedRules);
    if (checks.bytes && hasNoPoison(outcome) &&
        !checkBytes(subject, *output, finding))
      return false;
  }
  return hasNoPoison(outcome) ||
         blame(finding, Fault::Generator, "not defined on its witness");
}
