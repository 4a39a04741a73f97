//===- Writes.cpp - Where an op writes ------------------------------------===//

#include "Planner.h"

#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

std::optional<CopyNote::Cause> Planner::findBan(const Place *place) const {
  if (!place->buffer->isWritable ||
      llvm::any_of(place->buffer->mayBe, [](const Place *other) {
        return !other->buffer->isWritable;
      }))
    return Cause::ReadOnly;
  // A loop writes only what it carries or allocates, so no question is ever
  // about two iterations.
  if (place->buffer->birth < timeline.getLoopBegin())
    return Cause::OutsideLoop;
  if (!place->isInjective)
    return Cause::Repeating;
  return std::nullopt;
}

bool Planner::isFree(const Place *place, OpOperand *written) {
  return !findBan(place) && liveness.findConflicts(place, written).empty();
}

void Planner::noteWrite(const Place *place) {
  place->buffer->isWritten = true;
  for (const Place *other : place->buffer->mayBe)
    other->buffer->isWritten = true;
}

const Place *Planner::getWrittenPlace(OpOperand &operand, const Place *whole) {
  std::optional<Access> access = Access::get(operand.getOwner(), indices);
  return access && access->tensorOperand == &operand
             ? places.getSlice(whole, access->box)
             : whole;
}

Home Planner::findDyingInput(OpOperand &init) {
  auto op = dyn_cast<DestinationStyleOpInterface>(init.getOwner());
  if (!op || !mayPlace)
    return {};
  Attribute space = getHome(init).getBuffer().memorySpace;
  for (OpOperand *input : op.getDpsInputOperands()) {
    if (input->get().getType() != init.get().getType())
      continue;
    // An argument is written only where the program says so, and a small result
    // must not keep a large buffer alive.
    Home home = getHome(*input);
    if (home.getBuffer().kind == Kind::Temporary && home.place->isWhole() &&
        home.getBuffer().memorySpace == space &&
        effects.isElementwise(*input, init) && isFree(home.place, &init))
      return home;
  }
  return {};
}

Home Planner::chooseHome(OpOperand &operand, Wish wish) {
  Operation *op = operand.getOwner(), *anchor = getAnchor(op);
  Home own = getHome(operand);
  bool keepsOld = effects.get(operand).reads && !own.isUndefined;
  Attribute space = own.getBuffer().memorySpace;

  std::optional<Home> wished;
  auto findWished = [&](OpOperand *written) {
    if (!wished)
      wished = resolve(wish, anchor);
    if (!*wished || !suits(*wished, wish, space))
      return Home();
    if (isFree(wished->place, written))
      return *wished;
    Conflicts conflicts = liveness.findConflicts(wished->place, written);
    if (!conflicts.list.empty())
      obstacles[wish.link->getOwner()] = conflicts.list.front().reader;
    Home moved = relocateInsert(wish, anchor);
    return moved && suits(moved, wish, space) ? moved : Home();
  };

  // An op that needs nothing of its destination may take any.
  bool isEmpty = own.isUndefined && own.getBuffer().kind == Kind::Temporary;
  if (!keepsOld && !isCopyingWrite(op) &&
      own.getBuffer().kind != Kind::Explicit) {
    if (Home home = findWished(&operand))
      return home;
    if (Home home =
            isEmpty && own.place->isWhole() ? findDyingInput(operand) : Home())
      return home;
  }

  const Place *written = getWrittenPlace(operand, own.place);
  std::optional<Cause> cause = findBan(own.place);
  // The insert that a slice goes back through shows that no element repeats.
  if (cause == Cause::Repeating && wish &&
      isCopyingWrite(wish.link->getOwner())) {
    wished = wished ? *wished : resolve(wish, anchor);
    Home dest = homes.lookup(wish.link->getOwner()->getOperand(1));
    if (wished->place == own.place && dest && dest.place->isInjective)
      cause.reset();
  }
  Operation *reader = nullptr;
  if (!cause) {
    Conflicts conflicts = liveness.findConflicts(written, &operand);
    if (conflicts.empty())
      return own;
    // A copy to where the result is wanted takes the place of a later one. If
    // it is wanted where it is, it would be copied back as well.
    if (!wished)
      wished = resolve(wish, anchor);
    double copies = !keepsOld                          ? 0
                    : !*wished                         ? 0.99
                    : isSame(wished->place, own.place) ? 1.99
                    : isFree(wished->place)            ? 0
                                                       : 0.99;
    if (repair(conflicts, op, copies * estimateBytes(operand.get().getType())))
      return own;
    cause = conflicts.list.empty() ? Cause::Undecided : Cause::StillRead;
    reader = conflicts.list.empty() ? nullptr : conflicts.list.front().reader;
  }

  Home home = findWished(keepsOld ? nullptr : &operand);
  if (!home && !keepsOld)
    home = findDyingInput(operand);
  if (!home)
    home = allocate(operand.get(), own, anchor);
  if (!keepsOld)
    return home;
  liveness.retire(operand);
  return copy(own, home, anchor, {*cause, operand.get().getType(), op, reader});
}

