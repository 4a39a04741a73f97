//===- ProgramFiles.cpp - Cases that files hold ---------------------------===//

#include "Programs.h"
#include "Tool/Input.h"
#include "Tool/Tool.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

static constexpr int64_t kMaxArgumentElements = 1 << 20;

namespace {
/// Keeps text and parses on demand, since each child is a copy of this process.
class ProgramFiles : public Programs {
public:
  explicit ProgramFiles(MLIRContext &context) : context(context) {}

  LogicalResult addFile(StringRef path);

  uint64_t size() const override { return parts.size(); }
  Case get(uint64_t number) const override;
  std::string getName(uint64_t number) const override;

private:
  struct Part {
    StringRef text;
    /// Empty if the program does not verify.
    std::vector<InputSketch> inputs;
  };

  OwningOpRef<ModuleOp> parse(StringRef text) const;
  LogicalResult addPart(StringRef text);
  LogicalResult reportError(const char *position, const Twine &message) const;

  MLIRContext &context;
  llvm::SourceMgr files;
  std::vector<Part> parts;
};
} // namespace

static bool fits(const ArgumentSketch &numbers, Type type) {
  Type scalar = getElementTypeOrSelf(type);
  if (!scalar.isIntOrIndexOrFloat() || getScalarWidth(scalar) > 64)
    return false;
  if (type.isIntOrIndex())
    return numbers.size() == 1 || (numbers.empty() && !isSketchedByValue(type));
  if (!isa<TensorType>(type)) {
    auto vector = dyn_cast<VectorType>(type);
    return numbers.empty() &&
           (vector ? !vector.isScalable() &&
                         vector.getNumElements() <= kMaxArgumentElements
                   : isa<FloatType>(type));
  }
  int64_t count = 1;
  for (int64_t size : numbers)
    if (size < 0 ||
        llvm::MulOverflow(count, std::max<int64_t>(size, 1), count) ||
        count > kMaxArgumentElements)
      return false;
  auto ranked = dyn_cast<RankedTensorType>(type);
  return !ranked ||
         succeeded(verifyCompatibleShape(ranked.getShape(), numbers));
}

/// The reverse of `formatInputSketch`.
static llvm::Expected<InputSketch> parseInput(StringRef text, TypeRange types) {
  SmallVector<StringRef> fields;
  if (!text.empty())
    text.split(fields, ',');
  if (fields.size() != types.size())
    return llvm::createStringError(
        llvm::formatv("the function takes {0} arguments, but this gives {1}",
                      types.size(), fields.size()));
  InputSketch input;
  for (auto [field, type] : llvm::zip(fields, types)) {
    ArgumentSketch &numbers = input.emplace_back();
    bool isMalformed = false;
    if (field.trim() != "_")
      for (StringRef number : llvm::split(field.trim(), 'x'))
        isMalformed |= number.getAsInteger(10, numbers.emplace_back());
    if (isMalformed || !fits(numbers, type))
      return llvm::createStringError(llvm::formatv(
          "cannot make an argument of type {0} from '{1}'", type, field));
  }
  return input;
}

LogicalResult ProgramFiles::reportError(const char *position,
                                        const Twine &message) const {
  files.PrintMessage(SMLoc::getFromPointer(position), llvm::SourceMgr::DK_Error,
                     message);
  return failure();
}

OwningOpRef<ModuleOp> ProgramFiles::parse(StringRef text) const {
  // The parser needs a null character at the end.
  return parseSourceString<ModuleOp>(
      text.str(), ParserConfig(&context, /*verifyAfterParse=*/false));
}

/// Where `location`, which counts from the start of `text`, is in the file.
static const char *findPosition(StringRef text, Location location) {
  auto position = location->findInstanceOf<FileLineColLoc>();
  if (!position)
    return text.begin();
  for (unsigned line = 1; line < position.getLine() && text.contains('\n');
       ++line)
    text = text.substr(text.find('\n') + 1);
  return text.substr(std::max(position.getColumn(), 1U) - 1).begin();
}

LogicalResult ProgramFiles::addPart(StringRef text) {
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      (void)reportError(findPosition(text, diagnostic.getLocation()),
                        diagnostic.str());
  });
  OwningOpRef<ModuleOp> module = parse(text);
  if (!module)
    return failure();
  bool verifies = succeeded(verify(*module));
  text = text.ltrim();
  // That is a fault of this one program, which need not stop the others.
  if (!verifies) {
    parts.push_back({text, {}});
    return success();
  }
  func::FuncOp function = getFunction(*module);
  if (!function || function.isExternal())
    return reportError(text.begin(), "expected a function with a body first");

  Part &part = parts.emplace_back(Part{text, {}});
  for (StringRef line : llvm::split(text, '\n')) {
    if (!line.consume_front("// input:") &&
        !line.consume_front("// witness:") &&
        !line.consume_front("// guarded off:"))
      continue;
    if (llvm::Error error = parseInput(line.trim(), function.getArgumentTypes())
                                .moveInto(part.inputs.emplace_back()))
      return reportError(line.begin(), llvm::toString(std::move(error)));
  }
  if (part.inputs.empty())
    return reportError(text.begin(),
                       "expected an input, as in '// input: 4x6,2,_'");
  return success();
}

LogicalResult ProgramFiles::addFile(StringRef path) {
  std::unique_ptr<llvm::MemoryBuffer> buffer =
      readInput(path, context.getDialectRegistry());
  if (!buffer)
    return failure();
  StringRef text = buffer->getBuffer();
  if (isBytecode(*buffer))
    return reportToolError("'" + path + "' is bytecode, which has no inputs");
  files.AddNewSourceBuffer(std::move(buffer), SMLoc());
  for (StringRef part : llvm::split(text, kDefaultSplitMarker))
    if (failed(addPart(part)))
      return failure();
  return success();
}

Case ProgramFiles::get(uint64_t number) const {
  const Part &part = parts[number];
  if (part.inputs.empty())
    return {parse(part.text), {InputSketch()}};
  return {parse(part.text), part.inputs, part.inputs.size()};
}

std::string ProgramFiles::getName(uint64_t number) const {
  return files.getFormattedLocationNoOffset(
      SMLoc::getFromPointer(parts[number].text.begin()), /*IncludePath=*/true);
}

std::unique_ptr<Programs> fuzz::readPrograms(MLIRContext &context,
                                             ArrayRef<std::string> paths) {
  auto programs = std::make_unique<ProgramFiles>(context);
  for (const std::string &path : paths)
    if (failed(programs->addFile(path)))
      return nullptr;
  return programs;
}
