//===- Yields.cpp - What a loop passes on to the next iteration -----------===//

#include "Planner.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// The buffers that a tensor in `place` may be in.
static SmallVector<const Buffer *, 2> getBuffers(const Place *place) {
  SmallVector<const Buffer *, 2> buffers = {place->buffer};
  for (const Place *other : place->buffer->mayBe)
    buffers.push_back(other->buffer);
  return buffers;
}

/// The allocation of the yielded buffer, if the loop can carry it instead.
Name Planner::findSpare(Operation *loop, const Carry &carry) const {
  Type type = carry.yield->get().getType();
  MemRefType identity =
      getIdentityType(type, carry.start.getBuffer().memorySpace);
  Home whole = wholes.lookup(&carry.yielded.getBuffer());
  if (!isa<scf::ForOp>(loop) || !identity || !identity.hasStaticShape() ||
      carry.yielded.getBuffer().kind != Kind::Temporary ||
      !carry.yielded.place->isWhole() || whole.type != identity ||
      carry.inner.type != identity)
    return {};
  Operation *made = whole.name.step
                        ? whole.name.step->anchor
                        : whole.name.value.getDefiningOp<tensor::EmptyOp>();
  Type madeType =
      whole.name.step ? whole.name.step->type : whole.name.value.getType();
  return made && made->getParentOp() == loop && madeType == type ? whole.name
                                                                 : Name();
}

void Planner::choosePasses(Operation *loop, MutableArrayRef<Carry> carries) {
  using Fate = Carry::Fate;
  // Each buffer goes on to the next iteration in one position at most.
  DenseMap<const Buffer *, Carry *> takers;
  DenseSet<const Buffer *> carried;
  for (Carry &carry : carries) {
    carried.insert(&carry.inner.getBuffer());
    if (carry.fate == Fate::Stays)
      takers[&carry.inner.getBuffer()] = &carry;
  }
  auto isOpen = [&](const Buffer *buffer) {
    return !takers.contains(buffer) &&
           buffer->lastUse <= timeline.getInterval(loop).end &&
           (!carried.contains(buffer) || passable.contains(buffer));
  };
  for (Carry &carry : carries) {
    const Home &yielded = carry.yielded;
    SmallVector<const Buffer *, 2> buffers = getBuffers(yielded.place);
    MemRefType assumed = carry.inner.type;
    if (carry.fate == Fate::Stays ||
        !passable.contains(&carry.inner.getBuffer()) ||
        findBan(yielded.place) || !llvm::all_of(buffers, isOpen) ||
        yielded.getBuffer().memorySpace !=
            carry.start.getBuffer().memorySpace ||
        (assumed && assumed != yielded.type && !hasDynamicLayout(assumed)))
      continue;
    carry.fate = Fate::Passes;
    for (const Buffer *buffer : buffers)
      takers[buffer] = &carry;
  }

  SmallVector<Carry *> copiedBack;
  for (Carry &carry : carries) {
    if (carry.fate == Fate::Passes && carry.keepsShape &&
        !carried.contains(&carry.yielded.getBuffer())) {
      if (!takers.contains(&carry.inner.getBuffer()))
        carry.spare = findSpare(loop, carry);
      if (!carry.spare && !options.allowReturnAllocsFromLoops)
        carry.fate = Fate::CopiedBack;
    }
    if (carry.fate == Fate::CopiedBack && carry.keepsShape)
      copiedBack.push_back(&carry);
  }
  // A buffer that is copied back into cannot go to another position.
  while (!copiedBack.empty()) {
    Carry *taker = takers.lookup(&copiedBack.pop_back_val()->inner.getBuffer());
    if (!taker || taker->fate != Fate::Passes)
      continue;
    taker->fate = Fate::CopiedBack;
    if (taker->keepsShape)
      copiedBack.push_back(taker);
  }
}

