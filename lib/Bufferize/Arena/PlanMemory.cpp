//===- PlanMemory.cpp - Packs temporaries into arenas ---------------------===//

#include "kerf/Bufferize/PlanMemory.h"

#include "../../Analysis/Cycles.h"
#include "../../Buffers/Bytes.h"
#include "Frame.h"
#include "kerf/Bufferize/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::kerf {
#define GEN_PASS_DEF_PLANMEMORYPASS
#include "kerf/Bufferize/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;

static constexpr size_t kMaxListedBuffers = 32;

namespace {
class ModulePlanner {
public:
  ModulePlanner(Operation *root, const PlanMemoryOptions &options)
      : root(root), options(options), callees(root) {}

  LogicalResult run();

private:
  SmallVector<FunctionOpInterface> orderFunctions();
  LogicalResult plan(FunctionOpInterface function);
  LogicalResult checkCallers(FunctionOpInterface function);
  Value addArgument(FunctionOpInterface function, const Frame &arena);

  Operation *root;
  const PlanMemoryOptions &options;
  Callees callees;
  DenseMap<Operation *, SmallVector<CallOpInterface>> calls;
  /// For a function, an op that names it and could not pass it an arena.
  DenseMap<Operation *, Operation *> otherUsers;
  DenseSet<Operation *> planned;
};

struct PlanMemoryPass : kerf::impl::PlanMemoryPassBase<PlanMemoryPass> {
  using Base::Base;

  void runOnOperation() override {
    PlanMemoryOptions options;
    options.arenaArgument = arenaArgument;
    if (budget != UINT64_MAX)
      options.budget = budget;
    if (failed(planMemory(getOperation(), options)))
      signalPassFailure();
  }
};
} // namespace

static LogicalResult reportBudget(FunctionOpInterface function,
                                  const Frame &arena, uint64_t budget) {
  Peak peak = findPeak(arena.slots);
  InFlightDiagnostic error = emitError(function.getLoc())
                             << "the arena of @" << function.getName();
  if (arena.memorySpace)
    error << " in memory space " << arena.memorySpace;
  error << " needs " << arena.size << " bytes, and the budget is " << budget
        << "; " << formatBytes(double(peak.bytes)) << " are live at the peak";

  SmallVector<size_t> live;
  for (auto [number, slot] : llvm::enumerate(arena.slots))
    if (slot.life.contains({peak.place, peak.place}))
      live.push_back(number);
  llvm::sort(live, [&](size_t lhs, size_t rhs) {
    return std::tie(arena.slots[rhs].size, lhs) <
           std::tie(arena.slots[lhs].size, rhs);
  });
  for (size_t number : ArrayRef(live).take_front(kMaxListedBuffers)) {
    auto [op, inner] = arena.tenants[number];
    Diagnostic &note = error.attachNote(op->getLoc());
    note << "live at the peak: "
         << formatBytes(double(arena.slots[number].size));
    if (inner)
      note << " for the iterations of this loop";
    else
      note << " of " << op->getResult(0).getType();
  }
  if (live.size() > kMaxListedBuffers)
    error.attachNote() << live.size() - kMaxListedBuffers
                       << " more buffers are live, none of them larger";
  return error;
}

static MemRefType getType(OpBuilder &builder, const Frame &arena) {
  return MemRefType::get({arena.size}, builder.getI8Type(), AffineMap(),
                         arena.memorySpace);
}

static Value createArena(OpBuilder &builder, Location loc, const Frame &arena) {
  return memref::AllocOp::create(builder, loc, getType(builder, arena),
                                 builder.getI64IntegerAttr(arena.alignment));
}

/// Whether `frame` holds just the arena of an earlier run.
static bool isArena(const Frame &frame) {
  Operation *op = frame.tenants.front().op;
  return frame.tenants.size() == 1 && isa<memref::AllocOp>(op) &&
         op->getNumOperands() == 0 &&
         isa<FunctionOpInterface>(op->getParentOp()) &&
         op->getBlock()->isEntryBlock() &&
         llvm::any_of(op->getUsers(), llvm::IsaPred<memref::ViewOp>);
}

