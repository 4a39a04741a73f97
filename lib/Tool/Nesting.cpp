//===- Nesting.cpp - Refuse input that would overflow the stack -----------===//
//
// One scan over the brackets settles nearly every text. Only bytecode, and text
// so near the limit that it matters which braces are regions, is parsed here.
//
//===----------------------------------------------------------------------===//

#include "Tool/Nesting.h"

#include "Tool/ModuleLoader.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::kerf;

constexpr unsigned kMaxNesting = 1000;

/// The braces that IR at the limit may have besides its nested regions: those
/// of the module, the function and the innermost op's attributes.
constexpr unsigned kOtherBraces = 16;

/// Quotes no source line, since a line this deep can be megabytes long.
static LogicalResult reportTooDeep(const Twine &place) {
  llvm::WithColor::error(llvm::errs(), place.str())
      << "nesting is deeper than the limit of " << kMaxNesting << "\n";
  return failure();
}

namespace {
/// Follows the open brackets of a text, outside its strings and comments.
class BracketScanner {
public:
  /// Returns the offset of the first bracket that is surely too deep.
  std::optional<size_t> findTooDeep(StringRef text);

  /// Whether the braces seen are enough for regions beyond the limit.
  bool isNearLimit() const { return mostBraces > kMaxNesting; }

private:
  /// Returns false if the new bracket is too deep.
  bool push(char bracket);
  void pop();

  SmallVector<char, 64> open;
  unsigned braces = 0, mostBraces = 0, otherBrackets = 0;
};
} // namespace

/// Stands for the parenthesis around the regions of an op in generic form,
/// which is no level of its own.
constexpr char kRegionList = 'r';

bool BracketScanner::push(char bracket) {
  if (bracket == '{') {
    if (!open.empty() && open.back() == '(') {
      open.back() = kRegionList;
      --otherBrackets;
    }
    mostBraces = std::max(mostBraces, ++braces);
  } else {
    ++otherBrackets;
  }
  open.push_back(bracket);
  return braces <= kMaxNesting + kOtherBraces && otherBrackets <= kMaxNesting;
}

void BracketScanner::pop() {
  if (open.empty())
    return;
  char bracket = open.pop_back_val();
  if (bracket == '{')
    --braces;
  else if (bracket != kRegionList)
    --otherBrackets;
}

/// Returns the offset of the quote or line end that closes the string opened at
/// `start`. Weights are strings, so this searches rather than steps.
static size_t findStringEnd(StringRef text, size_t start) {
  for (size_t from = start + 1;;) {
    StringRef piece = text.slice(from, text.find('"', from));
    if (size_t lineEnd = piece.find('\n'); lineEnd != StringRef::npos)
      return from + lineEnd;
    size_t backslashes = piece.size() - piece.rtrim('\\').size();
    if (backslashes % 2 == 0 || from + piece.size() == text.size())
      return from + piece.size();
    from += piece.size() + 1;
  }
}

std::optional<size_t> BracketScanner::findTooDeep(StringRef text) {
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '"':
      at = findStringEnd(text, at);
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at += text.substr(at)
                  .take_until([](char c) { return c == '\n' || c == '\r'; })
                  .size();
      break;
    case '<':
      if (text.substr(at).starts_with("<="))
        break;
      [[fallthrough]];
    case '(':
    case '[':
    case '{':
      if (!push(text[at]))
        return at;
      break;
    case '>':
      if (!open.empty() && open.back() == '<' && text[at - 1] != '-')
        pop();
      break;
    case ')':
    case ']':
    case '}':
      while (!open.empty() && open.back() == '<')
        pop();
      pop();
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

/// Returns an op whose regions are too deep, if any. Does not recurse.
static Operation *findTooDeepOp(ModuleOp module) {
  // The bodies of the module and of the ops in it do not count.
  SmallVector<std::pair<Operation *, int>> worklist = {{module, -1}};
  while (!worklist.empty()) {
    auto [op, depth] = worklist.pop_back_val();
    if (depth > static_cast<int>(kMaxNesting))
      return op;
    for (Region &region : op->getRegions())
      for (Operation &nested : region.getOps())
        if (nested.getNumRegions() != 0)
          worklist.emplace_back(&nested, depth + 1);
  }
  return nullptr;
}

static LogicalResult checkParsedRegions(llvm::MemoryBufferRef input,
                                        const DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler ignore(&context, [](Diagnostic &) {});
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  for (OwningOpRef<ModuleOp> &module :
       parseModules(input, config, kDefaultSplitMarker)) {
    Operation *op = module ? findTooDeepOp(*module) : nullptr;
    if (!op)
      continue;
    // Destroying the module would recurse too.
    llvm::BuryPointer(module.release().getOperation());
    auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
    if (!place)
      return reportTooDeep(input.getBufferIdentifier());
    return reportTooDeep(llvm::formatv("{0}:{1}:{2}",
                                       place.getFilename().getValue(),
                                       place.getLine(), place.getColumn()));
  }
  return success();
}

LogicalResult kerf::checkNesting(llvm::MemoryBufferRef input,
                                 const DialectRegistry &registry) {
  if (isBytecode(input))
    return checkParsedRegions(input, registry);

  BracketScanner scanner;
  if (std::optional<size_t> offset = scanner.findTooDeep(input.getBuffer())) {
    StringRef before = input.getBuffer().take_front(*offset);
    size_t lineStart = before.rfind('\n') + 1;
    return reportTooDeep(
        llvm::formatv("{0}:{1}:{2}", input.getBufferIdentifier(),
                      before.count('\n') + 1, *offset - lineStart + 1));
  }
  return scanner.isNearLimit() ? checkParsedRegions(input, registry)
                               : success();
}
