//===- Reasons.cpp - Why an op costs bytes, and what would help -----------===//

#include "Reasons.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

using Advice = std::pair<StringRef, StringRef>;

static Advice adviseOnMove(CostItem::Kind kind) {
  if (kind == CostItem::Kind::Fill)
    return {"every element is set to one value",
            "let the op that follows write all of it, or start from that value "
            "itself"};
  return {"the elements are written out in another arrangement",
          "fuse it into the indexing map of its reader, as "
          "--linalg-fuse-elementwise-ops does"};
}

static Advice advise(const Origin &origin, CostItem::Kind kind) {
  if (origin.conflict)
    return {"a write in place would destroy a value that is still read",
            "do the read before the write, or give the write a destination of "
            "its own; "
            "--kerf-bufferize copies only where the two overlap"};
  if (origin.outOfPlace)
    return {"a write would go to a buffer that is not writable",
            "start from a writable tensor, such as a fill of a tensor.empty"};
  auto isOneOf = [&](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, origin.source.name.getStringRef());
  };
  if (isOneOf({"tensor.extract_slice", "tensor.expand_shape", "tensor.cast",
               "arith.select", "scf.if", "scf.for", "scf.forall", "func.call",
               "func.return"}))
    return {"a view needs the identity layout to be returned or passed on",
            "set function-boundary-type-conversion=infer-layout-map"};
  if (isOneOf({"tensor.collapse_shape", "tensor.reshape"}))
    return {"the source or the result needs a contiguous layout",
            "slice after reshaping"};
  StringRef reuse = "compute into a tensor that is no longer needed, or let "
                    "--kerf-plan-memory reuse its bytes";
  bool isAllocation = kind == CostItem::Kind::Allocation;
  if (origin.source.name.getDialectNamespace() == "memref" ||
      isOneOf({"bufferization.alloc_tensor", "bufferization.clone"}) ||
      (!isAllocation &&
       isOneOf({"linalg.copy", "linalg.generic", "linalg.map"})))
    return {"the op asks for it",
            isAllocation ? reuse
                         : "let the readers of the copy read its source"};
  if (isAllocation)
    return {"the result needs a buffer of its own", reuse};
  return {"the source was not computed in its place",
          "compute the source in a slice of the destination, as "
          "--kerf-simplify does where it can"};
}

void cost::explainItem(Operation *op, const Bufferized &bufferized,
                       CostItem &item) {
  const Origin &origin = bufferized.getOrigin(op->getLoc());
  bool isMove = item.kind > CostItem::Kind::Copy;
  if (const CopyCause *cause = isMove ? nullptr : bufferized.findCause(op)) {
    item.reason = cause->reason;
    item.remedy = cause->remedy;
    item.conflict = cause->conflict;
    return;
  }
  std::tie(item.reason, item.remedy) =
      isMove ? adviseOnMove(item.kind) : advise(origin, item.kind);
  if (!isMove)
    item.conflict = origin.conflict;
}
