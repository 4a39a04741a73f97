//===- Reduce.cpp - Shrink a failing program ------------------------------===//

#include "Reduce.h"

#include "Tool/Reduce/Reducer.h"
#include "kerf/Interpreter/Interpreter.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;
using reduce::Specimen;

/// What `values`, which are at the top level, are on the input. Empty if one is
/// not defined.
static SmallVector<RuntimeValue, 2> observe(const Specimen &subject,
                                            ValueRange values) {
  auto function = cast<func::FuncOp>(subject.function);
  SmallVector<Value> results = function.front().back().getOperands();
  reduce::setResults(function, values);
  Interpreter interpreter(function);
  Outcome outcome =
      interpret(interpreter, makeArguments(function, subject.input));
  reduce::setResults(function, results);
  if (llvm::any_of(outcome.results, std::mem_fn(&RuntimeValue::isPoison)))
    return {};
  return outcome.results;
}

static std::optional<ArgumentSketch> describe(const Specimen &subject,
                                              Value value) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  if (tensor && tensor.hasStaticShape())
    return ArgumentSketch(tensor.getShape());
  if (!tensor && !isSketchedByValue(value.getType()))
    return ArgumentSketch();
  if (value.getParentBlock()->getParentOp() != subject.function)
    return std::nullopt;
  SmallVector<RuntimeValue, 2> observed = observe(subject, value);
  return observed.empty() ? std::nullopt
                          : std::optional(sketch(observed.front()));
}

/// Poison that no result shows would still make the program hard to reason
/// about, and its bytes meaningless.
static bool isDefinedThroughout(const Specimen &subject) {
  SmallVector<Value> values;
  for (Operation &op : subject.function->getRegion(0).front())
    llvm::append_range(values, op.getResults());
  return values.empty() || !observe(subject, values).empty();
}

Case fuzz::shrink(Case subject, function_ref<bool(const Case &)> stillFails) {
  Case start = subject.clone();
  func::FuncOp function = start.getFunction();
  Specimen specimen{std::move(start.module), function, start.inputs.front(),
                    describe};
  bool wasDefined = isDefinedThroughout(specimen);
  reduce::shrink(std::move(specimen), [&](const Specimen &smaller) {
    bool isDefined = isDefinedThroughout(smaller);
    Case candidate{
        smaller.module.get().clone(), {smaller.input}, 0, subject.workaround};
    if ((wasDefined && !isDefined) || !stillFails(candidate))
      return false;
    wasDefined = isDefined;
    subject = std::move(candidate);
    return true;
  });
  return subject;
}
