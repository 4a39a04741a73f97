//===- Slices.cpp - Check one slice op by itself --------------------------===//

#include "Checker.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

static void reportBounds(Checker &checker, Witness &witness, Operation *op,
                         unsigned dim, Span span, SymInt extent) {
  auto emit = [&](StringRef problem, const Twine &details) {
    checker.emitError(witness, op, problem,
                      "dimension " + Twine(dim) + " " + details);
  };
  if (witness.isLess(span.size, 0))
    return emit("has a negative size", "has size " + witness.show(span.size));

  StringRef problem = "is out of bounds";
  if (!witness.isLess(0, span.size))
    return emit(problem, "is empty but starts at " + witness.show(span.offset) +
                             " of " + witness.show(extent));
  SymInt low = span.offset, high = span.getLast();
  if (!high.isKnown())
    high = span.at(1);
  if (witness.isLess(span.stride, 0))
    std::swap(low, high);
  StringRef verb = isa<memref::SubViewOp>(op)        ? "reaches"
                   : isa<tensor::ExtractSliceOp>(op) ? "reads"
                                                     : "writes";
  if (witness.isLess(low, 0))
    return emit(problem, verb + " down to " + witness.show(low));
  emit(problem,
       verb + " up to " + witness.show(high) + " of " + witness.show(extent));
}

static Verdict warnOfSpareTile(Checker &checker, Operation *op, unsigned dim,
                               Span span, SymInt extent,
                               const Condition &isSpare,
                               const Condition &premise) {
  auto report = [&](Witness &witness) {
    checker.emitWarning(witness, op, "has an empty tile beyond the end",
                        llvm::formatv("dimension {0} starts at {1} of {2}", dim,
                                      witness.show(span.offset),
                                      witness.show(extent)));
  };
  return checker.judge(op, isSpare, report, premise);
}

/// `inserted` is null unless `op` is an insert.
static void checkBounds(Checker &checker, Operation *op, BoxRef box,
                        Value whole, Value inserted) {
  Shape shape = checker.indices.getShape(whole);
  const Facts &facts = checker.scopes.get(op).facts;
  for (auto [dim, span, extent] : llvm::enumerate(box, shape)) {
    if (isInBounds(span, extent, facts) == Truth::Yes)
      continue;
    // A tensor with a negative size is the fault of the op that made it.
    Condition premise = Condition::nonNegative(extent);
    if (inserted && !span.size.isConstant() &&
        llvm::is_contained(checker.indices.getShape(inserted), span.size))
      premise &= Condition::nonNegative(span.size);
    // Tiling by a number of threads gives the spare ones such empty tiles.
    Condition isSpare(false);
    if (!span.size.isConstant())
      isSpare =
          Condition::equal(span.size, 0) & Condition::less(extent, span.offset);
    Verdict verdict = checker.judge(
        op, leavesBounds(span, extent) & !isSpare,
        [&, &dim = dim, &span = span, &extent = extent](Witness &witness) {
          reportBounds(checker, witness, op, dim, span, extent);
        },
        premise);
    if (verdict != Verdict::Wrong &&
        warnOfSpareTile(checker, op, dim, span, extent, isSpare, premise) !=
            Verdict::Safe)
      verdict = Verdict::Unproved;
    checker.record(op, verdict,
                   "dimension " + Twine(dim) + " may be out of bounds");
    if (verdict == Verdict::Wrong)
      return;
  }
}

static void checkSourceSizes(Checker &checker, SliceOp insert, BoxRef box) {
  if (insert.getPartType().hasStaticShape())
    return;
  Operation *op = insert.getOperation();
  for (auto [sourceDim, dim] : llvm::enumerate(insert.getKeptDims())) {
    SymInt actual = checker.indices.getDim(insert.getPart(), sourceDim);
    SymInt size = box[dim].size;
    auto report = [&, &dim = dim, &sourceDim = sourceDim](Witness &witness) {
      Diagnostic &error = checker.emitError(
          witness, op, "has a source of another size",
          llvm::formatv("dimension {0} has size {1}, but dimension {2} of the "
                        "source has size {3}",
                        dim, witness.show(size), sourceDim,
                        witness.show(actual)));
      error.attachNote(insert.getPart().getLoc())
          << "the source is defined here";
    };
    Verdict verdict =
        checker.judge(op, Condition::different(actual, size), report);
    checker.record(op, verdict,
                   "dimension " + Twine(sourceDim) +
                       " of the source may have another size");
    if (verdict == Verdict::Wrong)
      return;
  }
}

static void checkZeroStrides(Checker &checker, SliceOp insert, BoxRef box) {
  Operation *op = insert.getOperation();
  for (auto [dim, span] : llvm::enumerate(box)) {
    if (span.stride == 1)
      continue;
    Verdict verdict = checker.judge(
        op, Condition::equal(span.stride, 0) & Condition::less(1, span.size),
        [&, &span = span, &dim = dim](Witness &witness) {
          witness.dependOn(span.stride);
          checker.emitError(
              witness, op, "has stride 0",
              llvm::formatv("dimension {0} writes {1} elements to position {2}",
                            dim, witness.show(span.size),
                            witness.show(span.offset)));
        });
    checker.record(op, verdict,
                   "dimension " + Twine(dim) + " may have stride 0");
  }
}

static void checkEncoding(Checker &checker, SliceOp slice) {
  RankedTensorType from = slice.getWholeType(), to = slice.getPartType();
  if (!slice.isExtract())
    std::swap(from, to);
  if (from.getEncoding() && !to.getEncoding())
    checker.diagnostics.emplace_back(slice->getLoc(),
                                     DiagnosticSeverity::Warning)
        << "'" << slice->getName() << "' drops the encoding "
        << from.getEncoding() << " of its source";
}

void check::checkSlice(Checker &checker, SliceOp slice) {
  Box box = checker.indices.getBox(slice);
  checkBounds(checker, slice.getOperation(), box, slice.getWhole(),
              slice.isExtract() ? Value() : slice.getPart());
  if (!slice.isExtract()) {
    checkSourceSizes(checker, slice, box);
    checkZeroStrides(checker, slice, box);
  }
  checkEncoding(checker, slice);
}

void check::checkSubView(Checker &checker, memref::SubViewOp subView) {
  IndexAnalysis &indices = checker.indices;
  Box box;
  for (auto [offset, size, stride] :
       llvm::zip_equal(subView.getMixedOffsets(), subView.getMixedSizes(),
                       subView.getMixedStrides()))
    box.push_back({indices.getValue(offset), indices.getValue(size),
                   indices.getValue(stride)});
  checkBounds(checker, subView, box, subView.getSource(), Value());
}
