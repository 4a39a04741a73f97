//===- Uniform.cpp - Fills again instead of copying -----------------------===//
//
// After CSE, one empty or filled tensor starts every accumulator of its shape.
// To fill again moves half the bytes of a copy, and nothing need keep the
// first.
//
//===----------------------------------------------------------------------===//

#include "../Buffers/Layout.h"
#include "../Support/Compat.h"
#include "Prepare.h"
#include "kerf/Analysis/Access.h"
#include "kerf/Analysis/Contents.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
class Unsharer {
public:
  Unsharer(Effects &effects, RewriterBase &rewriter)
      : effects(effects), rewriter(rewriter) {}

  void visit(Operation *op);
  void eraseUnused();

private:
  /// A tensor whose elements are all the same, or all unspecified.
  struct Source {
    /// Null if they are unspecified.
    OpFoldResult element;
    /// The tensor that this is a view of, or else itself.
    Value root;
    /// The sizes that its type leaves dynamic.
    SmallVector<Value, 0> sizes;
  };

  void record(Operation *op);
  void inlineInputs(linalg::GenericOp op);
  bool replaceScalar(Operation *op, const Source &source);
  bool mayKeep(OpOperand &use, const Source &source);
  bool moveDown(Value tensor);
  void unshare(OpOperand &use, const Source &source);

  Effects &effects;
  RewriterBase &rewriter;
  DenseMap<Value, Source> sources;
  /// How many uses of each root, or of its views, are still to be visited.
  DenseMap<Value, unsigned> numUsesLeft;
  SmallVector<Operation *> definitions;
};
} // namespace

/// What `op` writes to every element, if it is a fill in generic form.
static Value getFilledValue(linalg::GenericOp op) {
  Block &body = *op.getBlock();
  if (op->getNumOperands() != 1 || !llvm::hasSingleElement(body) ||
      !op.getIndexingMapsArray().front().isPermutation())
    return {};
  Value value = body.front().getOperand(0);
  return value.getParentBlock() == &body ? Value() : value;
}

void Unsharer::record(Operation *op) {
  auto type = op->getNumResults() == 1
                  ? dyn_cast<RankedTensorType>(op->getResult(0).getType())
                  : nullptr;
  if (!type || type.getEncoding() || isMasked(op))
    return;
  Value result = op->getResult(0);
  Source source{{}, result, {}};
  if (effects.isView(op)) {
    source = sources.lookup(op->getOperand(0));
    source.sizes.clear();
    if (!source.root || !type.hasStaticShape())
      return;
  } else if (isa<tensor::EmptyOp>(op)) {
    source.sizes = op->getOperands();
  } else if (!isa<ub::PoisonOp>(op) || !type.hasStaticShape()) {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    source.element = getUniformElement(result);
    if (Value value = generic ? getFilledValue(generic) : Value())
      source.element = value;
    else if (source.element && op->getNumOperands() > 0)
      source.element = op->getOperand(0);
    if (!source.element || !type.getElementType().isSignlessIntOrIndexOrFloat())
      return;
    if (auto splat = dyn_cast<tensor::SplatOp>(op))
      source.sizes = splat.getDynamicSizes();
    if (isa<linalg::LinalgOp>(op)) {
      // A fill of any other tensor may be meant to write that tensor's buffer.
      auto empty = op->getOperands().back().getDefiningOp<tensor::EmptyOp>();
      if (!empty || llvm::any_of(op->getDiscardableAttrs(), [](auto each) {
            return each.getName() !=
                   linalg::LinalgDialect::kMemoizedIndexingMapsAttrName;
          }))
        return;
      source.sizes = empty.getDynamicSizes();
    }
  }
  numUsesLeft[source.root] += result.getNumUses();
  sources[result] = std::move(source);
  definitions.push_back(op);
}

void Unsharer::inlineInputs(linalg::GenericOp op) {
  for (unsigned number = op.getNumDpsInputs(); number-- > 0;) {
    auto found = sources.find(op->getOperand(number));
    if (found == sources.end() || !found->second.element)
      continue;
    // An init must give the loops their sizes.
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    if (!maps.back().isPermutation())
      return;
    --numUsesLeft[found->second.root];
    rewriter.replaceAllUsesWith(
        op.getBlock()->getArgument(number),
        materialize(rewriter, op.getLoc(), found->second.element));
    maps.erase(maps.begin() + number);
    rewriter.modifyOpInPlace(op, [&] {
      op.getBlock()->eraseArgument(number);
      op.getInputsMutable().erase(number);
      op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
    });
  }
}

bool Unsharer::replaceScalar(Operation *op, const Source &source) {
  if (isa<tensor::ExtractOp>(op) && source.element) {
    rewriter.replaceOp(op, materialize(rewriter, op->getLoc(), source.element));
    return true;
  }
  auto query = dyn_cast<tensor::DimOp>(op);
  if (!query)
    return false;
  auto type = cast<RankedTensorType>(op->getOperand(0).getType());
  int64_t dim = query.getConstantIndex().value_or(-1);
  if (dim < 0 || dim >= type.getRank() || !type.isDynamicDim(dim))
    return false;
  rewriter.replaceOp(op, source.sizes[type.getDynamicDimIndex(dim)]);
  return true;
}

