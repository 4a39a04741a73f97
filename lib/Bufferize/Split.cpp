//===- Split.cpp - Reads a roll or a halo where its pieces lie ------------===//
//
// A tensor that is put together from slices of others, only for elementwise ops
// to read it, need not exist: each op runs once for each piece.
//
//===----------------------------------------------------------------------===//

#include "../Buffers/Layout.h"
#include "Prepare.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <deque>

using namespace mlir;
using namespace mlir::kerf;

/// Each piece is an op more, so the copy must be worth that.
static constexpr unsigned kMaxPieces = 8, kMaxCells = 20;
static constexpr double kMinBytes = 16 << 10;

namespace {
/// Inserts of disjoint boxes that cover their result, last first.
struct Assembly {
  SmallVector<std::pair<Operation *, StaticBox>, 2> pieces;
};

/// An input that is the part of an assembly at `offsets`.
struct Input {
  const Assembly *assembly;
  SmallVector<int64_t, 4> offsets;
};

struct Consumer {
  /// For each loop, where its pieces start, and then its end.
  SmallVector<SmallVector<int64_t, 4>, 4> cuts;
  llvm::SmallDenseMap<unsigned, Input, 2> inputs;
};

class Splitter {
public:
  void consider(Operation *lastInsert);
  void split(ArrayRef<Operation *> ops, RewriterBase &rewriter);

private:
  using Consumers = llvm::SmallMapVector<Operation *, Consumer, 2>;
  bool addUse(OpOperand &use, const Input &input, Consumers &changed);

  std::deque<Assembly> assemblies;
  DenseMap<Operation *, Consumer> consumers;
};
} // namespace

static bool isPlainSlice(Operation *op) {
  SliceOp slice = SliceOp::get(op);
  return slice && getStaticInterior(op) && !slice.getPartType().getEncoding() &&
         slice.getPartType().getRank() == slice.getWholeType().getRank();
}

static bool overlap(const StaticBox &lhs, const StaticBox &rhs) {
  for (unsigned dim = 0; dim < lhs.sizes.size(); ++dim)
    if (lhs.offsets[dim] + lhs.sizes[dim] <= rhs.offsets[dim] ||
        rhs.offsets[dim] + rhs.sizes[dim] <= lhs.offsets[dim])
      return false;
  return true;
}

/// Whether `source` can be computed in the box that it is inserted into.
static bool isPlaceable(Value source) {
  constexpr unsigned kMaxUses = 16;
  while (isa_and_present<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(
             source.getDefiningOp()) &&
         source.hasOneUse())
    source = source.getDefiningOp()->getOperand(0);
  return source.getDefiningOp<DestinationStyleOpInterface>() &&
         !source.hasNUsesOrMore(kMaxUses) &&
         llvm::count_if(source.getUsers(),
                        llvm::IsaPred<tensor::InsertSliceOp>) <= 1;
}

static std::optional<Assembly> getCopiedAssembly(Operation *last) {
  double bytes = estimateBytes(last->getResult(0).getType());
  double covered = 0, copied = 0;
  Assembly assembly;
  for (Operation *op = last; bytes >= kMinBytes && covered < bytes;
       op = op->getOperand(1).getDefiningOp<tensor::InsertSliceOp>()) {
    if (!isPlainSlice(op) || (op != last && !op->hasOneUse()) ||
        assembly.pieces.size() == kMaxPieces)
      return std::nullopt;
    StaticBox box = *getStaticInterior(op);
    if (llvm::any_of(assembly.pieces,
                     [&](auto &piece) { return overlap(piece.second, box); }))
      return std::nullopt;
    assembly.pieces.emplace_back(op, std::move(box));
    double piece = estimateBytes(op->getOperand(0).getType());
    covered += piece;
    copied += isPlaceable(op->getOperand(0)) ? 0 : piece;
  }
  if (copied < kMinBytes || copied * 4 < bytes)
    return std::nullopt;
  return assembly;
}

static bool isSplittable(linalg::GenericOp op) {
  return op.getNumDpsInits() == 1 && op.hasPureTensorSemantics() &&
         !op.hasDynamicShape() && !op.hasIndexSemantics() &&
         op.getNumParallelLoops() == op.getNumLoops() &&
         op->getDiscardableAttrDictionary().empty() &&
         op.getIndexingMapsArray().back().isPermutation() &&
         !op.payloadUsesValueFromOperand(op.getDpsInitOperand(0)) &&
         llvm::all_of(op->getOperandTypes(),
                      [](Type type) {
                        auto tensor = dyn_cast<RankedTensorType>(type);
                        return !tensor || !tensor.getEncoding();
                      }) &&
         llvm::all_of(
             op.getIndexingMapsArray(),
             [](AffineMap map) { return map.isProjectedPermutation(true); }) &&
         llvm::all_of(*op.getBlock(), [](Operation &inner) {
           return inner.getNumRegions() == 0 && isMemoryEffectFree(&inner);
         });
}

