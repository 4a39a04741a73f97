//===- kerf-mutate.cpp - Look for false proofs ----------------------------===//
//
// Makes mistakes in rewrites that were proved. The solver alone judges each
// mutant, and the interpreter looks for a difference in those that it accepts.
// So does compiled code, which shares none of their assumptions.
//
//===----------------------------------------------------------------------===//

#include "CompiledJudge.h"
#include "Mutations.h"
#include "Tool/ModuleLoader.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "kerf/Validate/Validator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::kerf;
namespace cl = llvm::cl;

namespace {
constexpr unsigned maxTriesPerMutant = 20;
constexpr int64_t maxSteps = 200'000;

struct Flags {
  cl::cat category{getToolCategory()};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, category,
                              cl::desc("<files, split at '// -----'>")};
  cl::opt<std::string> passes{"passes", cl::init("kerf-simplify"), category,
                              cl::desc("The rewrite whose output is mutated")};
  cl::opt<unsigned> mutants{"mutants", cl::init(4), category,
                            cl::desc("The mutants of each function")};
  cl::opt<unsigned> inputs{
      "inputs", cl::init(200), category,
      cl::desc("The random inputs for an accepted mutant")};
  cl::opt<uint64_t> seed{"seed", category,
                         cl::desc("The seed of the mutations")};
  cl::opt<bool> guards{"guards", category,
                       cl::desc("Drop or weaken guards, and no slices")};
  cl::opt<bool> compiled{
      "compiled", category,
      cl::desc("Also compare each accepted mutant as compiled code")};
  cl::opt<bool> poison{
      "poison", category,
      cl::desc(
          "Take an invalid access for poison, which compiled code refutes")};
};

class Experiment {
public:
  Experiment(const Flags &flags, raw_ostream &os)
      : flags(flags), os(os), random(flags.seed) {
    options.solverOnly = true;
    options.resourceLimit = 2'000'000;
    limits.maxSteps = maxSteps;
    if (flags.poison)
      options.invalidAccess = limits.invalidAccess = InvalidAccess::Poison;
  }

  void run(func::FuncOp original, func::FuncOp rewritten);
  void printSummary() const;

  unsigned falseProofs = 0;
  /// For the context of the functions, if they are to be compiled.
  execute::Compiler *compiler = nullptr;

private:
  bool isRunnable(func::FuncOp function) const;
  void judge(func::FuncOp before, func::FuncOp after);
  std::string findContradiction(func::FuncOp before, func::FuncOp after,
                                Verdict verdict);

  const Flags &flags;
  raw_ostream &os;
  std::mt19937_64 random;
  Validator validator;
  ValidationOptions options;
  RunOptions limits;
  std::map<Verdict, unsigned> verdicts;
  unsigned rewrites = 0, mutants = 0, compared = 0, executed = 0;
};
} // namespace

bool Experiment::isRunnable(func::FuncOp function) const {
  auto arguments = llvm::expectedToOptional(
      InputGenerator(function).generate(0, {.maxElements = maxSteps}));
  return arguments &&
         Interpreter(function).run(*arguments, limits).isConclusive();
}

/// What the interpreter sees that `verdict` rules out, if anything.
std::string Experiment::findContradiction(func::FuncOp before,
                                          func::FuncOp after, Verdict verdict) {
  Interpreter first(before), second(after);
  InputGenerator generator(before);
  bool refines = false;
  std::vector<mutate::DefinedRun> runs;
  for (unsigned seed = 0; seed < flags.inputs; ++seed) {
    auto arguments = llvm::expectedToOptional(generator.generate(
        seed, {.maxSize = 2 + seed % 10, .maxElements = maxSteps}));
    if (!arguments)
      continue;
    Outcome outcome = first.run(*arguments, limits);
    Comparison comparison =
        checkRefinement(outcome, second.run(*arguments, limits));
    if (comparison.difference)
      return comparison.difference->message;
    refines |= comparison.kind == Comparison::Kind::Refines;
    if (compiler && outcome.isDefined())
      runs.push_back({std::move(*arguments), std::move(outcome)});
  }
  compared += refines;
  if (!runs.empty()) {
    std::optional<std::string> difference =
        mutate::compareCompiled(*compiler, before, after, runs);
    executed += difference.has_value();
    if (difference && !difference->empty())
      return "compiled, " + *difference;
  }
  return refines && verdict == Verdict::Vacuous
             ? "the original has a specified result"
             : "";
}

