//===- Boundaries.cpp - Functions, memrefs and globals --------------------===//

#include "Planner.h"

#include "../Support/Compat.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

MemRefType Planner::getBoundaryType(func::FuncOp function, Type tensor) const {
  if (!isa<RankedTensorType>(tensor))
    return {};
  return dyn_cast<MemRefType>(options.functionArgTypeConverterFn(
      cast<compat::TensorLikeType>(tensor), getMemorySpace(tensor), function,
      options));
}

MemRefType Planner::getArgumentType(func::FuncOp function,
                                    unsigned number) const {
  MemRefType type =
      getBoundaryType(function, function.getArgumentTypes()[number]);
  auto layout = function.getArgAttrOfType<MemRefLayoutAttrInterface>(
      number, BufferizationDialect::kBufferLayoutAttrName);
  return type && layout ? MemRefType::Builder(type).setLayout(layout) : type;
}

void Planner::planFunction(func::FuncOp function) {
  bool isConverted = effects.isKnown(function);
  summary.arguments.resize(function.getNumArguments());
  SmallVector<const Buffer *> buffers(function.getNumArguments());
  timeline.enter(&function.front());
  for (BlockArgument argument : function.getArguments()) {
    if (!isTensor(argument.getType()))
      continue;
    unsigned number = argument.getArgNumber();
    Home home = createHome(argument, Kind::Argument,
                           isConverted ? getArgumentType(function, number)
                                       : MemRefType());
    home.getBuffer().isWritable =
        isConverted && getDeclaredEffect(function, number).writes;
    define(argument, home);
    buffers[number] = &home.getBuffer();
    summaryNumbers[buffers[number]] = number;
    summary.arguments[number].reads = liveness.isLive(argument);
  }
  timeline.leave();
  planRegion(function.getBody());

  for (auto [effect, buffer] : llvm::zip_equal(summary.arguments, buffers))
    effect.writes = buffer && buffer->isWritten;
  summary.results.resize(function.getNumResults());
  if (isConverted && !effects.isSummaryAssumed(function))
    effects.setSummary(function, std::move(summary));
}

void Planner::planReturn(func::ReturnOp op) {
  auto function = cast<func::FuncOp>(scope);
  bool isFirst = summary.results.empty();
  summary.results.resize(op.getNumOperands());
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isTensor(operand.get().getType()))
      continue;
    Home home = getHome(operand);
    MemRefType wanted = getBoundaryType(function, operand.get().getType());
    if (needsCopy(home.type, wanted))
      home = copyToNewBuffer(operand.get(), op, Cause::Layout, op, op);
    else if (!(home.getBuffer().isWritable && home.place->isInjective) &&
             effects.isSummaryAssumed(function))
      home = copyToNewBuffer(operand.get(), op, Cause::ReadOnly, op);
    bind(operand, home);

    CallSummary::Result &result = summary.results[operand.getOperandNumber()];
    SmallVector<const Place *> members = {home.place};
    llvm::append_range(members, home.getBuffer().mayBe);
    for (const Place *member : members) {
      const Buffer *buffer = member->buffer;
      unsigned number = summaryNumbers
                            .try_emplace(buffer, summaryNumbers.size() +
                                                     function.getNumArguments())
                            .first->second;
      auto &numbers =
          buffer->kind == Kind::Argument ? result.arguments : result.buffers;
      if (!llvm::is_contained(numbers, number))
        numbers.push_back(number);
      // A memref that became a tensor may be one that the caller has too.
      result.isWritable &=
          member->isInjective && buffer->isWritable &&
          !llvm::is_contained(llvm::make_second_range(adopted), buffer);
    }
    result.isArgument =
        (isFirst || result.isArgument) && result.arguments.size() == 1 &&
        result.buffers.empty() && home.place == home.getBuffer().whole &&
        wanted && isSureToCast(home.type, wanted);
    if (!options.inferFunctionResultLayout)
      result.type = wanted;
  }
}

