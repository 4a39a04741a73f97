//===- Views.cpp - The parts of a carried tensor that may be hoisted ------===//
//
// These are only guesses. Any view is sound, since the induction proves it.
//
//===----------------------------------------------------------------------===//

#include "Validate/Loops/Loops.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::kerf::validate;

SymbolicValue View::apply(Values &values, const SymbolicValue &whole) const {
  if (!window)
    return whole;
  SymbolicValue part = extractSlice(values, whole, *window);
  if (low.empty())
    return part;
  SymbolicElement border = part.at(low);
  border.specified = values.terms.boolean(false);
  return insertSlice(values, part, values.getUniform(paddedShape, border),
                     Window::getBox(low, part.shape));
}

namespace {
/// Follows the versions of each carried value through the body, in order.
class ViewFinder {
public:
  ViewFinder(Encoder &encoder, const Loop &loop)
      : encoder(encoder), terms(encoder.terms), loop(loop) {}

  SmallVector<View, 0> run(Operation *op);

private:
  void visit(Operation *op);
  void visitPad(tensor::PadOp pad);
  void inherit(Value from, Value to);
  /// The view of `window` of `tensor`, if that is a version of a carried value.
  std::optional<View> access(Value tensor, const Window &window, bool writes);
  void add(View view);
  Window getWindowAt(ValueRange indices, ArrayRef<int64_t> shape);

  Encoder &encoder;
  Terms &terms;
  const Loop &loop;
  /// What each tensor is a version of.
  DenseMap<Value, View> origins;
  DenseMap<const void *, size_t> numbers;
  SmallVector<View, 0> views;
};
} // namespace

void ViewFinder::inherit(Value from, Value to) {
  auto found = origins.find(from);
  if (found != origins.end() && isa<RankedTensorType>(to.getType()))
    origins.try_emplace(to, View(found->second));
}

void ViewFinder::add(View view) {
  view.moves = view.written && view.window->getAge() > loop.age;
  TermList first(loop.trips.size(), terms.number(0));
  for (Window::Axis &axis : view.window->axes)
    for (Term *term : {&axis.offset, &axis.size, &axis.stride})
      if (view.moves)
        *term = substitute(*term, loop.trips, first);
  unsigned age = view.window->getAge();
  for (Term term : llvm::concat<const Term>(view.low, view.paddedShape))
    age = std::max(age, term->age);
  if (age > loop.age)
    return;
  Key key(view.carried, view.low, view.paddedShape, view.moves);
  view.window->addTo(key);
  auto [place, isNew] = numbers.try_emplace(terms.intern(key), views.size());
  if (isNew)
    views.push_back(view);
  views[place->second].written |= view.written;
}

std::optional<View> ViewFinder::access(Value tensor, const Window &window,
                                       bool writes) {
  auto found = origins.find(tensor);
  if (found == origins.end())
    return std::nullopt;
  View view = found->second;
  view.window = view.window->compose(window);
  view.written = writes;
  add(view);
  view.written = false;
  return view;
}

Window ViewFinder::getWindowAt(ValueRange indices, ArrayRef<int64_t> shape) {
  Window window;
  for (auto [axis, index] : llvm::enumerate(indices)) {
    bool dropped = axis + shape.size() < indices.size();
    int64_t size = dropped ? 1 : shape[axis + shape.size() - indices.size()];
    window.axes.push_back({encoder.get(index).getScalar(), terms.number(size),
                           terms.number(1), dropped});
  }
  return window;
}

void ViewFinder::visitPad(tensor::PadOp pad) {
  auto found = origins.find(pad.getSource());
  if (found == origins.end())
    return;
  View view = found->second;
  view.low = encoder.getNumbers(pad.getMixedLowPad());
  view.paddedShape = encoder.get(pad.getResult()).shape;
  add(view);
}

void ViewFinder::visit(Operation *op) {
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op)) {
    if (std::optional<View> view =
            access(slice.getSource(), encoder.getWindow(slice, slice.getType()),
                   false))
      origins[slice] = *view;
  } else if (auto write = dyn_cast<tensor::InsertSliceOp>(op)) {
    access(write.getDest(), encoder.getWindow(write, write.getSourceType()),
           true);
  } else if (auto element = dyn_cast<tensor::ExtractOp>(op)) {
    access(element.getTensor(), getWindowAt(element.getIndices(), {}), false);
  } else if (auto store = dyn_cast<tensor::InsertOp>(op)) {
    access(store.getDest(), getWindowAt(store.getIndices(), {}), true);
  } else if (auto transfer = dyn_cast<VectorTransferOpInterface>(op)) {
    if (transfer.getPermutationMap().isMinorIdentity())
      access(transfer.getBase(),
             getWindowAt(transfer.getIndices(),
                         transfer.getVectorType().getShape()),
             isa<vector::TransferWriteOp>(op));
  } else if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    visitPad(pad);
  } else if (isa<tensor::CastOp>(op)) {
    inherit(op->getOperand(0), op->getResult(0));
  } else if (auto inner = dyn_cast<scf::ForOp>(op)) {
    for (auto [init, argument, result] :
         llvm::zip(inner.getInitArgs(), inner.getRegionIterArgs(),
                   inner.getResults())) {
      inherit(init, argument);
      inherit(init, result);
    }
  } else if (auto inner = dyn_cast<scf::WhileOp>(op)) {
    for (auto [init, argument] :
         llvm::zip(inner.getInits(), inner.getBeforeArguments()))
      inherit(init, argument);
  } else if (auto exit = dyn_cast<scf::ConditionOp>(op)) {
    scf::WhileOp owner = exit.getParentOp();
    for (auto [passed, argument, result] : llvm::zip(
             exit.getArgs(), owner.getAfterArguments(), owner.getResults())) {
      inherit(passed, argument);
      inherit(passed, result);
    }
  } else if (isa<scf::YieldOp>(op) &&
             isa<scf::IfOp, scf::IndexSwitchOp>(op->getParentOp())) {
    for (auto [yielded, result] :
         llvm::zip(op->getOperands(), op->getParentOp()->getResults()))
      inherit(yielded, result);
  }
  if (auto inPlace = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [init, result] :
         llvm::zip(inPlace.getDpsInits(), op->getResults()))
      inherit(init, result);
}

SmallVector<View, 0> ViewFinder::run(Operation *op) {
  SmallVector<View, 0> all;
  for (auto [number, argument] : llvm::enumerate(getCarried(op))) {
    View &whole = all.emplace_back();
    whole.carried = number;
    if (!isa<RankedTensorType>(argument.getType()))
      continue;
    origins[argument] = whole;
    origins[argument].window = Window::getWhole(loop.states[number].shape);
  }
  op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    // A branch that is never taken, or an opaque region, has not been encoded.
    auto isEncoded = [&](Value value) { return encoder.has(value); };
    if (inner != op && llvm::all_of(inner->getOperands(), isEncoded) &&
        llvm::all_of(inner->getResults(), isEncoded))
      visit(inner);
  });
  // What is written in one place is the most likely to be carried.
  for (bool likely : {true, false})
    for (const View &view : views)
      if ((view.written && !view.moves) == likely)
        all.push_back(view);
  return all;
}

SmallVector<View, 0> mlir::kerf::validate::findViews(Encoder &encoder,
                                                     Operation *op,
                                                     const Loop &loop) {
  return ViewFinder(encoder, loop).run(op);
}
