//===- VectorReductions.cpp - Ops that combine the lanes of vectors -------===//

#include "ExactSum.h"
#include "Masks.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

using vector::CombiningKind;

static Kernel getKernel(CombiningKind kind, bool isFloat) {
  using namespace arith;
  const OpTable &table = OpTable::get();
  switch (kind) {
  case CombiningKind::ADD:
    return isFloat ? table.getKernel<AddFOp>() : table.getKernel<AddIOp>();
  case CombiningKind::MUL:
    return isFloat ? table.getKernel<MulFOp>() : table.getKernel<MulIOp>();
  case CombiningKind::MINUI:
    return table.getKernel<MinUIOp>();
  case CombiningKind::MINSI:
    return table.getKernel<MinSIOp>();
  case CombiningKind::MINNUMF:
    return table.getKernel<MinNumFOp>();
  case CombiningKind::MINIMUMF:
    return table.getKernel<MinimumFOp>();
  case CombiningKind::MAXUI:
    return table.getKernel<MaxUIOp>();
  case CombiningKind::MAXSI:
    return table.getKernel<MaxSIOp>();
  case CombiningKind::MAXNUMF:
    return table.getKernel<MaxNumFOp>();
  case CombiningKind::MAXIMUMF:
    return table.getKernel<MaximumFOp>();
  case CombiningKind::AND:
    return table.getKernel<AndIOp>();
  case CombiningKind::OR:
    return table.getKernel<OrIOp>();
  case CombiningKind::XOR:
    return table.getKernel<XOrIOp>();
  }
  llvm_unreachable("unknown combining kind");
}

/// Not every op's verifier checks this.
static bool suits(CombiningKind kind, Type type) {
  bool isFloat = isa<FloatType>(type);
  if (!isFloat && (!type.isIntOrIndex() || type.isInteger(0)))
    return false;
  return kind == CombiningKind::ADD || kind == CombiningKind::MUL ||
         isFloat == llvm::is_contained(
                        {CombiningKind::MINNUMF, CombiningKind::MINIMUMF,
                         CombiningKind::MAXNUMF, CombiningKind::MAXIMUMF},
                        kind);
}

namespace {

/// The lanes of the result of an op, into which it combines others.
class Accumulator {
public:
  /// Without an `initial` value, the first lane combined into another is taken
  /// as it is.
  Accumulator(Operation *op, CombiningKind kind, Value initial, Frame &frame);

  void combine(int64_t number, const Element &lane);
  /// Combines the product of two lanes, widened to the result's type.
  void combineProduct(int64_t number, Element left, Element right,
                      bool roundsOnce);
  void setResult();

private:
  Element apply(Kernel kernel, ArrayRef<const Element *> operands,
                const Format *in = nullptr);
  Element widen(const Element &lane, unsigned operand);
  Leeway findLeeway(int64_t number, const APInt &bits) const;

  Operation *op;
  CombiningKind kind;
  Frame &frame;
  Format format;
  RuntimeValue total;
  std::vector<bool> isStarted;
  FastMath fastMath;
  /// Whether floats may be added or multiplied in any order.
  bool isUnordered = false;
  /// For each lane, if they may be added in any order.
  std::vector<ExactSum> sums;
  Fault fault;
};

} // namespace

Accumulator::Accumulator(Operation *op, CombiningKind kind, Value initial,
                         Frame &frame)
    : op(op), kind(kind), frame(frame) {
  Type type = op->getResult(0).getType();
  format = Format::get(type);
  Type scalar = getScalarType(type);
  if (!suits(kind, scalar) ||
      llvm::any_of(op->getOperandTypes(), [&](Type operand) {
        return !suits(kind, getScalarType(operand)) ||
               isa<FloatType>(getScalarType(operand)) != isa<FloatType>(scalar);
      }))
    frame.stop(Outcome::Kind::Unsupported, op,
               "its kind does not suit its element types");
  ArrayRef<int64_t> shape;
  if (auto vector = dyn_cast<VectorType>(type))
    shape = vector.getShape();
  if (!frame.hasRoom(op, countWords(type, shape)))
    return;
  total =
      initial ? frame.get(initial) : RuntimeValue::getUnspecified(type, shape);
  isStarted.assign(total.getNumElements(), static_cast<bool>(initial));

  fastMath = FastMath::get(op);
  fastMath.numFloatOperands = format.semantics ? 2 : 0;
  fastMath.maySkipRounding = false;
  isUnordered = std::exchange(fastMath.mayApproximate, false) ||
                isa<vector::ContractionOp>(op);
  isUnordered &= format.semantics &&
                 (kind == CombiningKind::ADD || kind == CombiningKind::MUL);
  if (isUnordered && kind == CombiningKind::ADD && format.width <= 64) {
    sums.resize(total.getNumElements());
    for (int64_t number : llvm::seq(initial ? total.getNumElements() : 0))
      sums[number].add(format.toDouble(total.getElement(number).bits));
  }
}

