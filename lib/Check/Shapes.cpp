//===- Shapes.cpp - Check the sizes of casts, pads, concats and copies ----===//

#include "Checker.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// How many unranked values a search for a rank passes.
static constexpr unsigned kMaxUnrankedCasts = 16;

/// Reports, as `problem`, a certain difference of two sizes. `details` has {0}
/// and {1} for them. The note is at `culprit`, if there is one.
static bool reportIfDifferent(Checker &checker, Operation *op, SymInt lhs,
                              SymInt rhs, StringRef problem,
                              const Twine &details, Value culprit = {}) {
  auto report = [&](Witness &witness) {
    Diagnostic &error =
        checker.emitError(witness, op, problem,
                          llvm::formatv(details.str().c_str(),
                                        witness.show(lhs), witness.show(rhs)));
    if (culprit)
      error.attachNote(culprit.getLoc()) << "that operand is defined here";
  };
  return checker.judge(op, Condition::different(lhs, rhs), report) ==
         Verdict::Wrong;
}

static bool isRanked(Value value) {
  return cast<ShapedType>(value.getType()).hasRank();
}

static void checkCast(Checker &checker, Operation *cast) {
  Value source = cast->getOperand(0);
  for (unsigned i = 0; i < kMaxUnrankedCasts && !isRanked(source); ++i)
    if (Operation *earlier = source.getDefiningOp();
        isa_and_present<tensor::CastOp, memref::CastOp>(earlier))
      source = earlier->getOperand(0);
  auto type = llvm::cast<ShapedType>(cast->getResult(0).getType());
  auto sourceType = llvm::cast<ShapedType>(source.getType());
  if (type.hasRank() && !sourceType.hasRank())
    checker.undecided.insert(cast);
  if (!type.hasRank() || !sourceType.hasRank() ||
      reportIfDifferent(checker, cast, sourceType.getRank(), type.getRank(),
                        "must fail", "its operand has rank {0}, not {1}",
                        source) ||
      sourceType.getRank() != type.getRank())
    return;
  for (auto [dim, size] : llvm::enumerate(type.getShape()))
    if (ShapedType::isStatic(size) &&
        reportIfDifferent(checker, cast, checker.indices.getDim(source, dim),
                          size, "must fail",
                          "dimension " + Twine(dim) +
                              " of its operand has size {0}, not {1}",
                          source))
      return;
}

static bool reportIfNegative(Checker &checker, Operation *op, unsigned dim,
                             SymInt size) {
  return checker.judge(op, Condition::less(size, 0), [&](Witness &witness) {
    checker.emitError(witness, op, "has a negative size",
                      "dimension " + Twine(dim) + " has size " +
                          witness.show(size));
  }) == Verdict::Wrong;
}

static void checkPad(Checker &checker, tensor::PadOp pad) {
  IndexAnalysis &indices = checker.indices;
  Shape lows = indices.getValues(pad.getStaticLow(), pad.getLow());
  Shape highs = indices.getValues(pad.getStaticHigh(), pad.getHigh());
  for (auto [dim, low, high] : llvm::enumerate(lows, highs)) {
    auto warnIfNegative = [&, dim = dim](SymInt amount, StringRef side) {
      return checker.judge(
          pad, Condition::less(amount, 0), [&](Witness &witness) {
            checker.emitWarning(witness, pad, "has negative padding",
                                llvm::formatv("dimension {0} is padded by {1} "
                                              "at its {2} end",
                                              dim, witness.show(amount), side));
          });
    };
    Verdict cropping = warnIfNegative(low, "low");
    cropping = std::max(cropping, warnIfNegative(high, "high"));
    SymInt size = low + indices.getDim(pad.getSource(), dim) + high;
    if (!pad.getResultType().isDynamicDim(dim))
      reportIfDifferent(checker, pad, size, pad.getResultType().getDimSize(dim),
                        "contradicts its result type",
                        "dimension " + Twine(dim) +
                            " is padded to size {0}, not {1}",
                        pad.getSource());
    else if (cropping == Verdict::Wrong)
      reportIfNegative(checker, pad, dim, size);
  }
}

/// Each operand must have the size of the result in a dimension that is not
/// joined. The form of that size is the most constant of them.
static void checkSharedDim(Checker &checker, tensor::ConcatOp concat,
                           unsigned dim) {
  SymInt shared = checker.indices.getDim(concat, dim);
  for (auto [number, input] : llvm::enumerate(concat.getInputs()))
    if (reportIfDifferent(checker, concat, checker.indices.getDim(input, dim),
                          shared, "joins tensors of different sizes",
                          "dimension " + Twine(dim) + " of operand " +
                              Twine(number) + " has size {0}, not {1}",
                          input))
      return;
}

static void checkConcat(Checker &checker, tensor::ConcatOp concat) {
  RankedTensorType type = concat.getResultType();
  unsigned joined = concat.getDim();
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    if (dim != joined)
      checkSharedDim(checker, concat, dim);
  if (type.isDynamicDim(joined))
    return;
  SymInt sum = 0;
  for (Value input : concat.getInputs())
    sum =
        checker.indices.abbreviate(sum) + checker.indices.getDim(input, joined);
  reportIfDifferent(checker, concat, sum, type.getDimSize(joined),
                    "contradicts its result type",
                    "dimension " + Twine(joined) +
                        " adds up to size {0}, not {1}");
}

static void checkCopy(Checker &checker, memref::CopyOp copy) {
  if (!isRanked(copy.getSource()) || !isRanked(copy.getTarget()))
    return (void)checker.undecided.insert(copy);
  Shape from = checker.indices.getShape(copy.getSource());
  Shape to = checker.indices.getShape(copy.getTarget());
  for (unsigned dim : llvm::seq(from.size()))
    if (reportIfDifferent(
            checker, copy, from[dim], to[dim], "has a source of another size",
            "dimension " + Twine(dim) +
                " has size {0} in the source, but {1} in the target",
            copy.getSource()))
      return;
}

bool check::hasShapeCheck(Operation *op) {
  return isa<tensor::CastOp, tensor::PadOp, tensor::ConcatOp, tensor::EmptyOp,
             tensor::GenerateOp, tensor::SplatOp, bufferization::AllocTensorOp,
             memref::CastOp, memref::CopyOp, memref::AllocOp, memref::AllocaOp>(
      op);
}

void check::checkShape(Checker &checker, Operation *op) {
  if (!hasShapeCheck(op))
    return;
  if (isa<tensor::CastOp, memref::CastOp>(op))
    return checkCast(checker, op);
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return checkPad(checker, pad);
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return checkConcat(checker, concat);
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    return checkCopy(checker, copy);
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op);
      alloc && alloc.getCopy())
    return;
  for (auto [dim, size] :
       llvm::enumerate(checker.indices.getShape(op->getResult(0))))
    if (reportIfNegative(checker, op, dim, size))
      return;
}
