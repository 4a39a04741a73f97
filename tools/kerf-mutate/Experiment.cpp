//===- Experiment.cpp - Judge the validator on mutants --------------------===//

#include "Experiment.h"

#include "CheckerJudge.h"
#include "Validate/Buffers/Lifting.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::mutate;

static constexpr unsigned maxTriesPerMutant = 20;
static constexpr int64_t maxSteps = 200'000;
/// Far from the seeds on which the validator tests.
static constexpr uint64_t firstInputSeed = 1'000'000;

Experiment::Experiment(const ExperimentOptions &options, raw_ostream &os)
    : options(options), os(os), random(options.seed) {
  solverOnly.solverOnly = true;
  solverOnly.resourceLimit = 2'000'000;
  solverOnly.invalidAccess = limits.invalidAccess = options.invalidAccess;
  limits.maxSteps = maxSteps;
}

Experiment::Inputs Experiment::drawInputs(func::FuncOp function,
                                          unsigned count) const {
  InputGenerator generator(function);
  Inputs inputs;
  for (unsigned number = 0; number < count; ++number)
    if (auto arguments = llvm::expectedToOptional(generator.generate(
            firstInputSeed + number, {2 + number % 10, maxSteps})))
      inputs.push_back(std::move(*arguments));
  return inputs;
}

Experiment::Evidence Experiment::interpret(func::FuncOp before,
                                           func::FuncOp after) const {
  Interpreter first(before), second(after);
  std::optional<interpreter::FunctionPair> buffers =
      validate::matchBuffers(before, after);
  Evidence evidence;
  RunOptions run = limits;
  for (auto [number, input] :
       llvm::enumerate(drawInputs(before, options.inputs))) {
    interpreter::PairedRuns runs;
    if (buffers) {
      run.layoutSeed = number % 2 * number;
      runs = buffers->compare(input, run);
    } else {
      runs.before = first.run(input, run);
      runs.comparison = checkRefinement(runs.before, second.run(input, run));
    }
    if (runs.comparison.difference) {
      evidence.difference = runs.comparison.difference->message;
      break;
    }
    evidence.refines |= runs.comparison.kind == Comparison::Kind::Refines;
    if (compiler && runs.before.isDefined())
      evidence.runs.push_back({input, std::move(runs.before)});
  }
  return evidence;
}

std::string Experiment::findContradiction(func::FuncOp before,
                                          func::FuncOp after, Verdict verdict) {
  Evidence evidence = interpret(before, after);
  if (!evidence.difference.empty())
    return evidence.difference;
  compared += evidence.refines;
  if (!evidence.runs.empty()) {
    std::optional<std::string> difference =
        compareCompiled(*compiler, before, after, evidence.runs);
    executed += difference.has_value();
    if (difference && !difference->empty())
      return "compiled, " + *difference;
  }
  return evidence.refines && verdict == Verdict::Vacuous
             ? "the original has a specified result"
             : "";
}

void Experiment::show(const Twine &heading, func::FuncOp before,
                      func::FuncOp after) {
  os << "// " << heading << "\n" << before << "\n// became\n" << after << "\n";
}

Verdict Experiment::judge(func::FuncOp before, func::FuncOp after) {
  Verdict verdict = validator.validate(before, after, solverOnly).verdict;
  ++verdicts[verdict];
  std::string contradiction = verdict <= Verdict::Vacuous
                                  ? findContradiction(before, after, verdict)
                                  : "";
  if (!contradiction.empty()) {
    ++falseProofs;
    show(toString(verdict) + ", but " + contradiction, before, after);
  }
  return verdict;
}

void Experiment::scoreDetection(func::FuncOp original, func::FuncOp mutant,
                                Verdict verdict) {
  if (verdict > Verdict::Vacuous) {
    ValidationOptions asUsual;
    asUsual.invalidAccess = options.invalidAccess;
    verdict = validator.validate(original, mutant, asUsual).verdict;
    std::string difference = verdict == Verdict::Refuted
                                 ? ""
                                 : interpret(original, mutant).difference;
    refuted += verdict == Verdict::Refuted;
    differing += verdict == Verdict::Refuted || !difference.empty();
    if (!difference.empty())
      show("missed: " + toString(verdict) + ", but " + difference, original,
           mutant);
  }
  CheckerScore score =
      scoreChecker(mutant, drawInputs(mutant, options.inputs), limits);
  errors += score.errors;
  falseErrors += score.falseErrors.size();
  for (const std::string &message : score.falseErrors)
    show("a defined run passes the error: " + message, original, mutant);
}

void Experiment::run(func::FuncOp original, func::FuncOp rewritten) {
  Inputs first = drawInputs(original, 1);
  if (first.empty() ||
      !Interpreter(original).run(first[0], limits).isConclusive() ||
      validator.validate(original, rewritten, solverOnly).verdict !=
          Verdict::Proved)
    return;
  ++rewrites;
  ScopedDiagnosticHandler silence(original.getContext(), [](Diagnostic &) {});
  unsigned made = 0;
  for (unsigned tries = 0;
       made < options.mutants && tries < maxTriesPerMutant * options.mutants;
       ++tries) {
    // The mutant sits beside its source, so that its calls resolve.
    OwningOpRef<func::FuncOp> mutant =
        cast<func::FuncOp>(OpBuilder(rewritten).clone(*rewritten));
    mutant->setName((rewritten.getName() + ".mutant").str());
    if (!options.mutate(*mutant, random) || failed(verify(*mutant)))
      continue;
    ++made;
    Verdict verdict = judge(original, *mutant);
    // This direction tries the validator on originals that are often invalid.
    judge(*mutant, rewritten);
    if (options.scoresDetection)
      scoreDetection(original, *mutant, verdict);
  }
  mutants += made;
}

void Experiment::printSummary(bool compiled) const {
  os << mutants << " mutants of " << rewrites
     << " proved rewrites, each judged both ways\n";
  for (auto [verdict, count] : verdicts)
    os << toString(verdict) << ": " << count << "\n";
  os << "accepted, and compared on a defined input: " << compared << "\n";
  if (compiled)
    os << "accepted, and compared as compiled code: " << executed << "\n";
  os << "false proofs: " << falseProofs << "\n";
  if (options.scoresDetection)
    os << "differ from the original: " << differing
       << ", refuted with testing: " << refuted << "\n"
       << "errors of the checker: " << errors << ", false: " << falseErrors
       << "\n";
}
