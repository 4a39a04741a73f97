//===- Destinations.cpp - Computes a tensor where it is wanted ------------===//

#include "Pieces.h"
#include "Planner.h"

#include "../Geometry/Coordinates.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using bufferization::MaterializeInDestinationOp;

bool Planner::canHop(OpOperand &link, Operation *anchor) {
  Operation *op = link.getOwner();
  Value tensor = link.get();
  bool isStatic = cast<ShapedType>(tensor.getType()).hasStaticShape();
  if (isa<tensor::CollapseShapeOp, tensor::ExtractSliceOp>(op))
    return isStatic;
  if (isa<tensor::ExpandShapeOp>(op))
    return isStatic || speculator.isSafeAt(op, anchor);
  if (isa<tensor::CastOp>(op))
    return isa<RankedTensorType>(op->getResult(0).getType()) &&
           (indices.getShape(tensor) == indices.getShape(op->getResult(0)) ||
            speculator.isSafeAt(op, anchor));
  if (!isTensor(op->getOperand(1).getType()))
    return true;
  SliceOp slice = SliceOp::get(op);
  if (!slice)
    return indices.getShape(tensor) == indices.getShape(op->getOperand(1));

  // The lowering to LLVM may compute wrong addresses in a reversed view.
  Box box = indices.getBox(slice);
  if (runsBackwards(box))
    return false;
  // The producer takes the sizes of its work from its inputs.
  for (auto [dim, kept] : llvm::enumerate(slice.getKeptDims()))
    if (!Facts().provesEqual(indices.getDim(tensor, dim), box[kept].size))
      return false;
  return llvm::all_of(
             slice.getIndexOperands(),
             [&](Value each) { return canRecompute(each, anchor, order); }) &&
         speculator.isSafeAt(op, anchor);
}

Home Planner::hop(const Home &outer, OpOperand &link, Operation *anchor) {
  Operation *op = link.getOwner();
  if (isa<MaterializeInDestinationOp>(op))
    return link.get().getType() == op->getOperand(1).getType() ||
                   !isTensor(op->getOperand(1).getType())
               ? outer
               : Home();
  Home home;
  SliceOp slice = isCopyingWrite(op) ? SliceOp::get(op) : SliceOp();
  if (slice) {
    home.place = places.getSlice(outer.place, indices.getBox(slice),
                                 slice.getKeptDims());
    home.type = getSliceType(outer.type, slice);
  } else if (isa<tensor::CastOp>(op)) {
    home.place = outer.place;
    home.type = getCastType(outer.type, link.get().getType());
  } else {
    // Both this reshape and its inverse must be views.
    if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
      home.type =
          getCollapsedType(outer.type, expand.getReassociationIndices());
    else
      home.type = getExpandedType(outer.type, link.get().getType(),
                                  getCollapsedGroups(op));
    if (!home.type || !getViewType(home.type, op) ||
        home.type.getShape() !=
            cast<ShapedType>(link.get().getType()).getShape())
      return {};
    home.place = places.getReshape(outer.place, indices.getShape(link.get()));
  }
  Step &step = addStep(slice ? Step::Kind::Slot : Step::Kind::Inverse, anchor,
                       outer.name);
  step.op = op;
  step.type = cast<RankedTensorType>(link.get().getType());
  home.name = &step;
  return home;
}

bool Planner::suits(const Home &home, Wish wish, Attribute memorySpace) const {
  if (home.getBuffer().memorySpace != memorySpace)
    return false;
  Operation *user = wish.fussyUser;
  if (!user || !home.type || home.type.getLayout().isIdentity())
    return true;
  if (!isa<tensor::CollapseShapeOp>(user))
    return false;
  // The collapse may be of a reshape, so ask of its own source alone.
  auto source = cast<ShapedType>(user->getOperand(0).getType());
  return source.getShape() == home.type.getShape() &&
         getViewType(home.type, user);
}

/// The `tensor.empty` that `root` is, or fills.
static tensor::EmptyOp getEmpty(Value root) {
  if (auto fill = root.getDefiningOp<linalg::FillOp>())
    root = fill.output();
  return root.getDefiningOp<tensor::EmptyOp>();
}

bool Planner::isEarlyRoot(Value tensor, Operation *anchor) {
  tensor::EmptyOp empty = getEmpty(tensor);
  auto fill = tensor.getDefiningOp<linalg::FillOp>();
  return empty && !homes.contains(empty) &&
         (!fill ||
          (empty->hasOneUse() && canRecompute(fill.value(), anchor, order))) &&
         empty->getBlock() == anchor->getBlock() &&
         llvm::all_of(empty.getDynamicSizes(), [&](Value size) {
           return canRecompute(size, anchor, order);
         });
}

