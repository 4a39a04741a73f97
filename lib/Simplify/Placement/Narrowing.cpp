//===- Narrowing.cpp - Rules that compute only what is sliced -------------===//

#include "../../Support/Compat.h"
#include "../Joiners.h"
#include "Demand.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// What a narrower pad or concat needs of one piece.
struct Part {
  Window window;
  RankedTensorType type;
  /// Where that lies in the narrower result.
  Box place;
  bool needsSlice;
};
} // namespace

/// A lone slice that drops unpadded dimensions drops them from the source.
static LogicalResult rebuildPad(tensor::PadOp pad, Part part, Demand &demand,
                                RuleContext &ctx) {
  SliceOp read = SliceOp::get(demand.reads.front().op);
  SmallVector<unsigned, 4> kept = read.getKeptDims();
  if (!demand.isExact ||
      read.getPartType().getEncoding() != pad.getType().getEncoding() ||
      llvm::any_of(part.window.extentDims, [&](unsigned dim) {
        return !llvm::is_contained(kept, dim);
      }))
    kept = getAllDims(part.place.size());
  Shape low, high;
  SmallVector<int64_t, 4> sourceShape, shape;
  for (unsigned dim : kept) {
    low.push_back(part.place[dim].offset);
    high.push_back(demand.box[dim].size - low.back() - part.place[dim].size);
    sourceShape.push_back(part.type.getDimSize(dim));
    shape.push_back(demand.staticSizes[dim]);
  }
  part.needsSlice |= kept.size() < part.place.size();
  part.type = part.type.clone(sourceShape);
  FailureOr<RankedTensorType> type =
      inferResultType(pad, part.type, low, high, shape);
  IndexBuilder probe = demand.getBuilder(ctx);
  if (failed(type) || type->getShape() != ArrayRef(shape) ||
      !probe.canBuild(low) || !probe.canBuild(high))
    return failure();
  return demand.rewrite(
      ctx, part.needsSlice, kept.size(), [&](IndexBuilder &builder) {
        Value source = part.needsSlice
                           ? createExtract(ctx, part.window, part.type, builder)
                           : pad.getSource();
        setPadding(ctx, pad, source, low, high, builder);
        resize(ctx, pad, *type);
        return pad.getResult();
      });
}

static LogicalResult rebuildConcat(tensor::ConcatOp concat,
                                   SmallVectorImpl<Part> &parts, Demand &demand,
                                   RuleContext &ctx) {
  unsigned along = concat.getDim();
  llvm::erase_if(parts,
                 [&](const Part &part) { return part.place[along].size == 0; });
  if (toStatic(demand.box[along].stride) < 0)
    std::reverse(parts.begin(), parts.end());
  auto types = llvm::map_to_vector(
      parts, [](const Part &part) { return Type(part.type); });
  if (parts.empty() ||
      failed(inferConcatShape(along, types, demand.staticSizes)) ||
      !compat::canBufferizeConcat(along, types, demand.staticSizes[along]))
    return failure();
  int64_t numSlices =
      llvm::count_if(parts, [](const Part &part) { return part.needsSlice; });
  return demand.rewrite(
      ctx, numSlices, demand.box.size(), [&](IndexBuilder &builder) {
        setInputs(
            ctx, concat, llvm::map_to_vector(parts, [&](const Part &part) {
              return part.needsSlice
                         ? createExtract(ctx, part.window, part.type, builder)
                         : part.window.tensor;
            }));
        resize(ctx, concat,
               *getWithShape(concat.getType(), demand.staticSizes));
        return concat.getResult();
      });
}

///   %c = concat %a, %b, %d    (or a pad)
///   %r = extract_slice %c[2] [4]
/// =>
///   %r = concat (extract_slice %a[2] [2]), (extract_slice %b[0] [2])
LogicalResult rules::narrowPieces(Operation *op, RuleContext &ctx) {
  std::optional<Demand> demand = Demand::get(op, ctx);
  if (!demand)
    return failure();
  IndexBuilder probe = demand->getBuilder(ctx);
  SmallVector<Part, 1> parts;
  for (const Piece &piece : ctx.pieces.getAll(op, demand->facts)) {
    std::optional<Intersection> cut =
        intersect(demand->box, piece.place, demand->facts);
    if (!cut || !probe.canBuild(cut->inSecond))
      return ctx.decline(
          "cannot tell which part of an operand the slice reaches");
    RankedTensorType type = getTensorType(piece.getData());
    bool isWhole =
        Window{piece.getData(), cut->inSecond, {}}.isWhole({}, ctx.indices);
    type = isWhole ? type : type.clone(toStaticShape(getSizes(cut->inSecond)));
    parts.push_back(
        {Window::getBox(piece.getData(), cut->inSecond, type.getShape()), type,
         cut->inFirst, !isWhole});
  }
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return rebuildConcat(concat, parts, *demand, ctx);
  if (parts.empty() || !getPaddingElement(op))
    return failure();
  return rebuildPad(cast<tensor::PadOp>(op), parts.front(), *demand, ctx);
}

