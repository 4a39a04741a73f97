//===- IndexBuilder.cpp - Turns SymInts back into IR ----------------------===//

#include "IndexBuilder.h"

#include "Types.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether the results of `op` are poison if any of its operands is.
static bool spreadsPoison(Operation *op) {
  return op && !isa<arith::SelectOp, CallOpInterface, LoopLikeOpInterface,
                    RegionBranchOpInterface>(op);
}

void IndexBuilder::collectReusable() {
  constexpr unsigned kMaxValues = 32;
  llvm::SmallSetVector<Value, 16> values;
  auto addOperands = [&](Operation *op) {
    for (Value operand : op->getOperands().take_front(kMaxValues))
      if (isa<IndexType, RankedTensorType>(operand.getType()))
        values.insert(operand);
  };
  llvm::for_each(sources, addOperands);
  reusable.emplace();
  for (unsigned i = 0; i < values.size() && i < kMaxValues; ++i) {
    Value value = values[i];
    Operation *producer = value.getDefiningOp();
    if (auto type = dyn_cast<RankedTensorType>(value.getType())) {
      if (!type.hasStaticShape() && spreadsPoison(producer))
        addOperands(producer);
      continue;
    }
    SymInt form = ctx.indices.getValue(value);
    if (form.isConstant())
      continue;
    if (spreadsPoison(producer) && !isa<tensor::DimOp>(producer))
      addOperands(producer);
    reusable->push_back({form, value, std::nullopt});
  }
}

std::optional<IndexBuilder::Part> IndexBuilder::findOrigin(const Atom *symbol) {
  auto [value, dim] = ctx.indices.getOrigin(symbol);
  if (!value || (!dim && !value.getType().isIndex()) ||
      !ctx.order.isAvailable(value, anchor))
    return std::nullopt;
  SymInt form =
      dim ? ctx.indices.getDim(value, *dim) : ctx.indices.getValue(value);
  if (form.isConstant() || form.getTerms().back().atom != symbol)
    return std::nullopt;
  return Part{form, value, dim};
}

bool IndexBuilder::canCompute(const Atom *atom) {
  if (atom->definition.isKnown() && !findOrigin(atom)) {
    constexpr unsigned kMaxDepth = 4;
    llvm::SaveAndRestore nested(depth, depth + 1);
    if (!sums.contains(atom) && depth <= kMaxDepth &&
        canBuild(atom->definition))
      sums.try_emplace(atom);
    return sums.contains(atom);
  }
  if (atom->kind == Atom::Kind::Symbol) {
    std::optional<Part> origin = findOrigin(atom);
    return origin && origin->form.getCoefficient(atom) > 0 &&
           canBuild(origin->form -
                    atom->value * origin->form.getCoefficient(atom));
  }
  if (atom->kind == Atom::Kind::FloorDiv && !atom->operands[1].isConstant())
    return false;
  return canBuild(atom->operands);
}

/// Eliminates the newest atom again and again, each time with the part that
/// leaves the least to do.
std::optional<IndexBuilder::Plan> IndexBuilder::plan(SymInt value) {
  Plan result;
  while (!value.isConstant()) {
    if (!value.isKnown())
      return std::nullopt;
    Term newest = value.getTerms().back();
    std::optional<std::pair<Part, int64_t>> best;
    size_t leastLeft = SIZE_MAX - 1;
    auto consider = [&](const Part &part) {
      Term own = part.form.getTerms().back();
      if (own.atom != newest.atom || newest.coefficient % own.coefficient != 0)
        return;
      int64_t factor = newest.coefficient / own.coefficient;
      SymInt rest = value - part.form * factor;
      size_t left = 2 * rest.getTerms().size() + (rest != 0 || factor != 1);
      // On a tie the older value wins, which lets the newer ones die.
      if (rest.isKnown() && left < leastLeft + (left > 0 && !part.dim) &&
          ctx.order.isAvailable(part.value, anchor)) {
        best = {part, factor};
        leastLeft = left;
      }
    };
    std::optional<Part> origin = newest.atom->kind == Atom::Kind::Symbol
                                     ? findOrigin(newest.atom)
                                     : std::nullopt;
    if (!origin || origin->form != value ||
        (origin->dim && !findDim(*origin))) {
      if (!reusable)
        collectReusable();
      llvm::for_each(*reusable, consider);
    }
    if (origin)
      consider(*origin);
    if (!best && !canCompute(newest.atom))
      return std::nullopt;
    if (!best)
      best = {Part{newest.atom->value, {}, {}}, newest.coefficient};
    value = value - best->first.form * best->second;
    result.terms.insert(result.terms.begin(), *best);
  }
  result.addend = value.getAddend();
  return result;
}

bool IndexBuilder::canBuild(ArrayRef<SymInt> values) {
  return llvm::all_of(values, [&](SymInt value) {
    return value.isConstant() || plan(value).has_value();
  });
}

bool IndexBuilder::canBuild(BoxRef box) {
  return llvm::all_of(box, [&](Span span) {
    return canBuild(ArrayRef({span.offset, span.size, span.stride}));
  });
}

