//===- Join.cpp - Pass memory out of regions, and lift branches -----------===//

#include "Validate/Buffers/Join.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

bool canStandFor(Lifter &lifter, const BufferView *view,
                 const BufferView *other) {
  if (view != other && lifter.role == Role::Original)
    for (const BufferView *step = view; step; step = step->parent)
      if (step->kind == BufferView::Kind::Cast)
        return false;
  return view->place == other->place;
}

Rights getRightsOfPassed(Lifter &lifter, const BufferView *view,
                         unsigned firstBuffer) {
  Buffer *buffer = view->buffer;
  if (buffer->id >= firstBuffer && !buffer->rights.mayReturn)
    lifter.refuse("may pass on a buffer that is on the stack of its region");
  Rights rights = buffer->rights;
  rights.mayFree &= view->place == buffer->whole->place;
  rights.mayWrite &= view->isInjective();
  return rights;
}

Join::Join(Lifter &lifter, Operation *op)
    : lifter(lifter), op(op), start(lifter.memory.state),
      firstChange(lifter.memory.changes.size()),
      firstBuffer(lifter.views.getNumBuffers()) {}

void Join::addExit(ValueRange values) {
  Exit &exit = exits.emplace_back();
  exit.end = lifter.builder.saveInsertionPoint();
  exit.state = std::exchange(lifter.memory.state, start);
  types = llvm::map_to_vector(values.getTypes(), getLiftedType);
  for (Value value : values) {
    exit.views.push_back(isBuffer(value) ? lifter.getView(value) : nullptr);
    exit.values.push_back(isBuffer(value) ? Value() : lifter.get(value));
  }
}

const BufferView *Join::findCommon(size_t number) const {
  const BufferView *view = exits[0].views[number];
  if (!view)
    return nullptr;
  while (view->parent && view->parent->place == view->place)
    view = view->parent;
  // What two regions both have is from outside them.
  bool isOuter =
      exits.size() > 1 ||
      llvm::any_of(lifter.getOuterViews(op), [&](const BufferView *outer) {
        return outer->place == view->place;
      });
  auto agrees = [&](const Exit &exit) {
    return canStandFor(lifter, view, exit.views[number]);
  };
  return isOuter && llvm::all_of(exits, agrees) ? view : nullptr;
}

/// Null if nothing needs to be passed.
Value Join::getPassed(const Exit &exit, size_t number) {
  const BufferView *view = exit.views[number];
  if (!view)
    return exit.values[number];
  if (!common[number])
    return lifter.views.castTo(lifter.memory.read(view), types[number]);
  if (view != common[number] && lifter.role == Role::Rewritten)
    lifter.views.requireFit(lifter.views.getBlank(view), view);
  return {};
}

SmallVector<Type> Join::finish(function_ref<void(ValueRange)> terminate) {
  for (const MemoryChange &change :
       ArrayRef(lifter.memory.changes).drop_front(firstChange))
    if (start.contains(change.view->buffer))
      changed.insert(change.view->buffer);
  for (size_t number = 0; number < types.size(); ++number)
    common.push_back(findCommon(number));

  SmallVector<Value> passed;
  for (const Exit &exit : exits) {
    lifter.builder.restoreInsertionPoint(exit.end);
    lifter.memory.state = exit.state;
    passed.clear();
    for (size_t number = 0; number < types.size(); ++number)
      if (Value value = getPassed(exit, number))
        passed.push_back(value);
    for (Buffer *buffer : changed)
      passed.push_back(exit.state.at(buffer).contents);
    terminate(passed);
  }
  return llvm::to_vector(ValueRange(passed).getTypes());
}

Buffer *Join::merge(size_t number, Value contents) {
  Rights rights = {true, true, true};
  SetVector<Buffer *> aliases;
  for (const Exit &exit : exits) {
    const BufferView *view = exit.views[number];
    rights.restrictTo(getRightsOfPassed(lifter, view, firstBuffer));
    aliases.insert(view->buffer);
    aliases.insert_range(view->buffer->aliases);
  }
  Buffer *merged = lifter.memory.adopt(contents, rights);
  // Among the buffers of the regions, only what is passed on is still there.
  for (Buffer *alias : aliases)
    if (alias->id < firstBuffer)
      addAlias(merged, alias);
  return merged;
}