Element Accumulator::apply(Kernel kernel, ArrayRef<const Element *> operands,
                           const Format *in) {
  ScalarOp scalar{kernel, Division::None, op, in ? *in : format, format};
  scalar.fastMath = fastMath;
  ScalarCall call(scalar);
  Element result = evaluate(call, operands);
  if (call.fault.kind == Fault::Kind::Poison)
    return getPoisonElement(format.width, op);
  if (call.fault)
    fault = call.fault;
  if (!result.poison)
    result.writer = frame.asWriter(op);
  return result;
}

Element Accumulator::widen(const Element &lane, unsigned operand) {
  Format in = Format::get(op->getOperand(operand).getType());
  if (in.width == format.width && in.semantics == format.semantics)
    return lane;
  const OpTable &table = OpTable::get();
  return apply(format.semantics ? table.getKernel<arith::ExtFOp>()
                                : table.getKernel<arith::ExtSIOp>(),
               {&lane}, &in);
}

void Accumulator::combine(int64_t number, const Element &lane) {
  if (!sums.empty() && isa<vector::ReductionOp>(op))
    sums[number].add(format.toDouble(lane.bits));
  Element old = total.getElement(number);
  total.setElement(number,
                   isStarted[number]
                       ? apply(getKernel(kind, format.semantics), {&old, &lane})
                       : lane);
  isStarted[number] = true;
}

void Accumulator::combineProduct(int64_t number, Element left, Element right,
                                 bool roundsOnce) {
  left = widen(left, 0);
  right = widen(right, 1);
  if (!sums.empty())
    sums[number].add(format.toDouble(left.bits), format.toDouble(right.bits));
  if (!roundsOnce || !format.semantics || kind != CombiningKind::ADD ||
      !isStarted[number])
    return combine(number,
                   apply(getKernel(CombiningKind::MUL, format.semantics),
                         {&left, &right}));
  Element old = total.getElement(number);
  total.setElement(number, apply(OpTable::get().getKernel<math::FmaOp>(),
                                 {&left, &right, &old}));
}

/// What the order and the start of a reduction leave open.
Leeway Accumulator::findLeeway(int64_t number, const APInt &bits) const {
  if (isUnordered && (sums.empty() || !sums[number].fits(*format.semantics)))
    return Leeway::Value;
  auto reduction = dyn_cast<vector::ReductionOp>(op);
  bool mayStartAtZero = isUnordered || (reduction && !reduction.getAcc());
  return mayStartAtZero && kind == CombiningKind::ADD &&
                 format.toFloat(bits).isNegZero()
             ? Leeway::SignOfZero
             : Leeway::None;
}

void Accumulator::setResult() {
  if (fault)
    return frame.report(op, fault);
  for (int64_t number :
       llvm::seq(format.semantics ? total.getNumElements() : 0)) {
    Element lane = total.getElement(number);
    Leeway leeway =
        lane.specified ? findLeeway(number, lane.bits) : Leeway::None;
    if (leeway == Leeway::None)
      continue;
    // The lowering starts such a sum from 0.0.
    if (auto reduction = dyn_cast<vector::ReductionOp>(op);
        leeway == Leeway::SignOfZero && reduction && !reduction.getAcc())
      lane.bits.clearSignBit();
    lane.leeway = std::max(lane.leeway, leeway);
    total.setElement(number, lane);
  }
  frame.set(op->getResult(0), std::move(total));
}

