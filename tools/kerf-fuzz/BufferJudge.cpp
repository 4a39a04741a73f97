//===- BufferJudge.cpp - Hold buffers to their tensors --------------------===//

#include "BufferJudge.h"
#include "Interpreter/FunctionPair.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using namespace mlir::kerf::fuzz;

/// A bufferizer may drop a cast at the end, and so return a more static type.
static bool isBufferizedType(Type before, Type after) {
  auto tensor = dyn_cast<TensorType>(before);
  auto buffer = dyn_cast<BaseMemRefType>(after);
  if (!tensor || !buffer)
    return before == after;
  return tensor.getElementType() == buffer.getElementType() &&
         succeeded(verifyCompatibleShape(tensor, buffer));
}

template <typename T>
static bool hasValueOfType(ModuleOp module) {
  auto has = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<T>);
  };
  return module
      .walk([&](Operation *op) {
        return has(op->getOperandTypes()) || has(op->getResultTypes())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool fuzz::isBufferized(ModuleOp input, ModuleOp output) {
  FunctionType before = getFunction(input).getFunctionType();
  FunctionType after = getFunction(output).getFunctionType();
  if (before == after)
    return hasValueOfType<BaseMemRefType>(output) &&
           !hasValueOfType<BaseMemRefType>(input);
  return llvm::equal(before.getInputs(), after.getInputs(), isBufferizedType) &&
         llvm::equal(before.getResults(), after.getResults(), isBufferizedType);
}

/// Such a result means nothing, and a signature may demand a copy of it.
static bool returnsInvalidView(const Outcome &outcome) {
  return llvm::any_of(outcome.results, [](const RuntimeValue &result) {
    return result.isPoison() && isa<TensorType>(result.getType());
  });
}

bool fuzz::interpretBuffers(Runner &runner, ModuleOp output) {
  Finding &finding = runner.finding;
  auto pair = interpreter::FunctionPair::match(runner.subject.getFunction(),
                                               getFunction(output));
  if (!pair)
    return blame(finding, Fault::Invalid, llvm::toString(pair.takeError()));
  RunOptions options = getRunOptions();
  // Compiled code gets dense arguments, so these get gaps where types allow.
  options.layoutSeed = 1;
  for (size_t input = 0; input < runner.subject.inputs.size(); ++input) {
    auto [before, after, comparison] =
        pair->compare(runner.getArguments(input), options);
    if (stopAtExit(before)) {
      stopAtExit(after);
      comparison = checkRefinement(before, after);
    }
    if (!before.isDefined() ||
        (after.kind == Outcome::Kind::UndefinedBehavior &&
         returnsInvalidView(before) && runner.blameInvalidView(input)))
      continue;
    finding.input = input;
    if (comparison.difference)
      return blame(finding, Fault::Wrong, comparison.difference->message);
    // An output that cannot be run must not pass for one that is right.
    if (input == 0 && !after.isConclusive())
      return blame(finding, Fault::Wrong, after.describe());
  }
  finding.input = 0;
  return true;
}

static bool checkRuns(Runner &runner, ModuleOp output, bool mayLeak) {
  Finding &finding = runner.finding;
  // The pipeline may have left the boundaries of functions on tensors.
  Bufferizer rest = hasValueOfType<TensorType>(output)
                        ? Bufferizer::CopyBeforeWrite
                        : Bufferizer::None;
  llvm::Expected<Code> code = runner.compileOutput(output, rest);
  if (!code) {
    std::string error = llvm::toString(code.takeError());
    return !runner.getOriginal() || blame(finding, Fault::Uncompilable, error);
  }
  for (size_t input = 0; input < runner.subject.inputs.size(); ++input) {
    const std::optional<Behavior> &expected = runner.predict(input);
    if (!expected)
      continue;
    Behavior actual = runner.runOutput(*code, input);
    if (auto difference = findDifference(*expected, actual)) {
      runner.blameOutput(input, actual, *difference);
      if (!refines(runner.runAgain(output, input, rest), *expected))
        return false;
      finding.note(Tally::Mislowered);
      acquit(finding);
    }
    if (!mayLeak && actual.leakedBuffers != 0) {
      finding.input = input;
      return blame(finding, Fault::Leak,
                   Twine(actual.leakedBuffers) + " buffers are not released");
    }
  }
  return true;
}

bool fuzz::compileBuffers(Runner &runner, ModuleOp output) {
  return checkRuns(runner, output, /*mayLeak=*/true);
}

static bool checkAfter(StringRef deallocation, Runner &runner,
                       ModuleOp output) {
  OwningOpRef<ModuleOp> copy = output.clone();
  PassManager passes(output.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  if (failed(parsePassPipeline(deallocation, passes)))
    llvm::reportFatalInternalError("upstream's passes are not registered");
  {
    llvm::SaveAndRestore restore(runner.finding.stage, Stage::Deallocating);
    std::string error;
    ScopedDiagnosticHandler handler(
        output.getContext(), [&](Diagnostic &diagnostic) {
          if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
              error.empty())
            error = diagnostic.str();
        });
    if (failed(passes.run(*copy)))
      return blame(runner.finding, Fault::Deallocation, error);
  }
  return checkRuns(runner, *copy, /*mayLeak=*/false);
}

bool fuzz::checkDeallocation(Runner &runner, ModuleOp output) {
  if (hasValueOfType<TensorType>(output))
    return blame(runner.finding, Fault::Deallocation, "tensors are left");
  if (checkAfter("buffer-deallocation-pipeline", runner, output))
    return true;
  Finding &finding = runner.finding;
  // That pipeline also runs the canonicalizer, which has faults of its own.
  if (checkAfter("ownership-based-buffer-deallocation,"
                 "bufferization-lower-deallocations",
                 runner, output)) {
    finding.note(Tally::Miscanonicalized);
    return acquit(finding);
  }
  if (finding.fault != Fault::Leak)
    finding.fault = Fault::Deallocation;
  return false;
}
