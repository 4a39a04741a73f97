//===- Judge.cpp - Hold code on tensors to compiled code ------------------===//

#include "Judge.h"
#include "kerf/Interpreter/Refinement.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using namespace mlir::kerf::fuzz;

/// Without one-shot analysis, which has faults of its own.
std::optional<Behavior> Judge::runOriginalAgain(size_t input) {
  return runner.runAgain(subject.module.get(), input,
                         Bufferizer::CopyBeforeWrite);
}

bool Judge::checkInterpreter() {
  const Code &original = runner.getOriginal();
  for (size_t input = 0; original && input < subject.inputs.size(); ++input) {
    const std::optional<Behavior> &predicted = runner.predict(input);
    if (!predicted)
      continue;
    ++finding.tallies[Tally::InterpreterRuns];
    Behavior actual = runner.run(original, input);
    std::optional<std::string> difference = findDifference(*predicted, actual);
    if (!difference || (strays(actual) && runner.blameInvalidView(input)))
      continue;
    finding.input = input;
    blame(finding, Fault::Interpreter, "compiled, " + *difference);
    if (!refines(runOriginalAgain(input), *predicted))
      return false;
    finding.note(Tally::MiscompiledOriginal);
    acquit(finding);
  }
  return true;
}

/// Compiled code does not show all that is unspecified: `x - x` is 0 whatever
/// memory held, and a `tensor.empty` may hold what another user wrote there.
std::optional<Behavior> Judge::toExpectation(std::optional<Behavior> behavior,
                                             size_t input) {
  if (!behavior || !behavior->isClean())
    return std::nullopt;
  if (const std::optional<Behavior> &predicted = runner.predict(input))
    for (auto [was, known] : llvm::zip(behavior->results, predicted->results))
      for (auto [bits, knownBits] : llvm::zip(was.elements, known.elements))
        if (!knownBits)
          bits.reset();
  return behavior;
}

void Judge::findExpectations() {
  expectations.resize(subject.inputs.size());
  for (auto [input, expected] : llvm::enumerate(expectations)) {
    if (input >= subject.numValid && !runner.predict(input))
      continue;
    Behavior behavior = runner.run(runner.getOriginal(), input);
    expected = toExpectation(behavior, input);
    if (expected || (strays(behavior) && runner.blameInvalidView(input)))
      continue;
    finding.note(Tally::MiscompiledOriginal);
    expected = toExpectation(runOriginalAgain(input), input);
  }
}

bool Judge::isUpstreamsFault(ModuleOp output, size_t input,
                             const Behavior &actual) {
  // Copies also hide some stray accesses, so they alone excuse nothing.
  Comparison comparison =
      checkRefinement(runner.interpret(subject.module.get(), input),
                      runner.interpret(output, input));
  if (comparison.kind != Comparison::Kind::Refines &&
      comparison.kind != Comparison::Kind::NothingSpecified)
    return false;
  // A pipeline that brings in an invalid view answers for its copy.
  if (strays(actual) && runner.makesInvalidView(output, input))
    return runner.makesInvalidView(subject.module.get(), input);
  return refines(runner.runAgain(output, input, Bufferizer::CopyBeforeWrite),
                 *expectations[input]);
}

/// Finds who is to blame if `actual` is not what was expected.
bool Judge::checkRun(ModuleOp output, size_t input, const Behavior &actual) {
  Behavior &expected = *expectations[input];
  std::optional<std::string> difference = findDifference(expected, actual);
  if (!difference)
    return true;
  runner.blameOutput(input, actual, *difference);

  std::optional<Behavior> second =
      toExpectation(runOriginalAgain(input), input);
  if (second && findDifference(*second, expected)) {
    finding.note(Tally::MiscompiledOriginal);
    expected = std::move(*second);
    if (!findDifference(expected, actual))
      return acquit(finding);
  }
  if (refines(runner.runAgain(output, input, Bufferizer::OneShot), expected)) {
    finding.note(Tally::Mislowered);
    return acquit(finding);
  }
  if (!isUpstreamsFault(output, input, actual))
    return false;
  // An original that upstream gets wrong already has nothing to lose.
  if (finding.tallies[Tally::MiscompiledOriginal] != 0)
    return acquit(finding);
  finding.fault = Fault::Miscompiled;
  return false;
}

bool Judge::checkOutput(ModuleOp output) {
  if (!runner.getOriginal())
    return true;
  if (expectations.empty())
    findExpectations();
  llvm::Expected<Code> code = runner.compileOutput(output, Bufferizer::OneShot);
  if (!code)
    return blame(finding, Fault::Uncompilable,
                 llvm::toString(code.takeError()));
  for (size_t input = 0; input < expectations.size(); ++input)
    if (expectations[input] &&
        !checkRun(output, input, runner.runOutput(*code, input)))
      return false;
  return true;
}