/// Whether `use` may as well write the tensor that exists anyway.
bool Unsharer::mayKeep(OpOperand &use, const Source &source) {
  Value tensor = use.get(), root = source.root;
  auto isInsertInto = [](OpOperand &each) {
    return isa<tensor::InsertSliceOp>(each.getOwner()) &&
           each.getOperandNumber() == 1;
  };
  if (root.getParentBlock() != use.getOwner()->getBlock() ||
      !isa<tensor::EmptyOp, linalg::LinalgOp>(root.getDefiningOp()))
    return false;
  // A slice that is updated and goes straight back.
  if (tensor != root)
    return source.element && numUsesLeft[root] == 1 &&
           !root.hasNUsesOrMore(8) &&
           llvm::any_of(root.getUses(), isInsertInto);
  return numUsesLeft[root] == 0 &&
         llvm::any_of(root.getUses(), [&](OpOperand &other) {
           Operation *user = other.getOwner();
           return &other != &use &&
                  (effects.isView(user) ? !user->use_empty()
                                        : bool(source.element));
         });
}

/// The box that `use` and the inserts after it cover before any op can see it.
static std::optional<StaticBox> findOverwritten(OpOperand &use) {
  std::optional<StaticBox> box;
  for (OpOperand *next = &use; isa<tensor::InsertSliceOp>(next->getOwner()) &&
                               next->getOperandNumber() == 1;) {
    Operation *insert = next->getOwner();
    std::optional<StaticBox> piece = getStaticInterior(insert);
    if (!piece || (box && !extend(*box, *piece)))
      break;
    if (!box)
      box = piece;
    if (!insert->hasOneUse())
      break;
    next = &*insert->use_begin();
  }
  return box;
}

/// Moves an empty tensor or its fill to the insertion point, if it has one use.
bool Unsharer::moveDown(Value tensor) {
  auto fill = tensor.getDefiningOp<linalg::FillOp>();
  auto empty = (fill ? fill.output() : tensor).getDefiningOp<tensor::EmptyOp>();
  if (!empty || !empty->hasOneUse() || !tensor.hasOneUse())
    return false;
  Operation *place = &*rewriter.getInsertionPoint();
  rewriter.moveOpBefore(empty, place);
  if (fill)
    rewriter.moveOpBefore(fill, place);
  return true;
}

void Unsharer::unshare(OpOperand &use, const Source &source) {
  Operation *op = use.getOwner();
  if (isa<func::CallOp, bufferization::ToBufferOp>(op) || !effects.isKnown(op))
    return;
  if (isa<bufferization::MaterializeInDestinationOp>(op) &&
      source.root.getDefiningOp<arith::ConstantOp>())
    return;
  OperandEffect effect = effects.get(use);
  bool isCopied = (SliceOp::get(op) && !effects.isView(op) &&
                   use.getOperandNumber() == 0) ||
                  (isa<scf::YieldOp>(op) && isa<scf::ForOp>(op->getParentOp()));
  bool isSplat = use.get().getDefiningOp<tensor::SplatOp>();
  bool isPoison = source.root.getDefiningOp<ub::PoisonOp>();
  if ((!effect.writes && !isCopied && !isPoison) ||
      (isa<tensor::ParallelInsertSliceOp>(op) && effect.writes) ||
      (effect.writes && effect.reads && !isSplat && mayKeep(use, source)))
    return;

  Location loc = use.get().getLoc();
  auto type = cast<RankedTensorType>(use.get().getType());
  std::optional<StaticBox> covered =
      source.element ? findOverwritten(use) : std::nullopt;
  // To spare a small part is not worth more ops.
  if (covered &&
      estimateBytes(type.clone(covered->sizes)) * 16 < estimateBytes(type))
    covered.reset();
  if (!covered && (effect.reads || !source.element) && moveDown(use.get()))
    return;

  Value fresh = tensor::EmptyOp::create(rewriter, loc, type, source.sizes);
  if (covered) {
    for (const StaticBox &box : getBorder(type.getShape(), *covered))
      fresh = insertFill(rewriter, loc, source.element, fresh,
                         getMixed(box, op->getContext()));
  } else if (source.element && effect.reads) {
    fresh = createFill(rewriter, loc, source.element, fresh);
  }
  rewriter.modifyOpInPlace(op, [&] { use.set(fresh); });
}

void Unsharer::visit(Operation *op) {
  Operation *parent = op->getParentOp();
  rewriter.setInsertionPoint(
      isMasked(op) || isa<compat::InParallelOpInterface>(parent) ? parent : op);
  if (auto generic = dyn_cast<linalg::GenericOp>(op); generic && !isMasked(op))
    inlineInputs(generic);
  for (OpOperand &use : op->getOpOperands()) {
    auto found = sources.find(use.get());
    if (found == sources.end())
      continue;
    --numUsesLeft[found->second.root];
    if (replaceScalar(op, found->second))
      return;
    unshare(use, found->second);
  }
  record(op);
}

void Unsharer::eraseUnused() {
  for (Operation *op : llvm::reverse(definitions))
    if (op->use_empty())
      rewriter.eraseOp(op);
}

void kerf::unshareUniformTensors(ArrayRef<Operation *> ops, Effects &effects,
                                 RewriterBase &rewriter) {
  Unsharer unsharer(effects, rewriter);
  for (Operation *op : ops)
    unsharer.visit(op);
  unsharer.eraseUnused();
}
