//===- ReadForeignBounds.cpp - Bounds from upstream's interfaces ----------===//
//
// An op is asked about itself alone, and the answer is put in terms of forms
// that are known already. Upstream's own analyses would walk the program anew
// for each value.
//
//===----------------------------------------------------------------------===//

#include "../Geometry/Estimates.h"
#include "IndexReader.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::kerf;

/// A bound beyond this says how wide a type is, and nothing about a program.
static constexpr int64_t kMaxUsefulBound = int64_t(1) << 30;

namespace {
struct Bounds {
  SmallVector<SymInt, 2> lowers, uppers;

  /// Adds what `factor * x + rest >= 0` says about x.
  void add(int64_t factor, SymInt rest) {
    SymInt bound = floorDiv(rest, std::abs(factor));
    if (bound.isKnown())
      factor > 0 ? lowers.push_back(-bound) : uppers.push_back(bound);
  }
};

/// The constraints that one op puts on one value or size.
class OwnConstraints : public ValueBoundsConstraintSet {
public:
  using FormOf = function_ref<SymInt(Value, std::optional<int64_t>)>;

  OwnConstraints(Value target, std::optional<int64_t> dim)
      : ValueBoundsConstraintSet(
            target.getContext(),
            [=](Value value, std::optional<int64_t> each, auto &) {
              return value != target || each != dim;
            }),
        target(target), dim(dim) {
    populateConstraints(target, dim);
  }

  void addTo(Bounds &bounds, FormOf formOf) const;

private:
  SmallVector<SymInt> readColumns(FormOf formOf) const;

  Value target;
  std::optional<int64_t> dim;
};
} // namespace

static SymInt toForm(const DynamicAPInt &number) {
  return abs(number) <= INT64_MAX ? SymInt(int64_t(number)) : SymInt::unknown();
}

/// The value of a row of coefficients, which ends with a constant.
static SymInt readRow(ArrayRef<DynamicAPInt> row, ArrayRef<SymInt> columns) {
  SymInt sum = toForm(row.back());
  for (auto [coefficient, column] : llvm::zip(row, columns))
    if (coefficient != 0)
      sum = sum + column * toForm(coefficient);
  return sum;
}

/// The results of the op itself stay unknown.
SmallVector<SymInt> OwnConstraints::readColumns(FormOf formOf) const {
  SmallVector<SymInt> columns(cstr.getNumVars(), SymInt::unknown());
  for (auto [column, entry] : llvm::zip(columns, positionToValueDim))
    if (entry && entry->first.getDefiningOp() != target.getDefiningOp())
      column = formOf(entry->first, entry->second == kIndexValue
                                        ? std::nullopt
                                        : std::optional(entry->second));
  presburger::DivisionRepr quotients = cstr.getLocalReprs();
  for (unsigned i = 0; i < quotients.getNumDivs(); ++i)
    if (quotients.hasRepr(i))
      columns[quotients.getDivOffset() + i] =
          floorDiv(readRow(quotients.getDividend(i), columns),
                   toForm(quotients.getDenom(i)));
  return columns;
}

void OwnConstraints::addTo(Bounds &bounds, FormOf formOf) const {
  if (!isMapped(target, dim))
    return;
  int64_t position = getPos(target, dim);
  SmallVector<SymInt> columns = readColumns(formOf);
  columns[position] = 0;
  auto addRow = [&](ArrayRef<DynamicAPInt> row, int64_t sign) {
    if (int64_t factor = toForm(row[position]).getConstant().value_or(0))
      bounds.add(factor * sign, readRow(row, columns) * sign);
  };
  for (unsigned i = 0; i < cstr.getNumInequalities(); ++i)
    addRow(cstr.getInequality(i), 1);
  for (unsigned i = 0; i < cstr.getNumEqualities(); ++i)
    for (int64_t sign : {1, -1})
      addRow(cstr.getEquality(i), sign);
}

/// A model may bound only indices or only sizes, and aborts if it is asked for
/// the other. So it is asked only where it can be there for nothing else.
static bool hasValueBounds(Value value) {
  Operation *op = value.getDefiningOp();
  auto isAnyResult = [&](auto is) {
    return llvm::any_of(op->getResultTypes(), is);
  };
  return op && op->getNumRegions() == 0 &&
         isa<IndexType, ShapedType>(value.getType()) &&
         askOp<ValueBoundsOpInterface>(op) &&
         !(isAnyResult(llvm::IsaPred<IndexType>) &&
           isAnyResult(llvm::IsaPred<ShapedType>));
}

/// The range of an integer of `width` bits that has this form.
static IntegerValueRange toUpstream(SymInt form, unsigned width) {
  ConstantRange range = getRange(form);
  if (range.min < 0 && Facts().provesNonNegative(form))
    range.min = 0;
  int64_t min = std::max(range.min, llvm::minIntN(width));
  int64_t max = std::min(range.max, llvm::maxIntN(width));
  if (min > max)
    return ConstantIntRanges::maxRange(width);
  return ConstantIntRanges::fromSigned(APInt(width, min, /*isSigned=*/true),
                                       APInt(width, max, /*isSigned=*/true));
}

static void addIntegerRange(Value value, InferIntRangeInterface op,
                            function_ref<SymInt(Value)> formOf,
                            Bounds &bounds) {
  unsigned width = getIntegerWidth(value);
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    unsigned bits = getIntegerWidth(operand);
    return bits > 0 ? toUpstream(formOf(operand), bits)
                    : IntegerValueRange::getMaxRange(operand);
  });
  op.inferResultRangesFromOptional(
      operands, [&](Value each, const IntegerValueRange &range) {
        if (each != value || range.isUninitialized() ||
            range.getValue().smin().getBitWidth() != width)
          return;
        int64_t min = range.getValue().smin().getSExtValue();
        int64_t max = range.getValue().smax().getSExtValue();
        if (min > max)
          return;
        if (min > std::max(llvm::minIntN(width), -kMaxUsefulBound))
          bounds.lowers.push_back(min);
        if (max < std::min(llvm::maxIntN(width), kMaxUsefulBound))
          bounds.uppers.push_back(max);
      });
}

SymInt IndexAnalysis::Reader::readForeignBounds(Key key) {
  auto [value, dim] = key;
  Block *block = value.getParentBlock();
  Operation *op = value.getDefiningOp();
  if (!op && block->getParent() && block->isEntryBlock())
    op = block->getParentOp();
  if (!op || !mayAsk(op))
    return SymInt::unknown();

  Bounds bounds;
  // Of an arithmetic op, such a model says nothing that has not been read.
  if (!isArithmetic(op) && hasValueBounds(value))
    OwnConstraints(value,
                   dim == kScalar ? std::nullopt : std::optional<int64_t>(dim))
        .addTo(bounds, [&](Value other, std::optional<int64_t> its) {
          return lookUp({other, unsigned(its.value_or(kScalar))});
        });
  if (auto ranged = askOp<InferIntRangeInterface>(op);
      ranged && getIntegerWidth(value) > 0)
    addIntegerRange(
        value, ranged, [&](Value operand) { return valueOf(operand); }, bounds);
  if (setAside || (bounds.lowers.empty() && bounds.uppers.empty()))
    return SymInt::unknown();

  for (SymInt lower : bounds.lowers)
    if (llvm::is_contained(bounds.uppers, lower))
      return lower;
  if (dim != kScalar)
    bounds.lowers.push_back(0);
  return createSymbol(
      key, bounds.lowers.empty() ? SymInt::unknown() : maxOf(bounds.lowers),
      bounds.uppers.empty() ? SymInt::unknown() : minOf(bounds.uppers));
}
