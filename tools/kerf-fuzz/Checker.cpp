//===- Checker.cpp - Hold a pipeline to the laws of a rule ----------------===//

#include "Checker.h"

#include "BufferJudge.h"
#include "Losses.h"
#include "Support/Compat.h"
#include "Tool/Tool.h"
#include "kerf/Cost/Cost.h"
#include "kerf/Interpreter/Refinement.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

Checker::Checker(MLIRContext &context, Checks checks)
    : context(context), checks(checks), compiler(context) {
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
        firstError.empty())
      firstError = diagnostic.str();
  });
  compat::recordPassedRemarks(context, firedRules);
}

LogicalResult Checker::addPipeline(StringRef pipeline) {
  PassManager &passes = pipelines.emplace_back(
      &context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(true);
  std::string error;
  llvm::raw_string_ostream os(error);
  if (failed(parsePassPipeline(pipeline, passes, os)))
    return reportToolError("bad --passes: " + StringRef(error).trim());
  return success();
}

void Checker::warmUp() {
  if (!checks.compiled && !checks.interpreter)
    return;
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>("func.func @f() { return }", &context);
  llvm::cantFail(compiler.compile(*module, "f"));
}

OwningOpRef<ModuleOp> Checker::transform(ModuleOp input, size_t pipeline) {
  firstError.clear();
  firedRules.clear();
  OwningOpRef<ModuleOp> output = input.clone();
  if (failed(pipelines[pipeline].run(*output)) && firstError.empty())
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

static Outcome runOnInput(const Case &subject, size_t position) {
  func::FuncOp function = subject.getFunction();
  Interpreter interpreter(function);
  return interpret(interpreter,
                   makeArguments(function, subject.inputs[position]));
}

bool Checker::checkValues(const Case &subject, ModuleOp output,
                          Finding &finding) {
  Interpreter before(subject.getFunction()), after(getFunction(output));
  RunOptions options = getRunOptions(checks.invalidAccess);
  for (auto [position, input] : llvm::enumerate(subject.inputs)) {
    SmallVector<RuntimeValue> arguments =
        makeArguments(subject.getFunction(), input);
    Outcome expected = before.run(arguments, options);
    // What is undefined after a call does not excuse what comes before it.
    if (!expected.isDefined() && expected.effects.empty())
      continue;
    Outcome actual = after.run(arguments, options);
    Comparison comparison = checkRefinement(expected, actual);
    finding.input = position;
    if (comparison.difference)
      return blame(finding, Fault::Wrong, comparison.difference->message);
    // An output that cannot be run must not pass for one that is right.
    if (position == 0 && expected.isDefined() &&
        comparison.kind == Comparison::Kind::Inconclusive)
      return blame(finding, Fault::Wrong, actual.describe());
  }
  finding.input = 0;
  return true;
}

bool Checker::checkProof(const Case &subject, ModuleOp output,
                         Finding &finding) {
  ProofResult result =
      prove(subject.getFunction(), getFunction(output), checks.proofSeconds);
  finding.tallies[Tally::Proved] |= result.proof == Proof::Proved;
  finding.tallies[Tally::LeftOpen] |= result.proof == Proof::Open;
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
  finding.stage = Stage::Excused;
  CostReport before = computeCost(subject.module.get(), options);
  finding.stage = Stage::Checking;
  if (!before.totals.total.number)
    return true;
  finding.note(Tally::ComparedBytes);
  finding.stage = Stage::BufferizingOutput;
  CostReport after = computeCost(output, options);
  finding.stage = Stage::Checking;
  if (after.failure)
    return blame(finding, Fault::Unbufferizable, after.failure->message);
  const CostQuantity &was = before.totals.total, &now = after.totals.total;
  if (!now.number || now.number > was.number)
    return blame(finding, Fault::Bytes, was.text + " bytes became " + now.text);
  finding.tallies[Tally::SavedBytes] |= now.number < was.number;
  return true;
}

static void numberOps(ModuleOp module) {
  auto file = StringAttr::get(module.getContext(), "op");
  unsigned number = 0;
  module.walk([&](Operation *op) {
    op->setLoc(FileLineColLoc::get(file, ++number, 0));
  });
}

bool Checker::checkBufferized(Runner &runner, ModuleOp output) {
  if (checks.compiled && !compileBuffers(runner, output))
    return false;
  if (checks.refines && !interpretBuffers(runner, output))
    return false;
  return !checks.leaks || checkDeallocation(runner, output);
}

bool Checker::checkMeaning(const Case &subject, ModuleOp output, Judge &judge,
                           Finding &finding) {
  if (checks.compiled && !judge.checkOutput(output))
    return false;
  bool refines = !checks.refines || checkValues(subject, output, finding);
  return checks.proofSeconds > 0 ? checkProof(subject, output, finding)
                                 : refines;
}

bool Checker::checkLaws(const Case &subject, ModuleOp output,
                        Finding &finding) {
  if (checks.losesNothing)
    if (auto loss = findLoss(subject.getFunction(), getFunction(output)))
      return blame(finding, Fault::Loss, *loss);
  if (checks.fixedPoint &&
      !isSame(output, *transform(output, finding.pipeline)))
    return blame(finding, Fault::Unstable,
                 "a second run changes the output " + firedRules);
  return !checks.bytes || !hasNoPoison(runOnInput(subject, 0)) ||
         checkBytes(subject, output, finding);
}

bool Checker::checkPipelines(const Case &subject, Finding &finding,
                             std::optional<size_t> only) {
  Runner runner(compiler, subject, finding);
  Judge judge(runner);
  if (checks.interpreter && !judge.checkInterpreter())
    return false;

  ModuleOp input = subject.module.get();
  FunctionType type = subject.getFunction().getFunctionType();
  SmallVector<OwningOpRef<ModuleOp>> outputs;
  std::string allRules;
  for (size_t pipeline : llvm::seq(pipelines.size())) {
    if (only && pipeline != *only)
      continue;
    finding.pipeline = pipeline;
    ModuleOp output = *outputs.emplace_back(transform(input, pipeline));
    finding.rules.set(allRules += firedRules);
    func::FuncOp function = getFunction(output);
    bool isOnTensors = !function || !isBufferized(input, output);
    if (firstError.empty() && isOnTensors &&
        !(function && function.getFunctionType() == type))
      firstError = "the function or its signature is gone";
    if (!firstError.empty() && checks.verifies)
      return blame(finding, Fault::Invalid, firstError);
    if (!firstError.empty())
      outputs.pop_back();
    if (!firstError.empty() || isSame(input, output))
      continue;
    finding.note(Tally::Changed);

    bool isNew = llvm::none_of(llvm::drop_end(outputs), [&](auto &earlier) {
      return isSame(*earlier, output);
    });
    if (isNew && !(isOnTensors ? checkMeaning(subject, output, judge, finding)
                               : checkBufferized(runner, output)))
      return false;
    if (isOnTensors && !checkLaws(subject, output, finding))
      return false;
  }
  return true;
}

bool Checker::check(const Case &subject, Finding &finding,
                    std::optional<size_t> only) {
  finding = {};
  numberOps(subject.module.get());
  firstError.clear();
  if (failed(verify(subject.module.get())))
    return blame(finding, Fault::Generator, firstError);
  for (size_t input = 0; input < std::max<size_t>(subject.numValid, 1);
       ++input) {
    Outcome outcome = runOnInput(subject, input);
    if (input == 0 && hasSpecifiedBehavior(outcome))
      finding.note(Tally::Defined);
    if (hasNoPoison(outcome))
      continue;
    finding.input = input;
    return blame(finding, Fault::Generator,
                 "not defined on a valid input: " + outcome.describe());
  }
  return checkPipelines(subject, finding, only);
}