/// Makes the result of `op` poison if a lane of `mask` is, and says whether.
static bool spreadsPoison(Operation *op, const Mask &mask, Frame &frame) {
  if (!mask.getValue() || !findElement(*mask.getValue(), isPoisonElement))
    return false;
  frame.setPoison(op, "its mask is poison");
  return true;
}

/// Combines each enabled lane of the first operand into the one that `to`
/// gives.
static void reduce(Operation *op, CombiningKind kind, Value initial,
                   const Layout &to, Frame &frame) {
  const Storage &source = cellsOf(frame.get(op->getOperand(0)));
  Accumulator accumulator(op, kind, initial, frame);
  if (!frame.charge(op, source.size()))
    return;
  Mask mask(op, frame);
  if (spreadsPoison(op, mask, frame))
    return;
  forEachPosition(source.shape, [&](ArrayRef<int64_t> position, int64_t lane) {
    if (mask.isEnabled(lane))
      accumulator.combine(to.getCell(position), source.get(lane));
    return frame.keepsTime(op);
  });
  accumulator.setResult();
}

static void runReduction(vector::ReductionOp op, Frame &frame) {
  reduce(op, op.getKind(), op.getAcc(), {0, {0}}, frame);
}

static void runMultiReduction(vector::MultiDimReductionOp op, Frame &frame) {
  Shape kept(op.getSourceVectorType().getShape());
  for (int64_t dim : op.getReductionDims())
    kept[dim] = 1;
  Layout to = Layout::get(kept);
  for (int64_t dim : op.getReductionDims())
    to.strides[dim] = 0;
  reduce(op, op.getKind(), op.getAcc(), to, frame);
}

static void runContract(vector::ContractionOp op, Frame &frame) {
  SmallVector<int64_t> sizes;
  op.getIterationBounds(sizes);
  Accumulator accumulator(op, op.getKind(), op.getAcc(), frame);
  if (!frame.charge(op, countPositions(sizes)))
    return;
  SmallVector<Layout, 3> layouts;
  for (auto [operand, map] :
       llvm::zip(op->getOperands(), op.getIndexingMapsArray())) {
    Layout own = Layout::get(frame.getShape(operand));
    Layout &layout = layouts.emplace_back(Layout{0, Shape(sizes.size())});
    for (unsigned dim : llvm::seq(map.getNumResults()))
      layout.strides[map.getDimPosition(dim)] = own.strides[dim];
  }
  const RuntimeValue &left = frame.get(op.getLhs());
  const RuntimeValue &right = frame.get(op.getRhs());
  Mask mask(op, frame);
  if (spreadsPoison(op, mask, frame))
    return;
  forEachPosition(sizes, [&](ArrayRef<int64_t> loops, int64_t number) {
    if (mask.isEnabled(number))
      accumulator.combineProduct(layouts[2].getCell(loops),
                                 left.getElement(layouts[0].getCell(loops)),
                                 right.getElement(layouts[1].getCell(loops)),
                                 /*roundsOnce=*/false);
    return frame.keepsTime(op);
  });
  accumulator.setResult();
}

static void runOuterProduct(vector::OuterProductOp op, Frame &frame) {
  Accumulator accumulator(op, op.getKind(), op.getAcc(), frame);
  if (frame.stopped())
    return;
  const RuntimeValue &left = frame.get(op.getLhs());
  const RuntimeValue &right = frame.get(op.getRhs());
  int64_t columns = right.getNumElements();
  Mask mask(op, frame);
  if (spreadsPoison(op, mask, frame))
    return;
  for (int64_t lane : llvm::seq(left.getNumElements() * columns))
    if (mask.isEnabled(lane))
      accumulator.combineProduct(lane, left.getElement(lane / columns),
                                 right.getElement(lane % columns),
                                 /*roundsOnce=*/true);
  accumulator.setResult();
}

void interpreter::addVectorReductionOps(OpTable &table) {
  table.add<runReduction>(OnPoison::Run);
  table.add<runMultiReduction>(OnPoison::Run);
  table.add<runContract>(OnPoison::Run);
  table.add<runOuterProduct>(OnPoison::Run);
  table.addScalar<vector::FMAOp>(table.getKernel<math::FmaOp>());
}