/// Gives `root` the home that is offered if it is free, and else another.
Home Planner::settleRoot(Value root, Home home, Operation *anchor) {
  Value empty = getEmpty(root);
  Attribute space = getMemorySpace(root.getType());
  if (!home || !suits(home, wishes.get(root), space) || !isFree(home.place))
    home = root == empty ? findEnclosure(root, anchor) : Home();
  if (!home)
    home = allocate(empty, {}, anchor);
  home.isUndefined = true;
  define(empty, home);
  noteWrite(home.place);
  if (root == empty)
    return home;
  Operation *fill = root.getDefiningOp();
  addStep(Step::Kind::Move, anchor, {}).op = fill;
  plannedEarly.insert(fill);
  bindOperands(fill);
  home.isUndefined = false;
  define(root, home);
  return home;
}

/// With `restrict`, a memref is ours from its last use up to `materialize`.
Home Planner::adoptDestination(Operation *materialize, Operation *anchor) {
  constexpr unsigned kMaxDistance = 256;
  auto op = cast<MaterializeInDestinationOp>(materialize);
  auto type = dyn_cast<MemRefType>(op.getDest().getType());
  if (adopted.contains(op.getDest()))
    return relocations.lookup(materialize);
  if (!op.getRestrict() || !type || !order.isAvailable(op.getDest(), anchor) ||
      type.getShape() != op.getSource().getType().getShape())
    return {};
  unsigned distance = 0;
  for (Operation *each = anchor; each != op; each = each->getNextNode())
    if (++distance > kMaxDistance || !isMemoryEffectFree(each))
      return {};
  Step &step = addStep(Step::Kind::Adopt, anchor, op.getDest());
  step.type = cast<RankedTensorType>(op.getSource().getType());
  Home home = createHome(op.getSource(), Kind::Explicit, type);
  home.name = &step;
  adopted[op.getDest()] = &home.getBuffer();
  return relocations[materialize] = wholes[&home.getBuffer()] = home;
}

/// Follows wishes outward, up to a tensor that has a home.
Home Planner::findBase(OpOperand *link, Operation *anchor,
                       SmallVectorImpl<Hop> &hops) {
  while (link) {
    Operation *op = link->getOwner();
    if (op->hasTrait<OpTrait::IsTerminator>())
      return yieldTargets.lookup(link);
    if (!canHop(*link, anchor))
      return {};
    if (!isCopyingWrite(op)) {
      hops.push_back({link, {}});
      link = wishes.get(op->getResult(0)).link;
      continue;
    }
    Value dest = op->getOperand(1);
    if (!isTensor(dest.getType())) {
      hops.push_back({link, {}});
      return adoptDestination(op, anchor);
    }
    if (Home relocated = relocations.lookup(op)) {
      hops.push_back({link, {}});
      return relocated;
    }
    // Earlier inserts that are still to come must leave the box alone.
    if (isa<tensor::InsertSliceOp>(op)) {
      Chains::Link at = chains.get(op);
      ArrayRef<Operation *> inserts = at.chain->getInserts();
      unsigned numPast =
          llvm::partition_point(inserts,
                                [&](Operation *each) {
                                  return homes.contains(each->getResult(0));
                                }) -
          inserts.begin();
      if (!at.chain->isClearSince(numPast, at.position))
        return {};
      dest = at.chain->getVersion(numPast);
    }
    if (Home home = homes.lookup(dest)) {
      hops.push_back({link, {}});
      return home;
    }
    if (!isEarlyRoot(dest, anchor))
      return {};
    hops.push_back({link, dest});
    link = wishes.get(dest).link;
    // A root that is also a source may lead back here.
    if (link && timeline.getInterval(link->getOwner()).begin <=
                    timeline.getInterval(op).begin)
      break;
  }
  return {};
}

Home Planner::resolve(Wish wish, Operation *anchor) {
  if (!wish || !mayPlace ||
      getAnchor(wish.link->getOwner())->getBlock() != anchor->getBlock())
    return {};
  SmallVector<Hop> hops;
  Home home = findBase(wish.link, anchor, hops);
  for (const Hop &each : llvm::reverse(hops)) {
    if (each.root)
      home = homes.contains(each.root) ? Home()
                                       : settleRoot(each.root, home, anchor);
    if (home)
      home = hop(home, *each.link, anchor);
  }
  home.isUndefined = true;
  return home;
}

void Planner::planEmpty(Operation *op) {
  Value empty = op->getResult(0);
  if (homes.contains(empty))
    return;
  ArrayRef<Timeline::Use> uses = timeline.getUses(empty);
  if (mayPlace && uses.size() == 1 &&
      isa<tensor::InsertSliceOp>(uses.front().operand->getOwner())) {
    settleRoot(empty, resolve(wishes.get(empty), op), op);
    return;
  }
  Home home = createHome(
      empty, Kind::Temporary,
      getIdentityType(empty.getType(), getMemorySpace(empty.getType())));
  home.isUndefined = true;
  define(empty, home);
}
