//===- Reduce.cpp - Shrink a failing program ------------------------------===//

#include "Reduce.h"
#include "RegionEdits.h"
#include "kerf/Interpreter/Interpreter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

namespace {
/// One way to change an op, of which there are as many variants as `count`
/// says. `apply` returns false if it has changed nothing.
struct Edit {
  size_t (*count)(Operation *op);
  bool (*apply)(Case &subject, Operation *op, size_t variant);
};
} // namespace

static size_t countOperands(Operation *op) { return op->getNumOperands(); }
static size_t countResults(Operation *op) { return op->getNumResults(); }
static size_t countRegions(Operation *op) { return op->getNumRegions(); }
static size_t countOne(Operation *) { return 1; }
static size_t countPairs(Operation *op) {
  return size_t{op->getNumOperands()} * op->getNumResults();
}

static void setResults(func::FuncOp function, ValueRange results) {
  Operation *terminator = function.front().getTerminator();
  terminator->setOperands(results);
  function.setType(FunctionType::get(function.getContext(),
                                     function.front().getArgumentTypes(),
                                     terminator->getOperandTypes()));
}

static bool isTopLevel(Operation *op) {
  return isa<func::FuncOp>(op->getParentOp());
}

/// What `values`, which are at the top level, are on the input. Empty if one is
/// not defined.
static SmallVector<RuntimeValue, 2> observeAll(const Case &subject,
                                               ValueRange values) {
  func::FuncOp function = subject.getFunction();
  SmallVector<Value> results = function.front().back().getOperands();
  setResults(function, values);
  Interpreter interpreter(function);
  Outcome outcome =
      interpret(interpreter, makeArguments(function, subject.inputs.front()));
  setResults(function, results);
  if (llvm::any_of(outcome.results, std::mem_fn(&RuntimeValue::isPoison)))
    return {};
  return outcome.results;
}

static std::optional<ArgumentSketch> observe(const Case &subject, Value value) {
  SmallVector<RuntimeValue, 2> observed = observeAll(subject, value);
  return observed.empty() ? std::nullopt
                          : std::optional(sketch(observed.front()));
}

/// Poison that no result shows would still make the program hard to reason
/// about, and its bytes meaningless.
static bool isDefinedThroughout(const Case &subject) {
  SmallVector<Value> values;
  for (Operation &op : subject.getFunction().front())
    llvm::append_range(values, op.getResults());
  return values.empty() || !observeAll(subject, values).empty();
}

static bool dropResult(Case &, Operation *op, size_t position) {
  if (!isa<func::ReturnOp>(op) || op->getNumOperands() < 2)
    return false;
  op->eraseOperand(position);
  return true;
}

static bool returnOnly(Case &subject, Operation *op, size_t position) {
  if (!isTopLevel(op))
    return false;
  setResults(subject.getFunction(), op->getResult(position));
  return true;
}

/// Returns the operands of an op in place of its result.
static bool returnOperands(Case &subject, Operation *op, size_t position) {
  SmallVector<Value> results =
      subject.getFunction().front().back().getOperands();
  if (!llvm::is_contained(results, op->getResult(position)))
    return false;
  llvm::erase(results, op->getResult(position));
  for (Value operand : op->getOperands())
    if (isa<TensorType>(operand.getType()) && isa<OpResult>(operand))
      results.push_back(operand);
  setResults(subject.getFunction(), results);
  return true;
}

static bool bypass(Case &, Operation *op, size_t pair) {
  Value result = op->getResult(pair % op->getNumResults());
  Value operand = op->getOperand(pair / op->getNumResults());
  // Where the type is not the same, the verifier decides whether users mind.
  if (operand.getType() != result.getType() && !isa<tensor::CastOp>(op))
    return false;
  result.replaceAllUsesWith(operand);
  return true;
}

static bool replaceByArgument(Case &subject, Operation *op, size_t position) {
  Value result = op->getResult(position);
  auto tensor = dyn_cast<TensorType>(result.getType());
  std::optional<ArgumentSketch> numbers;
  if (tensor && tensor.hasStaticShape())
    numbers.emplace(tensor.getShape());
  else if (!tensor && !result.getType().isIndex() &&
           !result.getType().isInteger(1))
    numbers.emplace();
  else if (isTopLevel(op))
    numbers = observe(subject, result);
  if (!numbers)
    return false;
  subject.inputs.front().push_back(*numbers);
  func::FuncOp function = subject.getFunction();
  (void)function.insertArgument(function.getNumArguments(), result.getType(),
                                /*argAttrs=*/{}, op->getLoc());
  result.replaceAllUsesWith(function.getArguments().back());
  return true;
}