/// Every operand is a dimension, since any index value is valid as one.
template <typename OpTy>
Value IndexBuilder::emitAffine(ArrayRef<AffineExpr> exprs,
                               ValueRange operands) {
  auto map = AffineMapAttr::get(
      AffineMap::get(operands.size(), 0, exprs, ctx.getContext()));
  TypeID kind = TypeID::get<OpTy>();
  if (Value known = ctx.indexOps.find(kind, map, operands, anchor, ctx.order))
    return known;
  auto op = OpTy::create(ctx, anchor->getLoc(), ctx.getIndexType(),
                         map.getValue(), operands);
  ctx.indexOps.add(op, map, operands);
  return op;
}

Value IndexBuilder::compute(const Atom *atom) {
  if (sums.contains(atom)) {
    Value sum = sums[atom] ? sums[atom] : buildValue(atom->definition);
    return sums[atom] = sum;
  }
  SmallVector<Value, 4> operands;
  auto express = [&](SymInt value) { return emit(*plan(value), operands); };
  if (atom->kind == Atom::Kind::Min) {
    auto exprs = llvm::map_to_vector(atom->operands, express);
    return emitAffine<affine::AffineMinOp>(exprs, operands);
  }
  if (atom->kind == Atom::Kind::Product) {
    Value product = buildValue(atom->operands.front());
    for (SymInt factor : atom->operands.drop_front()) {
      operands = {product, buildValue(factor)};
      TypeID kind = TypeID::get<arith::MulIOp>();
      product = ctx.indexOps.find(kind, {}, operands, anchor, ctx.order);
      if (product)
        continue;
      product = arith::MulIOp::create(ctx, anchor->getLoc(), operands[0],
                                      operands[1]);
      ctx.indexOps.add(product.getDefiningOp(), {}, operands);
    }
    return product;
  }

  AffineExpr quotient;
  if (atom->kind == Atom::Kind::FloorDiv) {
    quotient =
        express(atom->operands[0]).floorDiv(atom->operands[1].getAddend());
  } else {
    // The number of a trip, from the induction variable.
    Part origin = *findOrigin(atom);
    int64_t step = origin.form.getCoefficient(atom);
    Plan scaled = *plan(atom->value * step - origin.form);
    scaled.terms.emplace_back(origin, 1);
    quotient = emit(scaled, operands).floorDiv(step);
  }
  return emitAffine<affine::AffineApplyOp>(quotient, operands);
}

Value IndexBuilder::findDim(const Part &part) {
  return ctx.indexOps.find(TypeID::get<tensor::DimOp>(),
                           ctx.getIndexAttr(*part.dim), part.value, anchor,
                           ctx.order);
}

Value IndexBuilder::emit(const Part &part) {
  if (!part.value)
    return compute(part.form.getTerms().front().atom);
  if (!part.dim)
    return part.value;
  if (Value known = findDim(part))
    return known;
  auto op = tensor::DimOp::create(ctx, anchor->getLoc(), part.value,
                                  buildValue(int64_t(*part.dim)));
  ctx.indexOps.add(op, ctx.getIndexAttr(*part.dim), part.value);
  return op;
}

AffineExpr IndexBuilder::emit(const Plan &plan,
                              SmallVectorImpl<Value> &operands) {
  AffineExpr sum = ctx.getAffineConstantExpr(0);
  for (const auto &[part, factor] : plan.terms) {
    Value value = emit(part);
    if (!llvm::is_contained(operands, value))
      operands.push_back(value);
    unsigned position = llvm::find(operands, value) - operands.begin();
    sum = sum + ctx.getAffineDimExpr(position) * factor;
  }
  return sum + plan.addend;
}

Value IndexBuilder::buildValue(SymInt value) {
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(anchor);
  if (value.isConstant()) {
    IntegerAttr number = ctx.getIndexAttr(value.getAddend());
    TypeID kind = TypeID::get<arith::ConstantOp>();
    if (Value known = ctx.indexOps.find(kind, number, {}, anchor, ctx.order))
      return known;
    auto op = arith::ConstantOp::create(ctx, anchor->getLoc(), number);
    ctx.indexOps.add(op, number, {});
    return op;
  }
  std::optional<Plan> steps = plan(value);
  assert(steps && "the rule should have asked canBuild");
  SmallVector<Value, 4> operands;
  AffineExpr expr = emit(*steps, operands);
  if (isa<AffineDimExpr>(expr) && operands.size() == 1)
    return operands.front();
  return emitAffine<affine::AffineApplyOp>(expr, operands);
}

OpFoldResult IndexBuilder::build(SymInt value) {
  if (value.isConstant())
    return ctx.getIndexAttr(value.getAddend());
  return buildValue(value);
}

SliceOperands IndexBuilder::buildSlice(BoxRef box,
                                       ArrayRef<int64_t> staticSizes,
                                       RankedTensorType whole) {
  SliceOperands operands;
  for (auto [span, size, extent] :
       llvm::zip_equal(box, staticSizes, whole.getShape())) {
    bool isStatic = verifiesAsSlice(extent, toStatic(span.offset), size,
                                    toStatic(span.stride));
    operands.offsets.push_back(isStatic ? build(span.offset)
                                        : buildValue(span.offset));
    operands.sizes.push_back(
        ShapedType::isStatic(size) ? build(size) : buildValue(span.size));
    operands.strides.push_back(build(span.stride));
  }
  return operands;
}

SmallVector<Value> IndexBuilder::buildDynamicSizes(RankedTensorType type,
                                                   ArrayRef<SymInt> sizes) {
  SmallVector<Value> operands;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(dim))
      operands.push_back(buildValue(size));
  return operands;
}
