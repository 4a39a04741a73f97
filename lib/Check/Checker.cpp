//===- Checker.cpp - Verdicts, and how they are reported ------------------===//

#include "Checker.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

Verdict Checker::judgeVisit(Visit &visit, const Condition &given,
                            ArrayRef<const Atom *> choices,
                            const Condition &goal,
                            function_ref<void(Witness &)> report) {
  std::optional<Model> model = findWitness(given, choices, goal);
  if (!model)
    return Verdict::Unproved;
  Witness witness(std::move(*model), visit, indices);
  report(witness);
  return Verdict::Wrong;
}

Verdict Checker::judge(Operation *op, const Condition &fault,
                       function_ref<void(Witness &)> report,
                       const Condition &premise) {
  if (fault.isFalse())
    return Verdict::Safe;
  const Scope &scope = scopes.get(op);
  Condition given = scope.getReach() & premise;
  // Within a loop, a proof of safety saves the search for an iteration.
  bool isInLoop = llvm::any_of(scope.getPath(),
                               [](const Scope *each) { return each->loop; });
  if ((options.strict || isInLoop) && solve(fault, given) == Truth::No)
    return Verdict::Safe;
  Verdict verdict = searchVisits(scope, indices, [&](Visit &visit) {
    return judgeVisit(visit, given, visit.getChoices(),
                      visit(fault) & visit.getReach(), report);
  });
  if (verdict == Verdict::Unproved && options.strict &&
      solve(given) == Truth::No)
    return Verdict::Safe;
  return verdict;
}

Diagnostic &Checker::emitError(Witness &witness, Operation *op,
                               const Twine &problem, const Twine &details) {
  ++summary.numErrors;
  return diagnostics.emplace_back(
      witness.describe(op, DiagnosticSeverity::Error, problem, details));
}

Diagnostic &Checker::emitWarning(Witness &witness, Operation *op,
                                 const Twine &problem, const Twine &details) {
  return diagnostics.emplace_back(
      witness.describe(op, DiagnosticSeverity::Warning, problem, details));
}

void Checker::record(Operation *op, Verdict verdict, const Twine &doubt) {
  if (verdict == Verdict::Safe || !options.strict)
    return;
  auto [finding, isNew] = findings.try_emplace(op);
  if (isNew || finding->second.verdict < verdict)
    finding->second = {verdict, doubt.str()};
}

void Checker::conclude(Operation *slice) {
  auto finding = findings.find(slice);
  if (finding == findings.end()) {
    ++summary.numSafeSlices;
  } else if (finding->second.verdict == Verdict::Wrong) {
    ++summary.numWrongSlices;
  } else {
    ++summary.numUnprovedSlices;
    diagnostics.emplace_back(slice->getLoc(), DiagnosticSeverity::Warning)
        << "'" << slice->getName()
        << "' is not proved safe: " << finding->second.doubt;
  }
}
