//===- Tool.cpp - What every Kerf tool does at start-up -------------------===//

#include "Tool/Tool.h"

#include "kerf/Registration.h"
#include "kerf/Version.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <cxxabi.h>
#include <map>
#include <typeinfo>
#include <unistd.h>

#ifdef KERF_ENABLE_VALIDATOR
#include "kerf/Validate/ValidateOp.h"
#endif

using namespace mlir;
using namespace mlir::kerf;
namespace cl = llvm::cl;

// Signal handlers take no argument of ours.
static StringRef toolName = "kerf";
static int toolErrorStatus = 1;
static pid_t toolProcess = 0;
static std::terminate_handler reportException = nullptr;

/// Removes unfinished output and says why. Safe in a signal handler.
static void abandonOutput(StringRef reason) {
  // A child process has no output of its own.
  if (getpid() == toolProcess)
    llvm::sys::RunInterruptHandlers();
  for (StringRef part : {toolName, StringRef(": error: "), reason})
    if (::write(STDERR_FILENO, part.data(), part.size()) < 0)
      return;
}

static void handleInterrupt(int signalNumber) {
  abandonOutput("interrupted\n");
  // Dying of the signal tells a calling shell or build tool to stop too.
  std::signal(signalNumber, SIG_DFL);
  std::raise(signalNumber);
}

static void handleOutOfMemory(void *, const char *, bool) {
  abandonOutput("out of memory\n");
  std::_Exit(toolErrorStatus);
}

static void handleOutOfThreads() {
  abandonOutput("out of threads, or of memory for their stacks\n");
  std::_Exit(toolErrorStatus);
}

static void handleFatalError(void *, const char *reason, bool) {
  if (StringRef(reason).starts_with("pthread_create failed"))
    handleOutOfThreads();
  llvm::errs() << "LLVM ERROR: " << reason << "\n";
}

/// `std::thread`, which Z3 uses for its timer, reports its failure by throwing.
static void handleException() {
  const std::type_info *type = abi::__cxa_current_exception_type();
  // By its mangled name, since `typeid` needs RTTI.
  if (type && StringRef(type->name()).contains("12system_error"))
    handleOutOfThreads();
  reportException();
}

InitTool::InitTool(int &argc, char **&argv, int errorStatus) {
  bool underNohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  initLLVM.emplace(argc, argv);
  arguments = ArrayRef(argv, argc);
  toolName = llvm::sys::path::filename(argv[0]);
  toolErrorStatus = errorStatus;
  toolProcess = getpid();

  std::signal(SIGINT, handleInterrupt);
  std::signal(SIGTERM, handleInterrupt);
  std::signal(SIGHUP, underNohup ? SIG_IGN : handleInterrupt);
  // LLVM would report these limits of `ulimit` as crashes. With the first
  // ignored, the write fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGXCPU, [](int) {
    abandonOutput("out of CPU time\n");
    std::_Exit(toolErrorStatus);
  });
  llvm::install_bad_alloc_error_handler(handleOutOfMemory);
  llvm::install_fatal_error_handler(handleFatalError);
  reportException = std::set_terminate(handleException);

  llvm::setBugReportMsg(
      "Kerf " KERF_VERSION_STRING " crashed. Please report this to Kerf's "
      "maintainers, with the input and the backtrace below.\n");
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << toolName
       << ": Kerf " KERF_VERSION_STRING ", MLIR " LLVM_VERSION_STRING "\n";
  });
}

/// The column at which descriptions start in the list of passes.
constexpr size_t kPassHelpWidth = 34;

static void printOwnOptions(const std::map<StringRef, cl::Option *> &options) {
  SmallVector<cl::Option *> own;
  size_t width = 0;
  for (cl::Option *option : llvm::make_second_range(options)) {
    if (option->getOptionHiddenFlag() != cl::NotHidden ||
        !llvm::is_contained(option->Categories, &getToolCategory()) ||
        llvm::is_contained(own, option))
      continue;
    own.push_back(option);
    width = std::max(width, option->getOptionWidth());
  }
  llvm::outs() << "\nKerf options:\n\n";
  for (cl::Option *option : own)
    option->printOptionInfo(width);
}

static void printOwnPasses(const std::map<StringRef, cl::Option *> &options) {
  llvm::outs() << "\nKerf passes:\n\n";
  for (StringRef name : llvm::make_first_range(options))
    if (const PassInfo *pass = PassInfo::lookup(name);
        pass && name.starts_with("kerf-"))
      pass->printHelpStr(
          /*indent=*/2, std::max(kPassHelpWidth, pass->getOptionWidth() + 4));
}

bool InitTool::printOwnHelpIfAsked(StringRef overview, bool listPasses) const {
  if (llvm::none_of(arguments, [](StringRef argument) {
        return argument == "--help" || argument == "-help" || argument == "-h";
      }))
    return false;

  std::map<StringRef, cl::Option *> options;
  for (const auto &[name, option] : cl::getRegisteredOptions())
    options.emplace(name, option);
  llvm::outs() << overview.rtrim() << "\n\nUSAGE: " << toolName << " [options]";
  for (cl::Option *positional : cl::SubCommand::getTopLevel().PositionalOpts)
    llvm::outs() << " " << positional->HelpStr;
  llvm::outs() << "\n";
  if (listPasses)
    printOwnPasses(options);
  printOwnOptions(options);
  return true;
}

void InitTool::parseCommandLine(StringRef overview) const {
  if (printOwnHelpIfAsked(overview, /*listPasses=*/false)) {
    llvm::outs()
        << "\n--help-hidden also lists the options of LLVM and MLIR.\n";
    std::exit(EXIT_SUCCESS);
  }
  if (!cl::ParseCommandLineOptions(static_cast<int>(arguments.size()),
                                   arguments.data(), overview, &llvm::errs()))
    std::exit(toolErrorStatus);
}

cl::OptionCategory &kerf::getToolCategory() {
  static cl::OptionCategory category("Kerf options");
  return category;
}

void kerf::registerAllToolDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  kerf::registerExtensions(registry);
#ifdef KERF_ENABLE_VALIDATOR
  registerValidateExtension(registry);
#endif
}

void kerf::registerAllToolPasses() {
  registerAllPasses();
  kerf::registerPasses();
}

LogicalResult kerf::reportToolError(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), toolName) << message << "\n";
  return failure();
}