/// A caller allocates the arena, and is planned later.
Value ModulePlanner::addArgument(FunctionOpInterface function,
                                 const Frame &arena) {
  OpBuilder builder(function.getContext());
  DictionaryAttr attributes = builder.getDictionaryAttr(builder.getNamedAttr(
      "llvm.align", builder.getI64IntegerAttr(arena.alignment)));
  if (failed(function.insertArgument(function.getNumArguments(),
                                     getType(builder, arena), attributes,
                                     function.getLoc())))
    return {};
  for (CallOpInterface call : calls.lookup(function)) {
    builder.setInsertionPoint(call);
    call.getArgOperandsMutable().append(
        createArena(builder, call.getLoc(), arena));
    if (ArrayAttr given = call.getArgAttrsAttr()) {
      SmallVector<Attribute> all(given.getValue());
      all.push_back(builder.getDictionaryAttr({}));
      call.setArgAttrsAttr(builder.getArrayAttr(all));
    }
  }
  callees.forget(function);
  return function.getArguments().back();
}

LogicalResult ModulePlanner::checkCallers(FunctionOpInterface function) {
  Operation *obstacle = otherUsers.lookup(function);
  StringRef why = "it is named here, other than by a call";
  for (CallOpInterface call : calls.lookup(function))
    if (planned.contains(call->getParentOfType<FunctionOpInterface>())) {
      obstacle = call;
      why = "it is called here, in a recursion";
    }
  if (!obstacle)
    return success();
  InFlightDiagnostic error = emitError(function.getLoc())
                             << "@" << function.getName()
                             << " cannot take its arena as an argument";
  error.attachNote(obstacle->getLoc()) << why;
  return error;
}

LogicalResult ModulePlanner::plan(FunctionOpInterface function) {
  planned.insert(function);
  if (!findUnorderedBlocks(function).empty()) {
    emitWarning(function.getLoc())
        << "@" << function.getName() << " is not planned, since it has a block "
        << "that nothing reaches, or a use before its definition";
    return success();
  }
  MemoryPlan plan = planFrames(function, callees);
  for (const Frame *arena : plan.arenas)
    if (options.budget && uint64_t(arena->size) > *options.budget)
      return reportBudget(function, *arena, *options.budget);
  if (options.arenaArgument && !plan.arenas.empty() &&
      failed(checkCallers(function)))
    return failure();
  if (!options.arenaArgument &&
      llvm::all_of(llvm::make_pointee_range(plan.arenas), isArena))
    return success();

  for (Operation *free : plan.frees)
    free->erase();
  for (const Frame *frame : plan.arenas) {
    auto builder = OpBuilder::atBlockBegin(&function.front());
    Value arena = options.arenaArgument
                      ? addArgument(function, *frame)
                      : createArena(builder, function.getLoc(), *frame);
    if (!arena)
      return function.emitOpError("cannot be given another argument");
    emitViews(*frame, arena);
    if (options.arenaArgument || plan.frees.empty())
      continue;
    for (Block &block : function) {
      builder.setInsertionPoint(&block.back());
      if (block.hasNoSuccessors())
        memref::DeallocOp::create(builder, block.back().getLoc(), arena);
    }
  }
  return success();
}

/// Each comes after those that it calls, as far as recursion allows.
SmallVector<FunctionOpInterface> ModulePlanner::orderFunctions() {
  DenseMap<Operation *, SmallVector<Operation *>> called;
  SmallVector<std::pair<Operation *, bool>> stack;
  SymbolTableCollection symbols;
  root->walk([&](Operation *op) {
    if (isa<FunctionOpInterface>(op))
      stack.emplace_back(op, false);
    if (!options.arenaArgument)
      return;
    auto call = dyn_cast<CallOpInterface>(op);
    if (Operation *callee = call ? callees.resolve(call) : nullptr) {
      calls[callee].push_back(call);
      called[op->getParentOfType<FunctionOpInterface>()].push_back(callee);
      return;
    }
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      otherUsers[symbols.lookupNearestSymbolFrom(op, name)] = op;
    });
  });
  std::reverse(stack.begin(), stack.end());

  SmallVector<FunctionOpInterface> order;
  DenseSet<Operation *> seen;
  while (!stack.empty()) {
    auto [function, isReady] = stack.pop_back_val();
    if (isReady) {
      order.push_back(cast<FunctionOpInterface>(function));
    } else if (seen.insert(function).second) {
      stack.emplace_back(function, true);
      for (Operation *callee : called.lookup(function))
        stack.emplace_back(callee, false);
    }
  }
  return order;
}

LogicalResult ModulePlanner::run() {
  if (options.arenaArgument && !root->hasTrait<OpTrait::SymbolTable>())
    return emitError(root->getLoc(), "'arena-argument' changes calls, so the "
                                     "pass must run on a module");
  for (FunctionOpInterface function : orderFunctions())
    if (!function.isExternal() && failed(plan(function)))
      return failure();
  return success();
}

LogicalResult kerf::planMemory(Operation *root,
                               const PlanMemoryOptions &options) {
  return ModulePlanner(root, options).run();
}
