//===- Reducer.cpp - Shrink a program that shows a fault ------------------===//

#include "Tool/Reduce/Reducer.h"

#include "Interpreter/Excerpt.h"
#include "Tool/Reduce/Edits.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::reduce;

Specimen Specimen::clone() const {
  IRMapping copies;
  auto copy = cast<ModuleOp>(module.get()->clone(copies));
  Operation *original = function;
  return {copy, cast<FunctionOpInterface>(copies.lookup(original)), input,
          describe};
}

Operation *reduce::getReturn(FunctionOpInterface function) {
  if (!isa<FunctionType>(function.getFunctionType()) ||
      !function.getFunctionBody().hasOneBlock() || function.front().empty())
    return nullptr;
  Operation *last = &function.front().back();
  return last->hasTrait<OpTrait::ReturnLike>() ? last : nullptr;
}

void reduce::setResults(FunctionOpInterface function, ValueRange results) {
  Operation *end = getReturn(function);
  end->setOperands(results);
  function.setType(FunctionType::get(function.getContext(),
                                     function.front().getArgumentTypes(),
                                     end->getOperandTypes()));
}

namespace {
/// An edit has as many variants on an op as `count` says.
struct Edit {
  size_t (*count)(Operation *op);
  bool (*apply)(Specimen &subject, Operation *op, size_t variant);
};

class Reducer {
public:
  Reducer(Specimen subject, function_ref<bool(const Specimen &)> stillFails)
      : subject(std::move(subject)), stillFails(stillFails) {}

  Specimen run();

private:
  /// Takes the result of `change` if that is smaller and still fails.
  bool attempt(function_ref<bool(Specimen &)> change);
  bool tryEdit(const Edit &edit, size_t position);
  bool cutLongBlocks();

  Specimen subject;
  function_ref<bool(const Specimen &)> stillFails;
  /// Whether the fault needs no symbol but those that its function uses.
  bool standsAlone = true;
};
} // namespace

static size_t countOperands(Operation *op) { return op->getNumOperands(); }
static size_t countResults(Operation *op) { return op->getNumResults(); }
static size_t countRegions(Operation *op) { return op->getNumRegions(); }
static size_t countOne(Operation *) { return 1; }
static size_t countPairs(Operation *op) {
  return size_t{op->getNumOperands()} * op->getNumResults();
}
static size_t countAttributes(Operation *op) {
  return op->getDiscardableAttrDictionary().size();
}

/// Those that tend to remove most come first.
static constexpr Edit kEdits[] = {
    {countOperands, dropResult},    {countResults, returnOnly},
    {countPairs, bypass},           {countResults, replaceByArgument},
    {countRegions, inlineRegion},   {countResults, dropCarried},
    {countResults, returnOperands}, {countOne, inlineCall},
    {countOne, dropStatement},      {countOperands, replaceByConstant},
    {countOne, makeStatic},         {countAttributes, dropAttribute}};

/// In a block of up to so many ops, the edits above are quick enough.
static constexpr size_t kShortBlock = 16;

static bool holdsScript(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return op->getName().getDialectNamespace() == "transform"
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Removes the ops around the function that nothing uses, but for scripts.
static bool removeNeighbours(Specimen &subject) {
  DenseSet<StringAttr> used;
  interpreter::forEachSymbolName(*subject.module,
                                 [&](StringAttr name) { used.insert(name); });
  bool hasRemoved = false;
  for (Operation *kept = subject.function; kept->getBlock();
       kept = kept->getParentOp()) {
    for (Operation &op :
         llvm::make_early_inc_range(llvm::reverse(*kept->getBlock()))) {
      auto name =
          op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      if (&op == kept || used.contains(name) || !op.use_empty() ||
          op.hasTrait<OpTrait::IsTerminator>() || holdsScript(&op))
        continue;
      op.erase();
      hasRemoved = true;
    }
  }
  return hasRemoved;
}

static void removeUnused(Specimen &subject) {
  FunctionOpInterface function = subject.function;
  function.getFunctionBody().walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (op->getNumResults() != 0 && isOpTriviallyDead(op))
          op->erase();
      });
  for (unsigned i = subject.input.size(); i-- > 0;)
    if (function.getArgument(i).use_empty() &&
        succeeded(function.eraseArgument(i)))
      subject.input.erase(subject.input.begin() + i);
  if (Operation *end = getReturn(function))
    setResults(function, llvm::to_vector(end->getOperands()));
}