void Join::enter(ValueRange received, ValueRange lifted) {
  lifter.memory.state = start;
  SmallVector<std::pair<size_t, Buffer *>> merged;
  auto next = lifted.begin();
  for (auto [number, value] : llvm::enumerate(received)) {
    if (!isBuffer(value)) {
      lifter.mapping.map(value, *next++);
      continue;
    }
    if (common[number]) {
      lifter.setView(value, common[number]);
      continue;
    }
    Buffer *buffer = merge(number, *next++);
    for (auto [earlier, other] : merged)
      for (const Exit &exit : exits)
        if (exit.views[number]->buffer->mayAlias(exit.views[earlier]->buffer))
          addAlias(buffer, other);
    merged.emplace_back(number, buffer);
    lifter.setView(value, buffer->whole);
  }
  for (Buffer *buffer : changed) {
    BufferState &state = lifter.memory.state[buffer] = {*next++};
    for (const Exit &exit : exits) {
      state.isExact &= exit.state.at(buffer).isExact;
      state.mayBeFreed |= exit.state.at(buffer).mayBeFreed;
    }
  }
}

/// `liftPath` lifts one path of `op`, and returns what it yields. `create`
/// makes an op with a region for each path.
static void liftPaths(Lifter &lifter, Operation *op, unsigned numPaths,
                      function_ref<ValueRange(unsigned)> liftPath,
                      function_ref<Operation *(TypeRange)> create) {
  OpBuilder::InsertPoint outside = lifter.builder.saveInsertionPoint();
  Join join(lifter, op);
  SmallVector<Region *> regions;
  for (unsigned path = 0; path < numPaths; ++path) {
    regions.push_back(&lifter.startRegion());
    ValueRange yielded = liftPath(path);
    if (lifter.hasRefused())
      return;
    join.addExit(yielded);
  }
  SmallVector<Type> types = join.finish(
      [&](ValueRange passed) { scf::YieldOp::create(lifter.builder, passed); });
  lifter.builder.restoreInsertionPoint(outside);
  Operation *lifted = create(types);
  for (auto [to, from] : llvm::zip_equal(lifted->getRegions(), regions))
    to.takeBody(*from);
  join.enter(op->getResults(), lifted->getResults());
}

/// Both paths are read in place: a branch on poison would be undefined.
static void liftSelect(Lifter &lifter, arith::SelectOp op) {
  Join join(lifter, op);
  join.addExit(op.getTrueValue());
  join.addExit(op.getFalseValue());
  SmallVector<Value> choices;
  join.finish([&](ValueRange passed) { llvm::append_range(choices, passed); });
  if (choices.empty()) {
    if (lifter.role == Role::Rewritten)
      scf::IfOp::create(lifter.builder, lifter.get(op.getCondition()),
                        /*withElseRegion=*/false);
    return join.enter(op.getResult(), {});
  }
  Value chosen = arith::SelectOp::create(
      lifter.builder, lifter.get(op.getCondition()), choices[0], choices[1]);
  join.enter(op.getResult(), chosen);
}

bool liftBranch(Lifter &lifter, Operation *op) {
  auto liftRegion = [&](unsigned path) -> ValueRange {
    if (op->getRegion(path).empty())
      return {};
    Block &block = op->getRegion(path).front();
    lifter.liftBlock(block);
    return block.getTerminator()->getOperands();
  };
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    liftPaths(lifter, op, 2, liftRegion, [&](TypeRange types) {
      return scf::IfOp::create(lifter.builder, types,
                               lifter.get(branch.getCondition()),
                               /*addThenBlock=*/false, /*addElseBlock=*/false);
    });
  } else if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
    liftPaths(lifter, op, op->getNumRegions(), liftRegion,
              [&](TypeRange types) {
                return scf::IndexSwitchOp::create(
                    lifter.builder, types, lifter.get(choice.getArg()),
                    choice.getCases(), choice.getNumCases());
              });
  } else if (auto select = dyn_cast<arith::SelectOp>(op);
             select && isBuffer(select)) {
    liftSelect(lifter, select);
  } else {
    return false;
  }
  return true;
}

} // namespace mlir::kerf::validate