bool Splitter::addUse(OpOperand &use, const Input &input, Consumers &changed) {
  auto op = dyn_cast<linalg::GenericOp>(use.getOwner());
  if (!op || !op.isDpsInput(&use) || !isSplittable(op) ||
      op->getBlock() != input.assembly->pieces.front().first->getBlock())
    return false;
  Consumer &consumer =
      changed.try_emplace(op, consumers.lookup(op)).first->second;
  if (consumer.cuts.empty())
    for (int64_t size : op.getStaticLoopRanges())
      consumer.cuts.push_back({0, size});
  consumer.inputs[use.getOperandNumber()] = input;
  for (auto [dim, index] :
       llvm::enumerate(op.getMatchingIndexingMap(&use).getResults())) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!loop)
      continue;
    SmallVector<int64_t, 4> &cuts = consumer.cuts[loop.getPosition()];
    for (const auto &[insert, box] : input.assembly->pieces) {
      int64_t cut = box.offsets[dim] - input.offsets[dim];
      if (cut > 0 && cut < cuts.back() && !llvm::is_contained(cuts, cut))
        cuts.insert(llvm::lower_bound(cuts, cut), cut);
    }
  }
  size_t numCells = 1;
  for (ArrayRef<int64_t> cuts : consumer.cuts)
    numCells *= cuts.size() - 1;
  return numCells <= kMaxCells;
}

void Splitter::consider(Operation *lastInsert) {
  std::optional<Assembly> found = getCopiedAssembly(lastInsert);
  if (!found)
    return;
  const Assembly &assembly = assemblies.emplace_back(std::move(*found));
  unsigned rank = assembly.pieces.front().second.sizes.size();
  Consumers changed;
  bool isGone = llvm::all_of(lastInsert->getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (!isa<tensor::ExtractSliceOp>(user))
      return addUse(use, {&assembly, SmallVector<int64_t, 4>(rank)}, changed);
    return isPlainSlice(user) &&
           llvm::all_of(user->getUses(), [&](OpOperand &inner) {
             return addUse(inner, {&assembly, getStaticInterior(user)->offsets},
                           changed);
           });
  });
  if (!isGone)
    return assemblies.pop_back();
  for (auto &[op, consumer] : changed)
    consumers[op] = std::move(consumer);
}

/// What the iterations in `cell` access of `operand`.
static StaticBox getAccessedBox(linalg::GenericOp op, OpOperand &operand,
                                const StaticBox &cell) {
  StaticBox box;
  for (AffineExpr index : op.getMatchingIndexingMap(&operand).getResults()) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    box.offsets.push_back(loop ? cell.offsets[loop.getPosition()] : 0);
    box.sizes.push_back(loop ? cell.sizes[loop.getPosition()] : 1);
  }
  return box;
}

static Value readPiece(OpBuilder &builder, Location loc, Value tensor,
                       StaticBox box, const Input *input) {
  if (input) {
    for (auto [offset, shift] : llvm::zip_equal(box.offsets, input->offsets))
      offset += shift;
    const auto &[insert, piece] =
        *llvm::find_if(input->assembly->pieces, [&](const auto &each) {
          return overlap(each.second, box);
        });
    for (auto [offset, start] : llvm::zip_equal(box.offsets, piece.offsets))
      offset -= start;
    tensor = insert->getOperand(0);
  }
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (!type || type.getShape() == ArrayRef(box.sizes))
    return tensor;
  return tensor::ExtractSliceOp::create(
      builder, loc, type.clone(box.sizes), tensor, ValueRange(), ValueRange(),
      ValueRange(), box.offsets, box.sizes,
      SmallVector<int64_t>(box.sizes.size(), 1));
}

static void splitConsumer(linalg::GenericOp op, const Consumer &consumer,
                          RewriterBase &rewriter) {
  SmallVector<StaticBox> cells(1);
  for (ArrayRef<int64_t> cuts : consumer.cuts) {
    SmallVector<StaticBox> finer;
    for (const StaticBox &cell : cells) {
      for (auto [begin, end] : llvm::zip(cuts, cuts.drop_front())) {
        finer.push_back(cell);
        finer.back().offsets.push_back(begin);
        finer.back().sizes.push_back(end - begin);
      }
    }
    cells = std::move(finer);
  }

  Location loc = op.getLoc();
  OpOperand &init = *op.getDpsInitOperand(0);
  Value result = init.get();
  rewriter.setInsertionPoint(op);
  for (const StaticBox &cell : cells) {
    SmallVector<Value> operands;
    for (OpOperand *input : op.getDpsInputOperands()) {
      auto found = consumer.inputs.find(input->getOperandNumber());
      operands.push_back(readPiece(
          rewriter, loc, input->get(), getAccessedBox(op, *input, cell),
          found == consumer.inputs.end() ? nullptr : &found->second));
    }
    StaticBox box = getAccessedBox(op, init, cell);
    operands.push_back(tensor::EmptyOp::create(rewriter, loc, box.sizes,
                                               getElementTypeOrSelf(result)));
    Operation *piece =
        clone(rewriter, op.getOperation(), operands.back().getType(), operands);
    result = createInsert(rewriter, loc, piece->getResult(0), result,
                          getMixed(box, op.getContext()));
  }
  rewriter.replaceOp(op, result);
}

void Splitter::split(ArrayRef<Operation *> ops, RewriterBase &rewriter) {
  for (Operation *op : ops)
    if (auto found = consumers.find(op); found != consumers.end())
      splitConsumer(cast<linalg::GenericOp>(op), found->second, rewriter);
  for (const Assembly &assembly : llvm::reverse(assemblies)) {
    for (Operation *slice :
         llvm::to_vector(assembly.pieces.front().first->getUsers()))
      rewriter.eraseOp(slice);
    for (const auto &[insert, box] : assembly.pieces)
      rewriter.eraseOp(insert);
  }
}

void kerf::splitConsumers(ArrayRef<Operation *> ops, RewriterBase &rewriter) {
  Splitter splitter;
  for (Operation *op : ops)
    if (isa<tensor::InsertSliceOp>(op) && !op->use_empty() &&
        !isa<tensor::InsertSliceOp>(*op->user_begin()))
      splitter.consider(op);
  splitter.split(ops, rewriter);
}
