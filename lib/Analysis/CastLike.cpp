//===- CastLike.cpp - Ops that change only a tensor's type ----------------===//

#include "kerf/Analysis/CastLike.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;

/// Why `span` is not all of [0, extent) in order, with {0} for the dimension
/// and {1} for the tensor. `partSize` is the size again, as the part has it.
static const char *whyNotWhole(Span span, SymInt partSize, SymInt extent) {
  Facts facts;
  if (facts.provesDifferent(span.size, extent))
    return "it does not span dimension {0} of its {1}";
  if (!facts.provesEqual(span.size, extent) &&
      !facts.provesEqual(partSize, extent))
    return "it is not known to span dimension {0} of its {1}";
  if (!facts.provesEqual(span.stride, 1) && !facts.provesAtMost(extent, 1))
    return facts.provesLess(span.stride, 0)
               ? "it reverses dimension {0} of its {1}"
               : "its stride in dimension {0} of its {1} is not known to be 1";
  // With this size and stride, any offset but 0 gives poison.
  if (facts.provesDifferent(span.offset, 0))
    return "it is out of bounds in dimension {0} of its {1}";
  return nullptr;
}

std::optional<std::string> kerf::whyNotCastLike(SliceOp slice,
                                                IndexAnalysis &indices) {
  if (slice.isParallel())
    return "it has no result";
  Box box = indices.getBox(slice);
  Shape partSizes = getSizes(box);
  for (auto [partDim, dim] : llvm::enumerate(slice.getKeptDims()))
    partSizes[dim] = indices.getDim(slice.getPart(), partDim);
  for (auto [dim, span] : llvm::enumerate(box))
    if (const char *reason = whyNotWhole(span, partSizes[dim],
                                         indices.getDim(slice.getWhole(), dim)))
      return llvm::formatv(reason, dim,
                           slice.isExtract() ? "source" : "destination");
  return std::nullopt;
}

Value kerf::getCastLikeSource(Operation *op, IndexAnalysis &indices) {
  SliceOp slice = SliceOp::get(op);
  bool keepsElements =
      slice ? !whyNotCastLike(slice, indices)
            : isa_and_present<tensor::CastOp, tensor::CollapseShapeOp,
                              tensor::ExpandShapeOp, tensor::ReshapeOp>(op);
  return keepsElements ? op->getOperand(0) : Value();
}

bool kerf::isCastLike(tensor::InsertSliceOp insert) {
  IndexAnalysis indices;
  return !whyNotCastLike(SliceOp::get(insert), indices);
}

bool kerf::isCastLike(tensor::ExtractSliceOp extract) {
  IndexAnalysis indices;
  return !whyNotCastLike(SliceOp::get(extract), indices);
}