void Planner::planCall(func::CallOp call) {
  func::FuncOp callee = effects.getCallee(call);
  const CallSummary &called = effects.getSummary(callee);
  SmallVector<Home> arguments(call.getNumOperands());
  SmallVector<bool> isPassedAsIs(call.getNumOperands());
  for (OpOperand &operand : call->getOpOperands()) {
    if (!isTensor(operand.get().getType()))
      continue;
    unsigned number = operand.getOperandNumber();
    Home &home = arguments[number] = getHome(operand);
    MemRefType wanted = getArgumentType(callee, number);
    if (needsCopy(home.type, wanted)) {
      home =
          called.arguments[number].reads
              ? copyToNewBuffer(operand.get(), call, Cause::Layout, call, call)
              : allocate(operand.get(), home, call);
      bind(operand, home);
      liveness.retire(operand);
    }
  }
  for (OpOperand &operand : call->getOpOperands()) {
    unsigned number = operand.getOperandNumber();
    Home &home = arguments[number];
    if (!home)
      continue;
    if (called.arguments[number].writes && !plan.operands.contains(&operand))
      home = planWrite(operand, {});
    MemRefType wanted = getArgumentType(callee, number);
    isPassedAsIs[number] = wanted && isSureToCast(home.type, wanted);
  }
  // A write may have moved what the callee only reads.
  for (OpOperand &operand : call->getOpOperands())
    if (Home &home = arguments[operand.getOperandNumber()];
        home && !called.arguments[operand.getOperandNumber()].writes &&
        !plan.operands.contains(&operand))
      home = getHome(operand);
  bindOperands(call);
  // A memref that it returns may be the buffer of an argument.
  if (llvm::any_of(call.getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    for (const Home &home : arguments)
      if (home)
        liveness.hold(home.place, call, UINT_MAX);

  DenseMap<unsigned, const Place *> buffers;
  SmallVector<Merge> merges;
  for (auto [result, returned] :
       llvm::zip_equal(call.getResults(), called.results)) {
    if (!isTensor(result.getType()))
      continue;
    // Deallocation makes a callee return a clone in place of its argument, so
    // what follows must go on with the operand.
    if (unsigned number = returned.isArgument ? returned.arguments.front() : 0;
        returned.isArgument && isPassedAsIs[number] &&
        call.getOperand(number).getType() == result.getType()) {
      Home home = arguments[number];
      home.isUndefined = false;
      define(result, home);
      continue;
    }
    Merge &merge = merges.emplace_back();
    merge.tensor = result;
    merge.type = returned.type;
    for (unsigned number : returned.arguments)
      merge.members.push_back(arguments[number].place);
    for (unsigned number : returned.buffers) {
      const Place *&place = buffers[number];
      if (!place)
        place = createHome(result, Kind::Temporary, {}).place;
      merge.members.push_back(place);
    }
    if (!returned.isWritable)
      merge.members.push_back(createReadOnlyHome(result).place);
  }
  defineMerged(merges, timeline.getNow(), call->getNextNode());
}

//===----------------------------------------------------------------------===//
// Memrefs
//===----------------------------------------------------------------------===//

static Value getViewedMemRef(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

void Planner::planToTensor(ToTensorOp op) {
  Value tensor = op.getResult();
  Home home = createHome(tensor, Kind::Explicit,
                         dyn_cast<MemRefType>(op.getBuffer().getType()));
  home.getBuffer().isWritable = op.getWritable();
  // In a loop, each iteration would write the one memref.
  if (Operation *maker = op.getBuffer().getDefiningOp();
      !maker || maker->getBlock() != op->getBlock())
    home.getBuffer().isWritable &= !op->getParentOfType<scf::ForallOp>();
  homes[tensor] = home;
  if (op.getRestrict()) {
    adopted[op.getBuffer()] = &home.getBuffer();
    // It must stay in sight of what it is merged into.
    home.getBuffer().lastUse = UINT_MAX;
  } else if (!tensor.use_empty()) {
    home = copyToNewBuffer(tensor, op->getNextNode(), Cause::Snapshot, op);
  }
  define(tensor, home);
}

void Planner::planToBuffer(ToBufferOp op) {
  OpOperand &operand = op.getTensorMutable();
  Home home = getHome(operand);
  if (needsCopy(home.type, dyn_cast<MemRefType>(op.getType())))
    home = copyToNewBuffer(operand.get(), op, Cause::Layout, op, op);
  else if (effects.get(operand).writes)
    home = planWrite(operand, {});
  bind(operand, home);

  // The memref holds the place for as long as it is used.
  unsigned end = UINT_MAX;
  if (std::optional<SmallVector<Operation *>> users =
          getBufferUsers(op.getBuffer())) {
    Operation *last = op;
    for (Operation *user : *users) {
      user = op->getBlock()->findAncestorOpInBlock(*user);
      last =
          user && last ? (order.isBefore(last, user) ? user : last) : nullptr;
    }
    // Ops without tensors have no position.
    while (last && timeline.getInterval(last).end == 0)
      last = last->getNextNode();
    if (last)
      end = timeline.getInterval(last).end;
  }
  liveness.hold(home.place, op, end);
}

void Planner::planStoreToMemRef(MaterializeInDestinationOp op) {
  OpOperand &source = op.getSourceMutable();
  const Buffer *own = adopted.lookup(op.getDest());
  bool isIdle = own && getHome(source).place->canonical == own->whole;
  if (isIdle) {
    bind(source, getHome(source));
    liveness.retire(source);
    plan.idleWrites.push_back(op);
  } else {
    plan.copies.push_back({Cause::Elsewhere, source.get().getType(), op, op});
  }
  // What was computed in the memref ahead of time must leave it with this op.
  if (!isIdle || relocations.contains(op)) {
    for (auto [memref, buffer] : adopted) {
      if (getViewedMemRef(memref) != getViewedMemRef(op.getDest()))
        continue;
      Conflicts conflicts = liveness.findConflicts(buffer->whole);
      if (!conflicts.empty() && !repair(conflicts, op, HUGE_VAL))
        fail(op, "writes a memref whose tensor is still to be read",
             conflicts.list.empty() ? nullptr : conflicts.list.front().reader);
    }
  }
  // From here on, the program may read the memref or free it.
  for (auto [memref, buffer] : adopted)
    if (getViewedMemRef(memref) == getViewedMemRef(op.getDest()))
      buffer->isWritable = false;
  bindOperands(op);
}

bool Planner::mayChangeUnderneath(Operation *op) {
  auto load = dyn_cast<ml_program::GlobalLoadOp>(op);
  if (!load)
    return false;
  if (!storedGlobals) {
    storedGlobals.emplace();
    SymbolTable::getNearestSymbolTable(scope)->walk(
        [&](ml_program::GlobalStoreOp store) {
          storedGlobals->insert(store.getGlobal());
        });
  }
  return storedGlobals->contains(load.getGlobal());
}