void Planner::planLoopYield(Operation *loop, MutableArrayRef<Carry> carries) {
  using Fate = Carry::Fate;
  for (Carry &carry : carries) {
    carry.yielded = getHome(*carry.yield);
    if (!isSameView(carry.yielded.place, carry.inner.place) &&
        !(carry.keepsShape && carry.yielded.isUndefined))
      carry.fate = Fate::CopiedBack;
  }
  choosePasses(loop, carries);

  DenseSet<const Buffer *> overwritten;
  for (Carry &carry : carries)
    if (carry.fate == Fate::CopiedBack && carry.keepsShape)
      overwritten.insert(&carry.inner.getBuffer());
  for (Carry &carry : carries) {
    Operation *yield = carry.yield->getOwner();
    bool isOverwritten =
        llvm::any_of(getBuffers(carry.yielded.place), [&](const Buffer *each) {
          return overwritten.contains(each);
        });
    if (carry.fate != Fate::CopiedBack || (carry.keepsShape && !isOverwritten))
      continue;
    carry.yielded =
        copyToNewBuffer(carry.yield->get(), yield, Cause::Yield, yield);
    if (!carry.keepsShape)
      carry.fate = Fate::Passes;
  }

  LoopEdit edit{loop, {}, {}};
  for (Carry &carry : carries) {
    Operation *yield = carry.yield->getOwner();
    if (carry.fate == Fate::CopiedBack)
      copy(carry.yielded, carry.inner, yield,
           {Cause::Yield, carry.yield->get().getType(), yield, nullptr});
    bind(*carry.yield,
         carry.fate == Fate::Passes ? carry.yielded : carry.inner);
    if (carry.fate != Fate::Passes) {
      edit.kept.push_back(carry.position);
      continue;
    }
    BaseMemRefType type = carry.yielded.type;
    if (auto tensor = dyn_cast<TensorType>(carry.yield->get().getType()))
      plan.pins.emplace_back(
          carry.yield,
          type ? type
               : bufferization::getMemRefTypeWithFullyDynamicLayout(
                     tensor, carry.yielded.getBuffer().memorySpace));
    if (carry.spare)
      edit.swaps.push_back({carry.position, carry.spare, carry.yielded.type});
  }
  if (isa<scf::ForOp, scf::WhileOp>(loop) && !carries.empty())
    plan.loops.push_back(std::move(edit));
}

void Planner::defineLoopResults(Operation *loop, ArrayRef<Carry> carries) {
  DenseMap<const Buffer *, const Carry *> byBuffer;
  for (const Carry &carry : carries)
    byBuffer[&carry.inner.getBuffer()] = &carry;
  // The initial values whose buffers may end up in the position of `carry`.
  auto addStarts = [&](const Carry &carry, Merge &merge) {
    llvm::SmallSetVector<const Carry *, 2> sources;
    sources.insert(&carry);
    for (unsigned next = 0; next < sources.size(); ++next) {
      merge.members.push_back(sources[next]->start.place);
      if (sources[next]->fate == Carry::Fate::Passes)
        for (const Buffer *buffer : getBuffers(sources[next]->yielded.place))
          if (const Carry *source = byBuffer.lookup(buffer))
            sources.insert(source);
    }
  };
  auto describe = [&](Value result, const Carry &carry) {
    bool stays = carry.fate != Carry::Fate::Passes;
    Merge merge{result, {}, stays, carry.start.type};
    if (!stays)
      merge.type = getCommonType(carry.start.type, carry.yielded.type);
    addStarts(carry, merge);
    return merge;
  };

  SmallVector<Merge> merges;
  auto whileLoop = dyn_cast<scf::WhileOp>(loop);
  if (!whileLoop)
    for (const Carry &carry : carries)
      merges.push_back(describe(loop->getResult(carry.position), carry));
  for (OpResult result : loop->getResults()) {
    if (!whileLoop || !isTensor(result.getType()))
      continue;
    const Place *place =
        incoming.lookup(whileLoop.getAfterArguments()[result.getResultNumber()])
            .front();
    const Carry *carry = byBuffer.lookup(place->buffer);
    bool isCarried = carry && isSameView(place, carry->inner.place);
    Merge merge =
        isCarried ? describe(result, *carry) : Merge{result, {}, false, {}};
    if (!isCarried || whileLoop.getConditionOp()
                              .getArgs()[result.getResultNumber()]
                              .getType() != carry->yield->get().getType())
      merge.type = {};
    if (!merge.isExact) {
      merge.members.push_back(place);
      for (const Buffer *buffer : getBuffers(place))
        if (const Carry *source = byBuffer.lookup(buffer))
          addStarts(*source, merge);
    }
    merges.push_back(std::move(merge));
  }
  defineMerged(merges, timeline.getInterval(loop).end, loop->getNextNode());
}