void Experiment::judge(func::FuncOp before, func::FuncOp after) {
  Verdict verdict = validator.validate(before, after, options).verdict;
  ++verdicts[verdict];
  if (verdict > Verdict::Vacuous)
    return;
  std::string contradiction = findContradiction(before, after, verdict);
  if (contradiction.empty())
    return;
  ++falseProofs;
  os << "// " << toString(verdict) << ", but " << contradiction << "\n"
     << before << "\n// became\n"
     << after << "\n";
}

void Experiment::run(func::FuncOp original, func::FuncOp rewritten) {
  if (!isRunnable(original) ||
      validator.validate(original, rewritten, options).verdict !=
          Verdict::Proved)
    return;
  ++rewrites;
  ScopedDiagnosticHandler silence(original.getContext(), [](Diagnostic &) {});
  unsigned made = 0;
  for (unsigned tries = 0;
       made < flags.mutants && tries < maxTriesPerMutant * flags.mutants;
       ++tries) {
    // The mutant sits beside its source, so that its calls resolve.
    func::FuncOp mutant =
        cast<func::FuncOp>(OpBuilder(rewritten).clone(*rewritten));
    mutant.setName((rewritten.getName() + ".mutant").str());
    auto change = flags.guards ? mutate::mutateGuard : mutate::mutate;
    if (change(mutant, random) && succeeded(verify(mutant))) {
      ++made;
      judge(original, mutant);
      // This direction tries the validator on originals that are often invalid.
      judge(mutant, rewritten);
    }
    mutant.erase();
  }
  mutants += made;
}

void Experiment::printSummary() const {
  os << mutants << " mutants of " << rewrites
     << " proved rewrites, each judged both ways\n";
  for (auto [verdict, count] : verdicts)
    os << toString(verdict) << ": " << count << "\n";
  os << "accepted, and compared on a defined input: " << compared << "\n";
  if (flags.compiled)
    os << "accepted, and compared as compiled code: " << executed << "\n";
  os << "false proofs: " << falseProofs << "\n";
}

static LogicalResult runOnFile(Experiment &experiment, const Flags &flags,
                               StringRef path) {
  ModuleLoader loader(/*allowUnregisteredDialects=*/true);
  loader.getContext().loadDialect<arith::ArithDialect>();
  loader.getContext().disableMultithreading();
  std::optional<execute::Compiler> compiler;
  experiment.compiler =
      flags.compiled ? &compiler.emplace(loader.getContext()) : nullptr;
  PassManager manager(&loader.getContext());
  if (failed(parsePassPipeline(flags.passes, manager)))
    return failure();
  for (OwningOpRef<ModuleOp> &input :
       loader.loadParts(path, /*splitInputFile=*/true)) {
    if (!input)
      return failure();
    OwningOpRef<ModuleOp> output = input->clone();
    if (failed(manager.run(*output)))
      return failure();
    // A transform script cannot be compiled.
    for (ModuleOp module : {*input, *output})
      for (ModuleOp inner :
           llvm::make_early_inc_range(module.getOps<ModuleOp>()))
        if (inner->hasAttr("transform.with_named_sequence"))
          inner.erase();
    for (func::FuncOp original : input->getOps<func::FuncOp>())
      if (auto rewritten =
              output->lookupSymbol<func::FuncOp>(original.getName());
          rewritten && !original.isExternal())
        experiment.run(original, rewritten);
  }
  return success();
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv, /*errorStatus=*/2);
  registerAllToolPasses();
  Flags flags;
  tool.parseCommandLine("kerf-mutate: looks for false proofs by the validator");
  bool hadError = false, hasFalseProof = false;
  hadError |= failed(writeOutput("-", [&](raw_ostream &os) {
    Experiment experiment(flags, os);
    for (const std::string &path : flags.paths)
      hadError |= failed(runOnFile(experiment, flags, path));
    experiment.printSummary();
    hasFalseProof = experiment.falseProofs != 0;
    return success();
  }));
  if (hasFalseProof)
    return 1;
  return hadError ? 2 : 0;
}