static bool replaceByConstant(Case &subject, Operation *op, size_t position) {
  Value value = op->getOperand(position);
  func::FuncOp function = subject.getFunction();
  if (!value.getType().isIndex() || value.getParentBlock() != &function.front())
    return false;
  std::optional<ArgumentSketch> numbers = observe(subject, value);
  if (!numbers)
    return false;
  OpBuilder builder(function.getBody());
  value.replaceAllUsesWith(
      arith::ConstantIndexOp::create(builder, op->getLoc(), numbers->front()));
  return true;
}

template <typename SliceOp>
static bool inlineConstants(Operation *op) {
  auto slice = dyn_cast<SliceOp>(op);
  if (!slice)
    return false;
  auto fold = [](SmallVector<OpFoldResult> mixed,
                 MutableOperandRange operands) {
    (void)foldDynamicIndexList(mixed);
    auto [constants, values] = decomposeMixedValues(mixed);
    operands.assign(values);
    return constants;
  };
  slice.setStaticOffsets(
      fold(slice.getMixedOffsets(), slice.getOffsetsMutable()));
  slice.setStaticStrides(
      fold(slice.getMixedStrides(), slice.getStridesMutable()));
  return true;
}

static bool makeStatic(Case &, Operation *op, size_t) {
  return inlineConstants<tensor::ExtractSliceOp>(op) ||
         inlineConstants<tensor::InsertSliceOp>(op) ||
         inlineConstants<tensor::ParallelInsertSliceOp>(op);
}

/// Removes a parallel insert, an assertion or a call.
static bool dropStatement(Case &, Operation *op, size_t) {
  if (op->getNumResults() != 0 || op->hasTrait<OpTrait::IsTerminator>())
    return false;
  op->erase();
  return true;
}

static bool dropTag(Case &, Operation *op, size_t) {
  return static_cast<bool>(op->removeDiscardableAttr("tag"));
}

/// Those that tend to remove most come first.
static constexpr Edit kEdits[] = {
    {countOperands, dropResult},    {countResults, returnOnly},
    {countPairs, bypass},           {countResults, replaceByArgument},
    {countRegions, inlineRegion},   {countResults, dropCarried},
    {countResults, returnOperands}, {countOne, inlineCall},
    {countOne, dropStatement},      {countOperands, replaceByConstant},
    {countOne, makeStatic},         {countOne, dropTag}};

static void removeUnused(Case &subject) {
  func::FuncOp function = subject.getFunction();
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() != 0 && op->use_empty())
      op->erase();
  });
  for (Operation &callee :
       llvm::make_early_inc_range(llvm::reverse(*subject.module->getBody())))
    if (&callee != function &&
        SymbolTable::symbolKnownUseEmpty(&callee, subject.module.get()))
      callee.erase();
  InputSketch &input = subject.inputs.front();
  for (unsigned i = input.size(); i-- > 0;)
    if (function.front().getArgument(i).use_empty()) {
      (void)function.eraseArgument(i);
      input.erase(input.begin() + i);
    }
  setResults(function, llvm::to_vector(function.front().back().getOperands()));
}

/// Last first, since removing a late op frees those before it.
static SmallVector<Operation *> listOps(const Case &subject) {
  SmallVector<Operation *> ops;
  for (Operation &top : llvm::reverse(subject.getFunction().front()))
    top.walk<WalkOrder::PreOrder, ReverseIterator>(
        [&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// How much there is to read.
static size_t measure(const Case &subject) {
  size_t size = 3 * subject.inputs.front().size();
  subject.module.get().walk([&](Operation *op) {
    size += (isa<arith::ConstantOp>(op) ? 2 : 8) + op->getNumOperands() +
            op->hasAttr("tag");
  });
  return size;
}

static bool tryEdit(Case &subject, const Edit &edit, size_t position,
                    function_ref<bool(const Case &)> stillFails) {
  for (size_t n = edit.count(listOps(subject)[position]); n-- > 0;) {
    Case candidate = subject.clone();
    if (!edit.apply(candidate, listOps(candidate)[position], n))
      continue;
    removeUnused(candidate);
    if (measure(candidate) < measure(subject) &&
        succeeded(verify(*candidate.module)) &&
        (isDefinedThroughout(candidate) || !isDefinedThroughout(subject)) &&
        stillFails(candidate)) {
      subject = std::move(candidate);
      return true;
    }
  }
  return false;
}

Case fuzz::reduce(Case subject, function_ref<bool(const Case &)> stillFails) {
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (const Edit &edit : kEdits)
      for (size_t position = 0; position < listOps(subject).size(); ++position)
        shrank |= tryEdit(subject, edit, position, stillFails);
  }
  return subject;
}
