//===- kerf-run.cpp - Run a function on given or random inputs ------------===//

#include "Interpreter/Expansion.h"
#include "Interpreter/OnDemand.h"
#include "Interpreter/Origins.h"
#include "Tool/ModuleLoader.h"
#include "Tool/Output.h"
#include "Tool/Plugins.h"
#include "Tool/Tool.h"
#include "kerf/Interpreter/Interpreter.h"
#include "kerf/Interpreter/Literal.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::kerf;
namespace cl = llvm::cl;

namespace {

enum ExitStatus { Returned = 0, WentWrong = 1, BadInput = 2, GaveUp = 3 };

struct Options {
  cl::cat category{getToolCategory()};
  cl::opt<std::string> path{cl::Positional, cl::desc("<input file>"),
                            cl::init("-"), category};
  cl::opt<std::string> function{
      "function", cl::value_desc("name"), category,
      cl::desc("The function to run (default: the only one, or main)")};
  cl::list<std::string> arguments{
      "arg", cl::value_desc("literal"), category,
      cl::desc("The next argument: a literal such as 3 or [[1, 2], [3, 4]], "
               "@FILE for one in a file, _ for a random one, or 2x3:_ for "
               "random elements")};
  cl::opt<std::string> element{
      "element", cl::value_desc("i,j,..."), category,
      cl::desc("Compute only this element of a result, and what it needs")};
  cl::opt<unsigned> result{"result", cl::init(0), category,
                           cl::desc("The result that --element is in")};
  cl::opt<bool> skipTrips{
      "skip-trips", category,
      cl::desc("With --element, leave out the inner tile loops that it does "
               "not need, and their checks")};
  cl::opt<uint64_t> seed{"seed", cl::init(0), category,
                         cl::desc("The seed of random arguments")};
  cl::opt<uint64_t> maxSize{
      "max-size", cl::init(InputOptions().maxSize), category,
      cl::desc("The bound on random sizes and index values")};
  cl::opt<uint64_t> maxElements{"max-elements",
                                cl::init(RunOptions().maxElements), category,
                                cl::desc("The limit on elements held at once")};
  cl::opt<uint64_t> maxSteps{"max-steps", cl::init(RunOptions().maxSteps),
                             cl::desc("The limit on steps"), category};
  cl::opt<unsigned> maxCallDepth{
      "max-call-depth", cl::init(RunOptions().maxCallDepth),
      cl::desc("The limit on nested calls"), category};
  cl::opt<InvalidAccess> invalidAccess{
      "invalid-access", cl::init(InvalidAccess::Undefined), category,
      cl::desc("What an op that touches elements does if it is invalid"),
      cl::values(clEnumValN(InvalidAccess::Undefined, "undefined",
                            "It has undefined behaviour (default)"),
                 clEnumValN(InvalidAccess::Poison, "poison",
                            "Its results are poison"))};
  cl::opt<uint64_t> layoutSeed{
      "layout-seed", cl::init(0), category,
      cl::desc("The seed of the offsets and strides that the types of memref "
               "arguments leave open (default: the most compact)")};
  cl::opt<bool> reportMemory{
      "report-memory", category,
      cl::desc("Print the bytes at the peak, allocated, copied and leaked")};
  cl::opt<bool> checkLeaks{
      "check-leaks", category,
      cl::desc("Make a buffer that is neither freed nor returned an error")};
  cl::opt<bool> allowUnregistered{
      "allow-unregistered-dialect", category,
      cl::desc("Allow ops of unknown dialects in code that does not run")};
  DialectPluginFlag dialectPlugins;
  cl::opt<std::string> output{"o", cl::value_desc("file"), cl::init("-"),
                              cl::desc("Where to write the results"), category};
};

} // namespace

static int64_t toSigned(uint64_t limit) {
  return static_cast<int64_t>(std::min<uint64_t>(limit, INT64_MAX));
}

