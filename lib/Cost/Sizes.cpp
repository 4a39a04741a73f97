//===- Sizes.cpp - The integers and buffer sizes of a function ------------===//

#include "Sizes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

/// A longer formula helps nobody, and could grow exponentially.
static constexpr size_t kMaxFormulaLength = 160;

FileLineColLoc cost::findSourceLine(Location location) {
  FileLineColLoc line;
  location->walk([&](Location part) {
    if (auto range = dyn_cast<FileLineColRange>(part))
      line = FileLineColLoc::get(range.getFilename(), range.getStartLine(),
                                 range.getStartColumn());
    return line ? WalkResult::interrupt() : WalkResult::advance();
  });
  return line;
}

static std::string nameAt(StringRef what, Location location) {
  FileLineColLoc line = findSourceLine(location);
  return line ? llvm::formatv("{0}@{1}", what, line.getLine()).str()
              : what.str();
}

static LoopMask getVariation(ArrayRef<Amount> amounts) {
  LoopMask varies = 0;
  for (const Amount &amount : amounts)
    varies |= amount.getVariation();
  return varies;
}

bool Sizes::isTracked(Type type) {
  if (auto buffer = dyn_cast<BaseMemRefType>(type))
    return !buffer.hasStaticShape();
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

Amount Sizes::nameAfter(StringRef what, Operation *op, LoopMask varies) {
  return unknowns.get({nameAt(what, op->getLoc()), varies, op});
}

Amount Sizes::nameCall(StringRef function, ArrayRef<Amount> operands) {
  auto texts = llvm::map_to_vector(operands, std::mem_fn(&Amount::str));
  return unknowns.get({(function + "(" + llvm::join(texts, ", ") + ")").str(),
                       getVariation(operands)});
}

Amount Sizes::enclose(const Amount &amount) {
  return amount.isProduct() ? amount : nameCall("", amount);
}

/// An unranked buffer has one size: its number of elements.
Extents Sizes::makeUnknown(Value value, LoopMask varies) {
  auto make = [&](std::optional<int64_t> assumed, const Twine &prefix,
                  const Twine &suffix) -> Amount {
    if (assumed && varies == 0)
      return *assumed;
    std::string name = nameAt("value", value.getLoc());
    if (auto argument = dyn_cast<BlockArgument>(value))
      if (argument.getOwner()->isEntryBlock() &&
          isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
        name = "%arg" + std::to_string(argument.getArgNumber());
    return unknowns.get(
        {(prefix + name + suffix).str(), varies, value.getAsOpaquePointer()});
  };
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (!shaped)
    return {make(value.getType().isInteger(1) ? std::nullopt : options.index,
                 "", "")};
  if (!shaped.hasRank())
    return {make(options.dynamicSize, "elements(", ")")};
  Extents sizes;
  for (auto [dim, size] : llvm::enumerate(shaped.getShape()))
    sizes.push_back(
        ShapedType::isStatic(size)
            ? size
            : make(options.dynamicSize, "dim(", ", " + Twine(dim) + ")"));
  return sizes;
}

void Sizes::bindArguments(Block &entry) {
  for (auto [argument, given] :
       llvm::zip(entry.getArguments(), options.arguments)) {
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (given.size() == static_cast<size_t>(type ? type.getRank() : 1))
      bind(argument, Extents(given.begin(), given.end()));
  }
}

void Sizes::bind(Value value, Extents extents) {
  if (!isTracked(value.getType()))
    return;
  if (llvm::any_of(extents, [](const Amount &amount) {
        return amount.getLength() > kMaxFormulaLength;
      }))
    return forget(value, getVariation(extents));
  if (auto type = dyn_cast<MemRefType>(value.getType()))
    for (auto [extent, size] : llvm::zip_equal(extents, type.getShape())) {
      if (ShapedType::isStatic(size))
        extent = size;
      else if (extent.getNumber().value_or(0) < 0)
        extent = 0;
    }
  if (auto type = dyn_cast<IntegerType>(value.getType()))
    if (std::optional<int64_t> number = extents.front().getNumber())
      extents.front() = llvm::SignExtend64(*number, type.getWidth());
  values[value] = std::move(extents);
}

void Sizes::forget(Value value, LoopMask varies) {
  if (!isTracked(value.getType()))
    return;
  if (varies == 0)
    values.erase(value);
  else
    values[value] = makeUnknown(value, varies);
}

Extents Sizes::get(Value value) {
  auto found = values.find(value);
  return found != values.end() ? found->second : makeUnknown(value, 0);
}

Amount Sizes::getInteger(OpFoldResult integer) {
  if (auto value = dyn_cast<Value>(integer))
    return get(value).front();
  return cast<IntegerAttr>(cast<Attribute>(integer)).getValue().getSExtValue();
}

static Amount getProduct(ArrayRef<Amount> factors) {
  Amount product = 1;
  for (const Amount &factor : factors)
    product = product * factor;
  return product;
}

/// Each scalar takes whole bytes. An index or a handle takes eight.
int64_t Sizes::getElementBytes(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * getElementBytes(vector.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getElementBytes(complex.getElementType());
  return type.isIntOrFloat() ? (type.getIntOrFloatBitWidth() + 7) / 8 : 8;
}

Amount Sizes::getStaticBytes(MemRefType type) {
  return getProduct(Extents(type.getShape().begin(), type.getShape().end())) *
         getElementBytes(type.getElementType());
}

Amount Sizes::getBytes(Value buffer) {
  return getProduct(get(buffer)) *
         getElementBytes(cast<ShapedType>(buffer.getType()).getElementType());
}

Amount Sizes::ceilDivide(const Amount &left, const Amount &right) {
  std::optional<int64_t> dividend = left.getNumber();
  std::optional<int64_t> divisor = right.getNumber();
  if (divisor == 1)
    return left;
  if (dividend && divisor && *divisor > 0)
    return llvm::divideCeilSigned(*dividend, *divisor);
  return nameCall("ceildiv", {left, right});
}

Amount Sizes::apply(AffineExpr expr, ValueRange dims, ValueRange symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getInteger(dims[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getInteger(symbols[symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Amount left = apply(binary.getLHS(), dims, symbols);
  Amount right = apply(binary.getRHS(), dims, symbols);
  std::optional<int64_t> dividend = left.getNumber();
  std::optional<int64_t> divisor = right.getNumber();
  bool divides = dividend && divisor && *divisor > 0;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return left + right;
  case AffineExprKind::Mul:
    return left * right;
  case AffineExprKind::Mod:
    return divides ? llvm::mod(*dividend, *divisor)
                   : nameCall("mod", {left, right});
  case AffineExprKind::FloorDiv:
    return divides ? llvm::divideFloorSigned(*dividend, *divisor)
                   : nameCall("floordiv", {left, right});
  default:
    return ceilDivide(left, right);
  }
}

Amount Sizes::getBound(AffineMap map, ValueRange operands, bool least) {
  Extents results;
  for (AffineExpr expr : map.getResults())
    results.push_back(apply(expr, operands.take_front(map.getNumDims()),
                            operands.drop_front(map.getNumDims())));
  Amount best = results.front();
  for (const Amount &result : llvm::drop_begin(results)) {
    std::optional<int64_t> excess = (result - best).getNumber();
    if (!excess)
      return nameCall(least ? "min" : "max", results);
    if ((*excess < 0) == least)
      best = result;
  }
  return best;
}

std::optional<Extents> Sizes::computeShape(Operation *op) {
  auto getAll = [&](ArrayRef<OpFoldResult> sizes) {
    return llvm::map_to_vector<2>(
        sizes, [&](OpFoldResult size) { return getInteger(size); });
  };
  return TypeSwitch<Operation *, std::optional<Extents>>(op)
      .Case<memref::AllocOp, memref::AllocaOp, memref::ReinterpretCastOp>(
          [&](auto sized) { return getAll(sized.getMixedSizes()); })
      .Case([&](bufferization::CloneOp clone) -> std::optional<Extents> {
        if (clone.getType().hasRank() != clone.getInput().getType().hasRank())
          return std::nullopt;
        return get(clone.getInput());
      })
      .Case([&](memref::ReallocOp resize) {
        return Extents{getInteger(resize.getDynamicResultSize())};
      })
      .Case([&](memref::ViewOp view) {
        return getAll(getMixedValues(view.getType().getShape(), view.getSizes(),
                                     op->getContext()));
      })
      .Case([&](memref::ExpandShapeOp expand) {
        return getAll(expand.getMixedOutputShape());
      })
      .Case([&](memref::SubViewOp view) {
        // Only static sizes are dropped, so the dynamic ones keep their order.
        Extents sizes;
        auto dynamic = view.getSizes().begin();
        for (int64_t size : view.getType().getShape())
          sizes.push_back(ShapedType::isStatic(size) ? size
                                                     : getInteger(*dynamic++));
        return sizes;
      })
      .Case([&](memref::CollapseShapeOp collapse) {
        Extents source = get(collapse.getSrc()), sizes;
        for (const ReassociationIndices &group :
             collapse.getReassociationIndices())
          sizes.push_back(
              getProduct(ArrayRef(source).slice(group.front(), group.size())));
        return sizes;
      })
      .Case<memref::CastOp, memref::MemorySpaceCastOp>(
          [&](auto view) -> std::optional<Extents> {
            if (isa<UnrankedMemRefType>(view.getType()))
              return Extents{getProduct(get(view.getSource()))};
            if (isa<UnrankedMemRefType>(view.getSource().getType()))
              return std::nullopt;
            return get(view.getSource());
          })
      .Default([](auto) { return std::nullopt; });
}

std::optional<Extents> Sizes::computeResult(Operation *op) {
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    std::optional<int64_t> holds =
        getInteger(select.getCondition()).getNumber();
    Extents chosen =
        get(holds == 0 ? select.getFalseValue() : select.getTrueValue());
    if (holds || chosen == get(select.getFalseValue()))
      return chosen;
    return std::nullopt;
  }
  if (isa<BaseMemRefType>(op->getResultTypes().front()))
    return computeShape(op);
  if (std::optional<int64_t> constant = getConstantIntValue(op->getResult(0)))
    return Extents{*constant};

  auto operand = [&](unsigned i) { return getInteger(op->getOperand(i)); };
  std::optional<Amount> result =
      TypeSwitch<Operation *, std::optional<Amount>>(op)
          .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
          .Case([&](arith::SubIOp) { return operand(0) - operand(1); })
          .Case([&](arith::MulIOp) { return operand(0) * operand(1); })
          .Case([&](arith::IndexCastOp) { return operand(0); })
          .Case<affine::AffineApplyOp, affine::AffineMinOp,
                affine::AffineMaxOp>([&](auto affine) {
            return getBound(affine.getMap(), op->getOperands(),
                            isa<affine::AffineMinOp>(op));
          })
          .Case([&](memref::DimOp dim) -> std::optional<Amount> {
            Extents sizes = get(dim.getSource());
            int64_t position = operand(1).getNumber().value_or(-1);
            if (!isa<MemRefType>(dim.getSource().getType()) || position < 0 ||
                position >= static_cast<int64_t>(sizes.size()))
              return std::nullopt;
            return sizes[position];
          })
          .Default([](auto) { return std::nullopt; });
  return result ? std::optional(Extents{*result}) : std::nullopt;
}

/// Asks the op's folder what it makes of known integers.
bool Sizes::fold(Operation *op) {
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    Type type = operand.getType();
    if (!type.isIntOrIndex() || !isTracked(type))
      return false;
    std::optional<int64_t> number = getInteger(operand).getNumber();
    if (!number)
      return false;
    unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    operands.push_back(
        IntegerAttr::get(type, APInt(width, *number, /*isSigned=*/true,
                                     /*implicitTrunc=*/true)));
  }
  // A folder may change its op, to suit operands that hold only this once.
  OwningOpRef<Operation *> scratch = op->clone();
  SmallVector<OpFoldResult> results;
  if (failed(scratch->fold(operands, results)) || results.empty())
    return false;
  for (auto [value, result] : llvm::zip(op->getResults(), results)) {
    auto attr = dyn_cast<Attribute>(result);
    if (!value.getType().isIntOrIndex() || !isTracked(value.getType()) ||
        (attr && !isa<IntegerAttr>(attr)))
      return false;
    bind(value, {getInteger(result)});
  }
  return true;
}

void Sizes::evaluate(Operation *op) {
  if (llvm::none_of(op->getResultTypes(), isTracked))
    return;
  if (op->getNumResults() == 1)
    if (std::optional<Extents> extents = computeResult(op))
      return bind(op->getResult(0), std::move(*extents));
  if (fold(op))
    return;
  // What is read from memory stays unknown in every iteration.
  LoopMask varies = 0;
  if (isMemoryEffectFree(op))
    for (Value operand : op->getOperands())
      if (isTracked(operand.getType()))
        varies |= getVariation(get(operand));
  for (Value result : op->getResults())
    forget(result, varies);
}
