//===- Enclosures.cpp - Builds a tensor around its pieces -----------------===//
//
// A piece that is large need not move to the tensor that it is inserted into.
// That tensor can come to it: either there is room around the piece already, or
// the piece is computed in a new buffer and only the border is copied.
//
//===----------------------------------------------------------------------===//

#include "Pieces.h"
#include "Planner.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

Home Planner::getWindow(const Home &whole, ArrayRef<int64_t> offsets,
                        RankedTensorType type, Operation *anchor) {
  Box box;
  for (auto [offset, size] : llvm::zip_equal(offsets, type.getShape()))
    box.push_back({offset, size, 1});
  Home home{places.getSlice(whole.place, box), whole.type, whole.name};
  if (home.place == whole.place)
    return home;
  Step &step = addStep(Step::Kind::Window, anchor, whole.name);
  step.type = type;
  step.offsets.assign(offsets.begin(), offsets.end());
  home.name = &step;
  if (whole.type)
    home.type = memref::SubViewOp::inferResultType(
        whole.type, offsets, type.getShape(),
        SmallVector<int64_t>(offsets.size(), 1));
  return home;
}

/// Where in its buffer a tensor of `shape` starts, if its part `box` is
/// `piece`.
static std::optional<SmallVector<int64_t>>
findOrigin(const Place *piece, BoxRef box, ArrayRef<int64_t> shape) {
  const Place *whole = piece->buffer->whole;
  piece = piece->canonical;
  if (piece->frame != whole || piece->box.size() != box.size())
    return std::nullopt;
  SmallVector<int64_t> origin;
  for (auto [has, wants, size, extent] :
       llvm::zip_equal(piece->box, box, shape, whole->shape)) {
    std::optional<int64_t> start = (has.offset - wants.offset).getConstant();
    if (!start || !extent.isConstant() || *start < 0 ||
        *start + size > extent.getAddend() || !(has.size == wants.size) ||
        !(has.stride == wants.stride))
      return std::nullopt;
    origin.push_back(*start);
  }
  return origin;
}

Home Planner::findEnclosure(Value root, Operation *anchor) {
  constexpr unsigned kMaxPieces = 128;
  auto type = cast<RankedTensorType>(root.getType());
  ArrayRef<Timeline::Use> uses = timeline.getUses(root);
  if (!type.hasStaticShape() || uses.size() != 1 ||
      !isa<tensor::InsertSliceOp>(uses.front().operand->getOwner()) ||
      uses.front().operand->getOperandNumber() != 1)
    return {};
  Chain &chain = *chains.get(uses.front().operand->getOwner()).chain;
  ArrayRef<Operation *> inserts = chain.getInserts();
  if (inserts.size() > kMaxPieces)
    return {};

  // The largest piece that has a home says where the tensor would be.
  std::optional<SmallVector<int64_t>> origin;
  Home whole;
  double largest = 0;
  for (auto [position, insert] : llvm::enumerate(inserts)) {
    Home piece = homes.lookup(insert->getOperand(0));
    double bytes = estimateBytes(insert->getOperand(0).getType());
    if (!piece || piece.isUndefined || bytes <= largest)
      continue;
    if (auto found =
            findOrigin(piece.place, chain.getBox(position), type.getShape())) {
      origin = std::move(found);
      whole = wholes.lookup(&piece.getBuffer());
      largest = bytes;
    }
  }
  if (!origin || !whole.type || !whole.type.isStrided() ||
      whole.type.getElementType() != type.getElementType() ||
      !whole.type.hasStaticShape() || type.getEncoding() ||
      !(whole.name.step
            ? whole.name.step->anchor->getBlock()->findAncestorOpInBlock(
                  *anchor) != nullptr
            : order.isAvailable(whole.name.value, anchor)))
    return {};

  Home home = getWindow(whole, *origin, type, anchor);
  double bytesInPlace = 0;
  for (auto [position, insert] : llvm::enumerate(inserts)) {
    Home piece = homes.lookup(insert->getOperand(0));
    const Place *slot = places.getSlice(home.place, chain.getBox(position));
    if (piece && isSame(piece.place, slot))
      bytesInPlace += estimateBytes(insert->getOperand(0).getType());
    else if (whole.getBuffer().kind != Kind::Temporary || !isFree(slot))
      return {};
  }
  Wish wish = wishes.get(root);
  return bytesInPlace * 4 >= estimateBytes(type) &&
                 suits(home, wish, getMemorySpace(type))
             ? home
             : Home();
}

Home Planner::relocateInsert(Wish wish, Operation *anchor) {
  auto insert = dyn_cast<tensor::InsertSliceOp>(wish.link->getOwner());
  Home dest = insert ? homes.lookup(insert.getDest()) : Home();
  if (!dest || relocations.contains(insert) || !getStaticInterior(insert))
    return {};
  // Unless the destination is copied anyway, the result must be free to leave
  // it, and the border must be the lesser part.
  Buffer &buffer = dest.getBuffer();
  Wish onward = wishes.get(insert.getResult());
  if (!findBan(dest.place) &&
      (!dest.place->isWhole() ||
       !(buffer.kind == Kind::Temporary || passable.contains(&buffer)) ||
       estimateBytes(insert.getSourceType()) * 2 <=
           estimateBytes(insert.getDestType())))
    return {};
  Home home = onward ? yieldTargets.lookup(onward.link) : Home();
  if (!home || !suits(home, onward, buffer.memorySpace) || !isFree(home.place))
    home = allocate(insert.getDest(), dest, anchor);
  relocations[insert] = home;
  return hop(home, *wish.link, anchor);
}

bool Planner::copyBorder(Operation *op, const Home &relocated) {
  auto insert = cast<tensor::InsertSliceOp>(op);
  OpOperand &dest = insert.getDestMutable();
  Home old = getHome(dest);
  if (!isSame(getHome(insert.getSourceMutable()).place,
              getWrittenPlace(dest, relocated.place)))
    return false;
  SmallVector<std::pair<Home, Home>> copies;
  for (const StaticBox &box :
       getBorder(insert.getDestType().getShape(), *getStaticInterior(insert))) {
    RankedTensorType type = insert.getDestType().clone(box.sizes);
    Home from = getWindow(old, box.offsets, type, op);
    copies.emplace_back(from, getWindow(relocated, box.offsets, type, op));
    if (!isFree(copies.back().second.place))
      return false;
  }
  for (auto &[from, to] : copies) {
    from.isUndefined = old.isUndefined;
    copy(from, to, op,
         {Cause::Border, to.name.step->type, op, obstacles.lookup(op)});
  }
  return true;
}