Home Planner::planWrite(OpOperand &operand, Wish wish) {
  Operation *op = operand.getOwner();
  Home home = chooseHome(operand, wish);
  bind(operand, home);
  noteWrite(home.place);
  // Other writes of the op must keep out.
  if (op->getNumResults() != 1 || !isa<DestinationStyleOpInterface>(op))
    liveness.hold(home.place, op, timeline.getInterval(op).end);
  return home;
}

void Planner::forceWrite(Operation *op, const Place *place,
                         OpOperand *written) {
  if (!place->buffer->isWritable)
    return fail(op, "must write in place, but its destination is read-only");
  if (place->buffer->isRefuge && !isa<bufferization::DeallocTensorOp>(op))
    return fail(op, "must write in place, but an earlier write has displaced "
                    "its destination");
  if (auto loop = op->getParentOfType<scf::ForallOp>();
      loop && place->buffer->birth <= timeline.getInterval(loop).begin)
    return fail(op,
                "must write in place, but all threads share its destination");
  if (written)
    bind(*written, getHome(*written));
  Conflicts conflicts = liveness.findConflicts(place, written);
  if (!conflicts.empty() && !repair(conflicts, op, HUGE_VAL))
    fail(op, "must write in place, but its destination is still to be read",
         conflicts.list.empty() ? nullptr : conflicts.list.front().reader);
  noteWrite(place);
}

void Planner::planParallelWrites(scf::InParallelOp op) {
  constexpr unsigned kMaxSlots = 8;
  DenseMap<const Buffer *, SmallVector<const Place *>> slots;
  // The writes are converted in order, and none may spoil a source to come.
  auto isWritten = [&](const Place *place) {
    ArrayRef<const Place *> written = slots[place->buffer];
    return written.size() > kMaxSlots ||
           !llvm::all_of(written, [&](const Place *slot) {
             return areDisjoint(slot, place);
           });
  };
  for (Operation &each : op.getYieldingOps()) {
    SliceOp insert = SliceOp::get(&each);
    if (!insert)
      continue;
    OpOperand &dest = insert.getWholeOperand();
    const Place *slot = getWrittenPlace(dest, getHome(dest).place);
    if (isSame(slot, homes.lookup(insert.getPart()).place))
      continue;
    slots[slot->buffer].push_back(slot);
    Home home = homes.lookup(insert.getPart());
    if (isWritten(home.place) ||
        llvm::any_of(home.getBuffer().mayBe, isWritten))
      bind(insert->getOpOperand(0),
           copyToNewBuffer(insert.getPart(), op, Cause::StillRead,
                           insert.getOperation(), insert.getOperation()));
  }
  planRegion(op.getRegion());
}

void Planner::planCopyingWrite(Operation *op) {
  OpOperand &source = op->getOpOperand(0), &dest = op->getOpOperand(1);
  if (!isTensor(dest.get().getType()))
    return planStoreToMemRef(
        cast<bufferization::MaterializeInDestinationOp>(op));
  Value result = op->getNumResults() ? op->getResult(0) : Value();
  Home home = getHome(dest);
  auto isIdle = [&] {
    return getHome(source).isUndefined ||
           isSame(getHome(source).place, getWrittenPlace(dest, home.place));
  };

  if (Home relocated = relocations.lookup(op);
      relocated && copyBorder(op, relocated)) {
    home = relocated;
    bind(dest, home);
  }
  if (!isIdle()) {
    if (isa<tensor::InsertSliceOp>(op))
      home = planWrite(dest, wishes.get(result));
    else if (!isa<scf::InParallelOp>(op->getParentOp()))
      forceWrite(op, getWrittenPlace(dest, home.place), &dest);
  }
  bindOperands(op);
  if (isIdle()) {
    plan.idleWrites.push_back(op);
  } else {
    Operation *obstacle = obstacles.lookup(op);
    plan.copies.push_back({obstacle ? Cause::StillRead : Cause::Elsewhere,
                           source.get().getType(), op,
                           obstacle ? obstacle : op});
  }
  if (result)
    define(result, {home.place, home.type, result});
}
