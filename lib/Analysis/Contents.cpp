//===- Contents.cpp - Where the elements of a tensor come from ------------===//

#include "kerf/Analysis/Contents.h"

#include "Failures.h"
#include "Pieces.h"
#include "Uses.h"
#include "kerf/Geometry/BoxIndex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many forks of a chain a search follows.
static constexpr unsigned kMaxForks = 64;

/// Writes of which each is over the result of the one before. Where a version
/// is written twice, the second write starts a chain of its own.
struct Contents::Chain {
  // A read depends on every write before it, and so on their being valid.
  explicit Chain(unsigned rank) : boxes(rank, BoxIndex::Sizes::NonNegative) {}

  SmallVector<Operation *, 4> writes;
  BoxIndex boxes;
};

Contents::Contents(IndexAnalysis &indices) : indices(indices) {}
Contents::~Contents() = default;

static bool mayBeWrite(Operation *op) { return getWrittenTensor(op); }

static Value getDestination(Operation *write) {
  return getWrittenTensor(write)->get();
}

Contents::Place Contents::getPlace(Value version) {
  SmallVector<Operation *> unindexed;
  Place place;
  for (Operation *op = version.getDefiningOp(); mayBeWrite(op);
       op = getDestination(op).getDefiningOp()) {
    place = places.lookup(op);
    if (place.chain || (!SliceOp::get(op) && !Access::get(op, indices)))
      break;
    unindexed.push_back(op);
  }
  for (Operation *op : llvm::reverse(unindexed)) {
    Box box = Access::get(op, indices)->box;
    if (!place.chain || place.position + 1 != place.chain->writes.size())
      place.chain =
          chains.emplace_back(std::make_unique<Chain>(box.size())).get();
    place.position = place.chain->writes.size();
    place.chain->writes.push_back(op);
    place.chain->boxes.append(box);
    places[op] = place;
  }
  return place;
}

Value Contents::skipDisjointWrites(Value tensor, BoxRef box,
                                   const Facts &facts) {
  for (unsigned forks = 0; forks < kMaxForks; ++forks) {
    auto [chain, position] = getPlace(tensor);
    if (!chain)
      break;
    if (unsigned left = chain->boxes.visitOverlapping(
            box, position + 1, facts, [](unsigned) { return false; }))
      return chain->writes[left - 1]->getResult(0);
    tensor = getDestination(chain->writes.front());
  }
  return tensor;
}

void Contents::truncate(Place place) {
  while (place.chain->writes.size() > place.position)
    places.erase(place.chain->writes.pop_back_val());
  place.chain->boxes.truncate(place.position);
}

void Contents::notifyChanged(Operation *op) {
  Place place = places.lookup(op);
  if (!place.chain)
    return;
  bool isLinked =
      place.position == 0 || getDestination(op).getDefiningOp() ==
                                 place.chain->writes[place.position - 1];
  std::optional<Access> access = Access::get(op, indices);
  if (!isLinked || !access ||
      BoxRef(access->box) != place.chain->boxes[place.position])
    truncate(place);
}

void Contents::notifyErased(Operation *op) {
  if (Place place = places.lookup(op); place.chain)
    truncate(place);
}

static Uniform asUniform(Value element) {
  Attribute constant;
  if (matchPattern(element, m_Constant(&constant)) &&
      isa<IntegerAttr, FloatAttr>(constant) &&
      // Only `arith.constant` could make it again.
      arith::ConstantOp::isBuildableWith(constant, element.getType()))
    return constant;
  return element;
}

Uniform kerf::getUniformElement(Value tensor) {
  if (auto splat = tensor.getDefiningOp<tensor::SplatOp>())
    return asUniform(splat.getInput());
  Type elementType = getElementTypeOrSelf(tensor);
  if (auto fill = tensor.getDefiningOp<linalg::FillOp>())
    return fill.value().getType() == elementType ? asUniform(fill.value())
                                                 : Uniform();
  SplatElementsAttr constant;
  if (elementType.isSignlessIntOrIndexOrFloat() &&
      matchPattern(tensor, m_Constant(&constant)))
    return constant.getSplatValue<Attribute>();
  return {};
}

Uniform kerf::getPaddingElement(Operation *pad) {
  Block &body = cast<tensor::PadOp>(pad).getRegion().front();
  Uniform element = asUniform(body.getTerminator()->getOperand(0));
  auto value = dyn_cast<Value>(element);
  if ((value && value.getParentBlock() == &body) ||
      llvm::any_of(body.getArguments(),
                   [](Value at) { return !at.use_empty(); }) ||
      llvm::any_of(body, [](Operation &op) { return mayFail(&op); }))
    return {};
  return element;
}

Uniform kerf::getWrittenElement(Operation *write) {
  if (isa<tensor::InsertOp>(write))
    return asUniform(write->getOperand(0));
  return SliceOp::get(write) ? getUniformElement(write->getOperand(0))
                             : Uniform();
}

Uniform Contents::findUniformElement(Value tensor, BoxRef box,
                                     const Facts &facts) {
  Value origin = skipDisjointWrites(tensor, box, facts);
  Operation *op = origin.getDefiningOp();
  if (mayBeWrite(op)) {
    Uniform element = getWrittenElement(op);
    return element && contains(Access::get(op, indices)->box, box, facts) ==
                          Truth::Yes
               ? element
               : Uniform();
  }
  auto pad = dyn_cast_if_present<tensor::PadOp>(op);
  if (!pad)
    return getUniformElement(origin);
  std::optional<Padding> padding = Padding::get(pad, indices);
  return padding && isDisjoint(padding->interior, box, facts) == Truth::Yes
             ? getPaddingElement(pad)
             : Uniform();
}
