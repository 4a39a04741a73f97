//===- Lifter.cpp - Rewrite ops on buffers as ops on tensors --------------===//

#include "Validate/Buffers/Lifter.h"

#include "Validate/Locations.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

/// Calls are inlined, and the body of a loop is lifted several times.
static constexpr int64_t maxLiftedOps = 1'000'000;
static constexpr size_t maxInlinedCalls = 32;

Lifter::Lifter(Block &entry, Role role, bool carriesViews)
    : builder(ImplicitLocOpBuilder::atBlockEnd(entry.getParentOp()->getLoc(),
                                               &entry)),
      views(builder),
      memory(views, role, [this](const Twine &why) { refuse(why); }),
      role(role), carriesViews(carriesViews), entry(entry) {}

Lifter::~Lifter() {
  for (Region &region : regions)
    region.dropAllReferences();
}

void Lifter::refuse(const Twine &why) {
  if (obstacle.empty())
    obstacle = (describeOp(current) + " " + why).str();
}

SmallVector<Value> Lifter::get(ValueRange values) const {
  return llvm::map_to_vector(values, [&](Value value) { return get(value); });
}

OpFoldResult Lifter::getIndex(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    index = get(value);
  std::optional<int64_t> number = getConstantIntValue(index);
  // A negative size would not fit in a type.
  if (number && (*number >= 0 || isa<Attribute>(index)))
    return builder.getIndexAttr(*number);
  return index;
}

void Lifter::forward(ValueRange from, ValueRange to) {
  for (auto [source, target] : llvm::zip_equal(from, to)) {
    if (isBuffer(source))
      setView(target, getView(source));
    else
      mapping.map(target, get(source));
  }
}

Value Lifter::read(Value memref) {
  return views.castTo(memory.read(getView(memref)),
                      getLiftedType(memref.getType()));
}

DenseSet<const BufferView *> Lifter::getOuterViews(Operation *op) const {
  SetVector<Value> used(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  DenseSet<const BufferView *> outer;
  for (Value value : llvm::make_filter_range(used, isBuffer))
    for (const BufferView *view = getView(value); view; view = view->parent)
      outer.insert(view);
  return outer;
}

Region &Lifter::startRegion() {
  Region &region = regions.emplace_back();
  builder.setInsertionPointToStart(&region.emplaceBlock());
  return region;
}

/// What is on the stack of `block` is gone when it ends.
static void liftScope(Lifter &lifter, Block &block, ValueRange results) {
  unsigned firstBuffer = lifter.views.getNumBuffers();
  lifter.liftBlock(block);
  if (lifter.hasRefused())
    return;
  lifter.forward(block.getTerminator()->getOperands(), results);
  for (Value result : llvm::make_filter_range(results, isBuffer)) {
    Buffer *buffer = lifter.getView(result)->buffer;
    if (buffer->id >= firstBuffer && !buffer->rights.mayReturn)
      lifter.refuse("may give a buffer that is on its own stack");
  }
}

static bool liftInlined(Lifter &lifter, Operation *op) {
  if (auto region = dyn_cast<scf::ExecuteRegionOp>(op);
      region && region.getRegion().hasOneBlock() &&
      isa<scf::YieldOp>(region.getRegion().front().back())) {
    liftScope(lifter, region.getRegion().front(), op->getResults());
    return true;
  }
  auto call = dyn_cast<func::CallOp>(op);
  auto callee = call ? lifter.symbols.lookupNearestSymbolFrom<func::FuncOp>(
                           op, call.getCalleeAttr())
                     : nullptr;
  if (!callee || callee.isExternal())
    return false;
  if (!callee.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(callee.front().back()) ||
      llvm::is_contained(lifter.callStack, callee) ||
      lifter.callStack.size() >= maxInlinedCalls) {
    lifter.refuse("cannot be inlined");
    return true;
  }
  lifter.callStack.push_back(callee);
  lifter.forward(call.getOperands(), callee.getArguments());
  liftScope(lifter, callee.front(), op->getResults());
  lifter.callStack.pop_back();
  return true;
}

bool isLiftable(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref ? memref.isStrided() &&
                      TensorType::isValidElementType(memref.getElementType()) &&
                      !isa<BaseMemRefType>(memref.getElementType())
                : !isa<BaseMemRefType>(type);
}

void Lifter::lift(Operation *op) {
  llvm::SaveAndRestore lifting(current, op);
  builder.setLoc(op->getLoc());
  if (++numOps > maxLiftedOps)
    return refuse("is in too much inlined or nested code");
  if (!llvm::all_of(op->getResultTypes(), isLiftable))
    return refuse("gives a memref without a rank or strides");
  for (auto *kind : {liftAllocation, liftView, liftAccess, liftBranch, liftLoop,
                     liftForall, liftInlined})
    if (kind(*this, op))
      return;
  if (llvm::any_of(op->getOperands(), isBuffer) ||
      llvm::any_of(op->getResults(), isBuffer))
    return refuse("is not modelled on buffers");
  Operation *lifted =
      cloneOnTensors(*this, op, get(op->getOperands()), op->getResultTypes());
  mapping.map(op->getResults(), findFirstCopy(lifted)->getResults());
}

/// Views are told apart by the values of their indices, so an index that is
/// computed twice in one block must be one value.
Operation *Lifter::findFirstCopy(Operation *lifted) {
  if (lifted->getNumResults() != 1 || !lifted->getResultTypes()[0].isIndex() ||
      !isa_and_present<affine::AffineDialect, arith::ArithDialect>(
          lifted->getDialect()) ||
      lifted->getNumRegions() != 0 || !isMemoryEffectFree(lifted))
    return lifted;
  std::vector<const void *> identity = {
      lifted->getBlock(), lifted->getName().getAsOpaquePointer(),
      lifted->getAttrDictionary().getAsOpaquePointer()};
  for (Value operand : lifted->getOperands())
    identity.push_back(operand.getAsOpaquePointer());
  return indexOps.try_emplace(std::move(identity), lifted).first->second;
}

void Lifter::liftBlock(Block &block) {
  for (Operation &op : block.without_terminator())
    if (!hasRefused())
      lift(&op);
  if (current)
    builder.setLoc(current->getLoc());
}

} // namespace mlir::kerf::validate
