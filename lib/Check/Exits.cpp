//===- Exits.cpp - What may end a run inside a loop -----------------------===//

#include "Exits.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::check;

/// How many calls deep functions are read.
static constexpr unsigned kMaxCallDepth = 16;

bool ExitFinder::isSureToReturn(Operation *call) {
  Operation *table = SymbolTable::getNearestSymbolTable(call);
  if (!table || !root->isAncestor(table) || depth == kMaxCallDepth)
    return false;
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      cast<CallOpInterface>(call).resolveCallableInTable(&symbols));
  if (!callee || callee.isExternal())
    return false;
  if (auto [known, isNew] = functions.try_emplace(callee, false); !isNew)
    return known->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  bool returns = findIn(callee) == Exit::None;
  return functions[callee] = returns;
}

Exit ExitFinder::findIn(Operation *op) {
  Exit exit = Exit::None;
  op->walk([&](Operation *inner) {
    if (isa<cf::AssertOp>(inner)) {
      exit = Exit::Guard;
    } else if (isa<CallOpInterface>(inner) && !isSureToReturn(inner)) {
      Operation *parent = inner->getParentOp();
      while (parent != op && isa<LoopLikeOpInterface>(parent))
        parent = parent->getParentOp();
      exit = parent == op ? Exit::Call : Exit::Guard;
    }
    return exit == Exit::Guard ? WalkResult::interrupt()
                               : WalkResult::advance();
  });
  return exit;
}
