//===- Scripts.cpp - Run a transform script step by step ------------------===//
//
// Handles do not outlive a run. So each step runs the script again, up to
// there.
//
//===----------------------------------------------------------------------===//

#include "Scripts.h"

#include "Validate/Locations.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

/// The time grows with the square of this.
static constexpr size_t maxSteps = 64;

/// The block that holds the steps of the script that `pass` runs, or null.
static Block *findSteps(ModuleOp module, const PipelineStep &pass) {
  StringRef text = pass.text;
  if (!text.starts_with("transform-interpreter{"))
    return nullptr;
  StringRef entry = text.split("entry-point=").second.take_until([](char c) {
    return c == ' ' || c == '}';
  });
  SmallVector<Block *> found;
  module.walk([&](transform::NamedSequenceOp sequence) {
    if (sequence.getName() == entry && !sequence.isExternal())
      found.push_back(&sequence.getBody().front());
  });
  if (found.size() != 1)
    return nullptr;
  Block *block = found.front();
  if (auto inner = dyn_cast<transform::SequenceOp>(block->front());
      inner && llvm::hasSingleElement(block->without_terminator()))
    block = inner.getBodyBlock();
  return block->back().getNumOperands() == 0 ? block : nullptr;
}

static bool changesPayload(Operation &op) {
  auto step = dyn_cast<transform::TransformOpInterface>(op);
  return step && transform::doesModifyPayload(step);
}

/// Null if that fails, or gives invalid IR.
static OwningOpRef<ModuleOp> runUpTo(Operation *last, ModuleOp input,
                                     const PipelineStep &pass) {
  IRMapping copies;
  OwningOpRef<ModuleOp> output = cast<ModuleOp>(input->clone(copies));
  Operation *copy = copies.lookup(last);
  Operation *end = copy->getBlock()->getTerminator();
  while (end->getPrevNode() != copy)
    end->getPrevNode()->erase();
  // The run of the whole script says all that it has to say.
  output->walk([](transform::PrintOp print) { print.erase(); });
  ScopedDiagnosticHandler silence(input.getContext(), [](Diagnostic &) {});
  if (failed(pass.manager->run(*output)) || failed(verify(*output)))
    return nullptr;
  return output;
}

std::vector<ScriptStep> tv::runScriptInSteps(ModuleOp input,
                                             const PipelineStep &pass) {
  SmallVector<Operation *> ops;
  if (Block *block = findSteps(input, pass))
    for (Operation &op : llvm::make_filter_range(*block, changesPayload))
      ops.push_back(&op);
  std::vector<ScriptStep> steps;
  if (ops.size() < 2 || ops.size() > maxSteps)
    return steps;
  for (Operation *op : ArrayRef(ops).drop_back())
    if (OwningOpRef<ModuleOp> output = runUpTo(op, input, pass))
      steps.push_back({validate::describeOp(op), std::move(output)});
  if (!steps.empty())
    steps.push_back({validate::describeOp(ops.back()), nullptr});
  return steps;
}
