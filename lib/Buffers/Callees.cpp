//===- Callees.cpp - What functions do with their memrefs -----------------===//

#include "Lifetimes.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

/// Summaries are made by recursion.
static constexpr unsigned kMaxCallDepth = 64;

Operation *Callees::resolve(CallOpInterface call) {
  Operation *table = SymbolTable::getNearestSymbolTable(call);
  auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
  if (!name || !table || !root->isAncestor(table))
    return nullptr;
  return symbols.lookupSymbolIn<FunctionOpInterface>(table, name);
}

void Callees::summarize(Operation *op) {
  auto function = cast<FunctionOpInterface>(op);
  SmallVector<Summary> found(function.getNumArguments());
  // A recursion meets this entry, by which all arguments may be kept.
  summaries[op] = found;
  llvm::SaveAndRestore nested(depth, depth + 1);
  std::optional<Lifetimes> lifetimes;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!isa<BaseMemRefType>(type))
      continue;
    if (function.isExternal()) {
      if (function.getArgAttr(position, "llvm.nocapture"))
        found[position].emplace();
      continue;
    }
    if (!lifetimes)
      lifetimes.emplace(function.getFunctionBody(), *this);
    Lifetime life = lifetimes->get(function.getArgument(position), {});
    if (!life.culprit && life.frees.empty())
      found[position] = llvm::map_to_vector<1>(
          life.returns, [](OpOperand *use) { return use->getOperandNumber(); });
  }
  summaries[op] = std::move(found);
}

std::optional<SmallVector<Value>> Callees::getAliases(CallOpInterface call,
                                                      OpOperand &operand) {
  Operation *callee = resolve(call);
  // An asynchronous call gives tokens in place of the results of its callee.
  if (!callee || callee->getDialect() != call->getDialect() ||
      !llvm::all_of(call->getResultTypes(), [](Type type) {
        return type.getDialect().getNamespace() == "builtin";
      }))
    return std::nullopt;
  if (!summaries.contains(callee)) {
    if (depth == kMaxCallDepth)
      return std::nullopt;
    summarize(callee);
  }
  ArrayRef<Summary> all = summaries.at(callee);
  OperandRange arguments = call.getArgOperands();
  size_t position = operand.getOperandNumber() -
                    (arguments.empty() ? 0 : arguments.getBeginOperandIndex());
  Summary summary = position < all.size() ? all[position] : std::nullopt;
  if (!summary)
    return std::nullopt;
  return llvm::map_to_vector(*summary, [&](unsigned result) -> Value {
    return call->getResult(result);
  });
}