/// Last first, since removing a late op frees those before it.
static SmallVector<Operation *> listOps(const Specimen &subject) {
  SmallVector<Operation *> ops;
  subject.function->getRegion(0).walk<WalkOrder::PreOrder, ReverseIterator>(
      [&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// How much there is to read.
static size_t measure(const Specimen &subject) {
  constexpr int64_t manyElements = 64;
  size_t size = 3 * subject.input.size();
  subject.module.get().walk([&](Operation *op) {
    Attribute value;
    bool isShort =
        op->getNumResults() == 1 && matchPattern(op, m_Constant(&value));
    if (auto elements = dyn_cast_or_null<ElementsAttr>(value))
      isShort = isa<SplatElementsAttr>(value) ||
                elements.getNumElements() < manyElements;
    size += (isShort ? 2 : 8) + op->getNumOperands() + countAttributes(op);
  });
  return size;
}

bool Reducer::attempt(function_ref<bool(Specimen &)> change) {
  Specimen candidate = subject.clone();
  if (!change(candidate))
    return false;
  while (standsAlone && removeNeighbours(candidate))
    continue;
  if (measure(candidate) >= measure(subject) ||
      failed(verify(*candidate.module)) || !stillFails(candidate))
    return false;
  subject = std::move(candidate);
  return true;
}

bool Reducer::tryEdit(const Edit &edit, size_t position) {
  for (size_t n = edit.count(listOps(subject)[position]); n-- > 0;)
    if (attempt([&](Specimen &candidate) {
          if (!edit.apply(candidate, listOps(candidate)[position], n))
            return false;
          removeUnused(candidate);
          return true;
        }))
      return true;
  return false;
}

/// The ops of block number `number` that are worth cutting, last first. None if
/// there is no such block.
static std::optional<SmallVector<Operation *>>
listBlock(const Specimen &subject, size_t number) {
  SmallVector<Block *> blocks;
  subject.function->walk<WalkOrder::PreOrder>(
      [&](Block *block) { blocks.push_back(block); });
  if (number >= blocks.size())
    return std::nullopt;
  SmallVector<Operation *> ops;
  for (Operation &op : llvm::reverse(*blocks[number]))
    if (!op.mightHaveTrait<OpTrait::IsTerminator>() || op.getNextNode())
      if (!op.hasTrait<OpTrait::ConstantLike>())
        ops.push_back(&op);
  return ops;
}

/// Tries halves, then quarters and so on, which takes a number of steps that
/// grows with what must stay and hardly with what may go.
bool Reducer::cutLongBlocks() {
  bool shrank = false;
  for (size_t block = 0; listBlock(subject, block); ++block) {
    auto countOps = [&] {
      auto ops = listBlock(subject, block);
      return ops ? ops->size() : 0;
    };
    for (size_t size = countOps() / 2; size > 1 && countOps() > kShortBlock;
         size /= 2) {
      for (size_t first = 0; first < countOps();) {
        bool isCut = attempt([&](Specimen &candidate) {
          SmallVector<Operation *> ops = *listBlock(candidate, block);
          cutOut(candidate, ArrayRef(ops).drop_front(first).take_front(size));
          removeUnused(candidate);
          return true;
        });
        shrank |= isCut;
        first += isCut ? 0 : size;
      }
    }
  }
  return shrank;
}

Specimen Reducer::run() {
  // A pass may remove a private function once its callers are gone.
  auto isolate = [](Specimen &candidate) {
    candidate.function.setPublic();
    return true;
  };
  if (Specimen trial = subject.clone(); removeNeighbours(trial))
    standsAlone = attempt(isolate);
  for (bool shrank = true; shrank;) {
    shrank = cutLongBlocks();
    for (const Edit &edit : kEdits)
      for (size_t position = 0; position < listOps(subject).size(); ++position)
        shrank |= tryEdit(edit, position);
  }
  return std::move(subject);
}

Specimen reduce::shrink(Specimen specimen,
                        function_ref<bool(const Specimen &)> stillFails) {
  return Reducer(std::move(specimen), stillFails).run();
}
