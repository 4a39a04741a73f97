//===- Programs.cpp - Generated programs, bufferized by upstream ----------===//

#include "Programs.h"

#include "Tool/Tool.h"
#include "kerf/Generate/Generate.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::kerf;

static constexpr const char *kPipeline =
    "convert-elementwise-to-linalg,one-shot-bufferize{{"
    "bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion={0}-layout-map}{1}";

/// The layout at the boundary, and the passes that follow.
static constexpr std::pair<const char *, const char *> kVariants[] = {
    {"infer", ""},
    {"identity",
     ",drop-equivalent-buffer-results,func.func(buffer-loop-hoisting)"},
    {"fully-dynamic", ",expand-strided-metadata"},
    {"infer", ",buffer-deallocation-pipeline"},
    {"identity", ",func.func(promote-buffers-to-stack,"
                 "ownership-based-buffer-deallocation)"},
};

std::unique_ptr<MLIRContext> kerf::createContext() {
  [[maybe_unused]] static const bool once = (registerAllToolPasses(), true);
  DialectRegistry registry;
  registerAllToolDialects(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  return context;
}

static SmallVector<RuntimeValue> getArguments(func::FuncOp function,
                                              const InputSketch &input) {
  SmallVector<RuntimeValue> arguments;
  int64_t next = 100;
  for (auto [type, numbers] : llvm::zip(function.getArgumentTypes(), input)) {
    auto vector = dyn_cast<VectorType>(type);
    if (type.isIntOrIndex() && !numbers.empty())
      arguments.push_back(getCountingValue(type, {}, numbers.front()));
    else
      arguments.push_back(
          getCountingValue(type, vector ? vector.getShape() : numbers, next));
    next += arguments.back().getNumElements();
  }
  return arguments;
}

/// Tries the passes in a child process.
static bool crashes(PassManager &manager, ModuleOp module) {
  pid_t child = fork();
  if (child == 0) {
    llvm::sys::Process::PreventCoreFiles();
    close(STDERR_FILENO);
    (void)manager.run(module);
    _exit(0);
  }
  int status = 0;
  return waitpid(child, &status, 0) != child || status != 0;
}

Tally kerf::forEachProgram(
    MLIRContext &context, uint64_t count,
    function_ref<void(BufferizedProgram &, Tally &)> visit) {
  uint64_t first = 0;
  if (auto seeds = llvm::sys::Process::GetEnv("KERF_SEEDS")) {
    auto [from, many] = StringRef(*seeds).split(',');
    if (from.getAsInteger(10, first) || many.getAsInteger(10, count))
      llvm::reportFatalUsageError("KERF_SEEDS is not FIRST,COUNT");
  }
  llvm::EnablePrettyStackTrace();
  Tally tally;
  for (uint64_t seed : llvm::seq(first, first + count)) {
    llvm::PrettyStackTraceFormat entry("seed %s", std::to_string(seed).c_str());
    GeneratedProgram made =
        generateProgram(context, seed, {GeneratorProfile::Bufferizable});
    BufferizedProgram program{
        seed, made.module->clone(), std::move(made.module), {}};
    func::FuncOp function = program.getFunction();
    program.inputs.push_back(getArguments(function, made.witness));
    for (const InputSketch &input :
         llvm::concat<InputSketch>(made.neighbours, made.guardedOff))
      program.inputs.push_back(getArguments(function, input));

    auto [layout, passes] = kVariants[seed % std::size(kVariants)];
    PassManager manager(&context);
    if (failed(parsePassPipeline(llvm::formatv(kPipeline, layout, passes).str(),
                                 manager)))
      llvm::reportFatalInternalError("upstream's passes are not registered");
    if (crashes(manager, *program.module) ||
        failed(manager.run(*program.module)))
      ++tally["programs that pipeline " +
              std::to_string(seed % std::size(kVariants)) + " refuses"];
    else
      visit(program, tally);
  }
  for (const auto &[what, number] : tally)
    llvm::outs() << number << ' ' << what << '\n';
  llvm::outs().flush();
  return tally;
}

RunOptions kerf::getRunOptions() {
  RunOptions options;
  options.maxElements = 1 << 20;
  options.maxSteps = 5'000'000;
  return options;
}

Outcome kerf::interpret(func::FuncOp function,
                        ArrayRef<RuntimeValue> arguments) {
  return Interpreter(function).run(arguments, getRunOptions());
}
