//===- Pipeline.cpp - Split a pass pipeline into single passes ------------===//
//
// MLIR's own parser gives one pass manager, which cannot be run in part, and
// does not nest a function pass that is named at the top.
//
//===----------------------------------------------------------------------===//

#include "Pipeline.h"

#include "Tool/Tool.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

namespace {
class PipelineParser {
public:
  explicit PipelineParser(MLIRContext &context) : context(context) {}

  LogicalResult parseList(StringRef text);

  std::vector<PipelineStep> steps;

private:
  LogicalResult parseElement(StringRef text, bool isWhole = false);
  LogicalResult addPass(StringRef text, StringRef name, StringRef options);

  MLIRContext &context;
  SmallVector<StringRef> anchors;
};
} // namespace

static LogicalResult reportPipelineError(const Twine &message) {
  return reportToolError("--passes: " + StringRef(message.str()).trim());
}

LogicalResult PipelineParser::parseList(StringRef text) {
  if (text.trim().empty() && !anchors.empty())
    return success();
  int parentheses = 0, braces = 0;
  size_t start = 0;
  for (auto [position, c] : llvm::enumerate(text)) {
    // Among a pass's options, only braces count.
    braces += (c == '{') - (c == '}');
    if (braces == 0)
      parentheses += (c == '(') - (c == ')');
    if (c != ',' || parentheses != 0 || braces != 0)
      continue;
    if (failed(parseElement(text.slice(start, position).trim())))
      return failure();
    start = position + 1;
  }
  if (parentheses != 0 || braces != 0)
    return reportPipelineError("unbalanced brackets in '" + text + "'");
  return parseElement(text.drop_front(start).trim(),
                      /*isWhole=*/start == 0 && anchors.empty());
}

LogicalResult PipelineParser::parseElement(StringRef text, bool isWhole) {
  StringRef name = text.take_until([](char c) { return c == '(' || c == '{'; });
  StringRef rest = text.drop_front(name.size());
  name = name.trim();
  if (rest.empty() || (rest.consume_front("{") && rest.consume_back("}")))
    return addPass(text, name, rest);
  if (!rest.consume_front("(") || !rest.consume_back(")"))
    return reportPipelineError("expected a comma in '" + text + "'");
  // Around a whole pipeline, `any` means the top-level op.
  anchors.push_back(isWhole && name == "any" ? ModuleOp::getOperationName()
                                             : name);
  LogicalResult parsed = parseList(rest);
  anchors.pop_back();
  return parsed;
}

LogicalResult PipelineParser::addPass(StringRef text, StringRef name,
                                      StringRef options) {
  const PassRegistryEntry *entry = PassPipelineInfo::lookup(name);
  if (!entry)
    entry = PassInfo::lookup(name);
  if (!entry)
    return reportPipelineError("'" + name + "' is not a pass");

  auto manager = std::make_unique<PassManager>(
      &context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  manager->enableVerifier(false);
  OpPassManager *inner = manager.get();
  for (auto [depth, anchor] : llvm::enumerate(anchors))
    if (depth > 0 || anchor != ModuleOp::getOperationName())
      inner = anchor == "any" ? &inner->nestAny() : &inner->nest(anchor);
  if (failed(entry->addToPipeline(*inner, options, reportPipelineError)))
    return reportPipelineError("cannot add '" + text + "'");

  std::string printed;
  llvm::raw_string_ostream os(printed);
  manager->printAsTextualPipeline(os);
  steps.push_back({text.str(),
                   StringRef(printed).split('(').second.drop_back().str(),
                   std::move(manager)});
  return success();
}

FailureOr<std::vector<PipelineStep>>
mlir::kerf::tv::parsePipeline(StringRef text, MLIRContext &context) {
  PipelineParser parser(context);
  if (failed(parser.parseList(text)))
    return failure();
  return std::move(parser.steps);
}