static LogicalResult narrowStructured(linalg::LinalgOp op, Demand &demand,
                                      RuleContext &ctx) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!op.isAllParallelLoops() || op.hasIndexSemantics() ||
      !op.hasPureTensorSemantics() || !maps.back().isPermutation() ||
      !llvm::all_of(maps, [](AffineMap map) {
        return map.isProjectedPermutation(/*allowZeroInResults=*/true);
      }))
    return failure();
  int64_t numSlices = llvm::count_if(op->getOperands(), [](Value operand) {
    return isa<TensorType>(operand.getType()) &&
           !operand.getDefiningOp<tensor::EmptyOp>();
  });
  return demand.rewrite(
      ctx, numSlices, demand.box.size(), [&](IndexBuilder &builder) {
        // An op that updates its input in place must get one slice for both.
        DenseMap<std::pair<Value, AffineMap>, Value> slices;
        SmallVector<Value> operands(op->getOperands());
        for (auto [operand, map] : llvm::zip_equal(operands, maps)) {
          Box part(map.getNumResults());
          SmallVector<int64_t, 4> shape(part.size(), 1);
          for (auto [dim, expr] : llvm::enumerate(map.getResults())) {
            if (std::optional<unsigned> at =
                    maps.back().getResultPosition(expr)) {
              part[dim] = demand.box[*at];
              shape[dim] = demand.staticSizes[*at];
            }
          }
          Value &slice = slices[{operand, map}];
          if (!slice && isa<RankedTensorType>(operand.getType()))
            slice = createExtract(ctx, operand, part, shape, builder);
          operand = slice ? slice : operand;
        }
        ctx.modifyOpInPlace(op, [&] { op->setOperands(operands); });
        resize(ctx, op->getResult(0), getTensorType(operands.back()));
        return op->getResult(0);
      });
}

/// The interface cannot be asked without building, so it builds aside, from
/// the offsets and sizes that the IR already has.
static LogicalResult narrowByTiling(TilingInterface op, Demand &demand,
                                    RuleContext &ctx) {
  SmallVector<OpFoldResult> offsets, sizes;
  std::optional<SliceOperands> given;
  if (demand.isExact)
    given = SliceOp::get(demand.reads.front().op).getSliceOperands();
  for (auto [dim, span] : llvm::enumerate(demand.box)) {
    auto spell = [&, dim = dim](SymInt value, ArrayRef<OpFoldResult> operands) {
      return value.isConstant() ? ctx.getIndexAttr(value.getAddend())
             : given            ? operands[dim]
                                : OpFoldResult();
    };
    offsets.push_back(
        spell(span.offset, given ? given->offsets : ArrayRef<OpFoldResult>()));
    sizes.push_back(
        spell(span.size, given ? given->sizes : ArrayRef<OpFoldResult>()));
    auto isAvailable = [&](OpFoldResult entry) {
      return entry &&
             (isa<Attribute>(entry) ||
              ctx.order.isAvailable(cast<Value>(entry), demand.anchor));
    };
    if (span.stride != 1 || !isAvailable(offsets.back()) ||
        !isAvailable(sizes.back()))
      return failure();
  }
  Block aside;
  OpBuilder builder(ctx.getContext());
  builder.setInsertionPointToEnd(&aside);
  FailureOr<TilingResult> tiled =
      op.generateResultTileValue(builder, 0, offsets, sizes);
  RankedTensorType type =
      *getWithShape(getTensorType(op->getResult(0)), demand.staticSizes);
  if (failed(tiled) || !canStandFor(tiled->tiledValues.front(), type))
    return ctx.decline("the op cannot compute that tile alone");
  return demand.rewrite(
      ctx, int64_t(aside.getOperations().size()) - 1, demand.box.size(),
      [&](IndexBuilder &) {
        IRMapping mapping;
        ctx.setInsertionPoint(op);
        for (Operation &each : aside)
          ctx.clone(each, mapping);
        return castTo(ctx, mapping.lookupOrDefault(tiled->tiledValues.front()),
                      type, op.getLoc());
      });
}

///   %y = linalg.exp ins(%x) outs(%e)
///   %r = extract_slice %y[2] [4]
/// =>
///   %r = linalg.exp ins(extract_slice %x[2] [4]) outs(extract_slice %e[2] [4])
LogicalResult rules::narrowProducer(Operation *op, RuleContext &ctx) {
  std::optional<Demand> demand = Demand::get(op, ctx);
  if (!demand)
    return failure();
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return narrowStructured(structured, *demand, ctx);
  return narrowByTiling(cast<TilingInterface>(op), *demand, ctx);
}