/// The name of a function, after those of the modules around it: `inner::f`.
static std::string getPath(FunctionOpInterface function, ModuleOp top) {
  std::string path = function.getName().str();
  for (Operation *op = function->getParentOp(); op != top;
       op = op->getParentOp())
    if (auto name =
            op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      path.insert(0, name.str() + "::");
  return path;
}

static FunctionOpInterface findFunction(ModuleOp module, StringRef name) {
  SmallVector<FunctionOpInterface> all, byName, byPath;
  module.walk([&](FunctionOpInterface function) {
    if (function.isExternal())
      return;
    all.push_back(function);
    if (function.getName() == (name.empty() ? "main" : name))
      byName.push_back(function);
    if (getPath(function, module) == name)
      byPath.push_back(function);
  });
  if (name.empty() && all.size() == 1)
    return all.front();
  if (byPath.size() == 1 || byName.size() == 1)
    return byPath.size() == 1 ? byPath.front() : byName.front();

  std::string problem = "the input has no function with a body";
  if (!all.empty()) {
    problem = name.empty() || !byName.empty()
                  ? "choose a function with --function"
                  : "no function with a body is named '" + name.str() + "'";
    auto paths = llvm::map_range(all, [&](FunctionOpInterface function) {
      return getPath(function, module);
    });
    problem += "; the input has " + llvm::join(paths, ", ");
  }
  (void)reportToolError(problem);
  return nullptr;
}

/// Reads numbers that are not negative, with `separator` between them.
static std::optional<SmallVector<int64_t>> readNumbers(StringRef text,
                                                       char separator) {
  SmallVector<int64_t> numbers;
  if (!text.empty())
    for (StringRef part : llvm::split(text, separator))
      if (part.trim().getAsInteger(10, numbers.emplace_back()) ||
          numbers.back() < 0)
        return std::nullopt;
  return numbers;
}

static llvm::Expected<RuntimeValue>
readArgument(StringRef text, BlockArgument argument, const Options &options) {
  Type type = argument.getType();
  int64_t maxElements = toSigned(options.maxElements);
  if (!text.starts_with("@") && text.consume_back(":_")) {
    if (auto shape = readNumbers(text, 'x'))
      if (auto drawn = interpreter::getDrawnTensor(getContentsType(type),
                                                   *shape, options.seed,
                                                   argument.getArgNumber()))
        return *drawn;
    return llvm::createStringError(
        llvm::formatv("cannot draw a {0} of shape '{1}'", type, text));
  }
  if (!text.consume_front("@"))
    return parseLiteral(text, type, maxElements);
  auto file = llvm::MemoryBuffer::getFile(text);
  if (!file)
    return llvm::createFileError(text, file.getError());
  StringRef contents = (*file)->getBuffer();
  contents.consume_front("\xEF\xBB\xBF");
  return parseLiteral(contents, type, maxElements);
}

static bool isRandom(const Options &options, size_t number) {
  return options.arguments.empty() || options.arguments[number] == "_";
}

static llvm::Expected<SmallVector<RuntimeValue>>
getArguments(FunctionOpInterface function, const Options &options) {
  size_t count = function.getArguments().size();
  if (!options.arguments.empty() && options.arguments.size() != count)
    return llvm::createStringError(
        llvm::formatv("'{0}' takes {1} arguments, but --arg gives {2}",
                      function.getName(), count, options.arguments.size()));

  int64_t maxElements = toSigned(options.maxElements);
  SmallVector<RuntimeValue> values(count);
  if (llvm::any_of(llvm::seq(count),
                   [&](size_t number) { return isRandom(options, number); }))
    if (llvm::Error error =
            InputGenerator(function)
                .generate(options.seed,
                          {toSigned(options.maxSize), maxElements})
                .moveInto(values))
      return error;
  for (auto [number, argument] : llvm::enumerate(function.getArguments())) {
    if (isRandom(options, number))
      continue;
    if (llvm::Error error =
            readArgument(options.arguments[number], argument, options)
                .moveInto(values[number]))
      return llvm::createStringError("argument " + Twine(number) + ": " +
                                     toString(std::move(error)));
  }
  return values;
}

/// Prints the value with the type that it has in this run.
static void printValue(raw_ostream &os, const RuntimeValue &value) {
  Type type = value.getType();
  if (auto tensor = dyn_cast<TensorType>(type); tensor && !value.isPoison())
    type = RankedTensorType::get(value.getShape(), tensor.getElementType());
  os << toLiteral(value) << " : " << type;
}

static void printMemoryUse(raw_ostream &os, const MemoryUse &use) {
  int64_t leaked = 0;
  for (const Leak &leak : use.leaks)
    leaked += leak.bytes;
  os << "bytes: " << use.peakBytes << " at the peak, " << use.allocatedBytes
     << " allocated, " << use.copiedBytes << " copied, " << leaked
     << " leaked\n";
}

static void printRun(raw_ostream &os, ArrayRef<RuntimeValue> arguments,
                     const Outcome &outcome, const Options &options) {
  auto printLine = [&](StringRef what, size_t number,
                       const RuntimeValue &value) {
    os << what << ' ' << number << " = ";
    printValue(os, value);
    os << '\n';
  };
  for (auto [number, argument] : llvm::enumerate(arguments))
    if (isRandom(options, number))
      printLine("argument", number, argument);
  for (const Effect &effect : outcome.effects) {
    os << effect.name << (effect.operands.empty() ? "" : " ");
    llvm::interleaveComma(effect.operands, os, [&](const RuntimeValue &value) {
      printValue(os, value);
    });
    os << '\n';
  }
  for (auto [number, result] : llvm::enumerate(outcome.results))
    printLine("result", number, result);
  for (auto [number, left] : llvm::enumerate(outcome.arguments))
    if (left.getType() && toLiteral(left) != toLiteral(arguments[number]))
      printLine("left in argument", number, left);
  for (const GlobalContents &global : outcome.globals) {
    if (!global.isReached)
      continue;
    os << "left in global "
       << FlatSymbolRefAttr::get(global.value.getType().getContext(),
                                 global.name)
       << " = ";
    printValue(os, global.value);
    os << '\n';
  }
  if (options.reportMemory)
    printMemoryUse(os, outcome.memory);
}

static void reportPoison(const Twine &subject, Operation *origin,
                         const Twine &reason) {
  origin = interpreter::getOrigin(origin);
  if (origin)
    emitError(origin->getLoc())
        << subject << " is poison from '" << origin->getName() << "'" << reason;
  else
    (void)reportToolError(subject + " is poison from an argument");
}

/// Reports the first poison in `subject`, and says whether there is any.
static bool reportPoison(const RuntimeValue &result, const Twine &subject) {
  if (result.isPoison()) {
    reportPoison(subject, result.getPoisonOrigin(),
                 ": " + result.getPoisonReason());
    return true;
  }
  for (int64_t index : llvm::seq(result.getNumElements())) {
    if (Element element = result.getElement(index); element.poison) {
      reportPoison("element " + Twine(index) + " of " + subject, element.writer,
                   "");
      return true;
    }
  }
  return false;
}

/// Says what went wrong, if anything did.
static ExitStatus diagnose(const Outcome &outcome, const Options &options) {
  if (Operation *op = outcome.memory.race)
    emitWarning(op->getLoc()) << "'" << op->getName()
                              << "' is in a race, so an element is unspecified";
  if (outcome.kind != Outcome::Kind::Returned) {
    InFlightDiagnostic error = emitError(outcome.op->getLoc());
    error << outcome.describe();
    if (outcome.cause && !isa<FunctionOpInterface>(outcome.cause))
      error.attachNote(outcome.cause->getLoc())
          << "see this '" << outcome.cause->getName() << "'";
    return outcome.isConclusive() ? WentWrong : GaveUp;
  }
  ExitStatus status = Returned;
  for (auto [number, result] : llvm::enumerate(outcome.results))
    if (reportPoison(result, "result " + Twine(number)))
      status = WentWrong;
  for (auto [number, left] : llvm::enumerate(outcome.arguments))
    if (left.getType() && !left.isPoison() &&
        reportPoison(left, "argument " + Twine(number)))
      status = WentWrong;
  if (!options.checkLeaks)
    return status;
  for (const Leak &leak : outcome.memory.leaks) {
    emitError(leak.allocation->getLoc())
        << "'" << leak.allocation->getName() << "' leaks " << leak.bytes
        << " bytes in " << leak.count
        << (leak.count == 1 ? " buffer" : " buffers");
    status = WentWrong;
  }
  return status;
}

static RunOptions getRunOptions(const Options &options) {
  RunOptions run;
  run.maxElements = toSigned(options.maxElements);
  run.maxSteps = toSigned(options.maxSteps);
  run.maxCallDepth = options.maxCallDepth;
  run.invalidAccess = options.invalidAccess;
  run.layoutSeed = options.layoutSeed;
  return run;
}

/// The row-major number of the element that the options name.
static std::optional<int64_t> findElement(const Outcome &outcome,
                                          const Options &options) {
  auto position = readNumbers(options.element, ',');
  if (options.result >= outcome.results.size() || !position)
    return std::nullopt;
  SmallVector<int64_t> shape = outcome.results[options.result].getFullShape();
  if (!llvm::equal(*position, shape, std::less<>()))
    return std::nullopt;
  int64_t number = 0;
  for (auto [index, size] : llvm::zip_equal(*position, shape))
    number = number * size + index;
  return number;
}

static ExitStatus runForElement(FunctionOpInterface function,
                                ArrayRef<RuntimeValue> arguments,
                                const Options &options) {
  interpreter::Expansion expansion(function);
  if (expansion.fault)
    return diagnose(*expansion.fault, options);
  interpreter::RunOnDemand run(expansion.getFunction(), arguments,
                               getRunOptions(options), options.skipTrips);
  const Outcome &outcome = run.getOutcome();
  auto diagnoseStop = [&] {
    Outcome stopped = outcome;
    interpreter::restoreOrigins(stopped);
    return diagnose(stopped, options);
  };
  if (outcome.kind != Outcome::Kind::Returned)
    return diagnoseStop();
  std::string subject = "result " + std::to_string(options.result);
  if (options.result < outcome.results.size() &&
      outcome.results[options.result].isPoison() &&
      reportPoison(outcome.results[options.result], subject))
    return WentWrong;
  std::optional<int64_t> number = findElement(outcome, options);
  if (!number) {
    (void)reportToolError(subject + " has no element [" + options.element +
                          "]");
    return BadInput;
  }
  std::optional<Element> element = run.getElement(options.result, *number);
  if (!element)
    return diagnoseStop();
  if (failed(writeOutput(options.output, [&](raw_ostream &os) {
        os << subject << " at [" << options.element << "] = "
           << toLiteral(*element, outcome.results[options.result].getType())
           << "\n";
        return success();
      })))
    return BadInput;
  return element->poison ? WentWrong : Returned;
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv, BadInput);
  Options options;
  tool.parseCommandLine("kerf-run: runs a function under Kerf's semantics");

  ModuleLoader loader(options.allowUnregistered);
  if (failed(options.dialectPlugins.load(loader.getContext())))
    return BadInput;
  OwningOpRef<ModuleOp> module = loader.load(options.path);
  FunctionOpInterface function =
      module ? findFunction(*module, options.function) : nullptr;
  if (!function)
    return BadInput;
  auto arguments = getArguments(function, options);
  if (!arguments) {
    (void)reportToolError(toString(arguments.takeError()));
    return BadInput;
  }

  if (options.element.getNumOccurrences() != 0)
    return runForElement(function, *arguments, options);
  Outcome outcome =
      Interpreter(function).run(*arguments, getRunOptions(options));
  if (failed(writeOutput(options.output, [&](raw_ostream &os) {
        printRun(os, *arguments, outcome, options);
        return success();
      })))
    return BadInput;
  return diagnose(outcome, options);
}
