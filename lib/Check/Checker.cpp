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
  // No call can end the run between reaching an op and its first trips.
  bool needsCalls = visit.passesCalls();
  if (needsCalls) {
    Condition isFirst = goal;
    for (const Atom *choice : visit.getChoices())
      isFirst &= Condition::atMost(choice->value, 0);
    if (std::optional<Model> first = findWitness(given, choices, isFirst)) {
      model = std::move(first);
      needsCalls = false;
    }
  }
  Witness witness(std::move(*model), visit, indices);
  witness.needsCallsToReturn = needsCalls;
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
  if (verdict == Verdict::Unproved && options.strict)
    undecided.insert(op);
  return verdict;
}

Diagnostic &Checker::emitError(Witness &witness, Operation *op,
                               const Twine &problem, const Twine &details) {
  if (witness.needsCallsToReturn) {
    suspects.insert(op);
    undecided.insert(op);
    return emitWarning(witness, op,
                       problem + " if the calls in its loop return", details);
  }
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

Verdict Checker::conclude(Operation *op) {
  auto finding = findings.find(op);
  if (finding == findings.end())
    return Verdict::Safe;
  if (finding->second.verdict == Verdict::Wrong)
    return suspects.contains(op) ? Verdict::Unproved : Verdict::Wrong;
  diagnostics.emplace_back(op->getLoc(), DiagnosticSeverity::Warning)
      << "'" << op->getName()
      << "' is not proved safe: " << finding->second.doubt;
  return Verdict::Unproved;
}
