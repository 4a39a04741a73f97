//===- Explain.cpp - Remarks on the copies that plans leave ---------------===//

#include "Explain.h"

#include "../Buffers/Layout.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/Support/FormatVariadic.h"

#include <mutex>

using namespace mlir;
using namespace mlir::kerf;

/// In the reason, `{0}` stands for the write, and `{1}` for the read.
static Explanation getTemplate(CopyNote::Cause cause) {
  switch (cause) {
  case CopyNote::Cause::StillRead:
    return {"still-read", "{0} would overwrite what {1} reads",
            "do the read before the write, or read the new tensor"};
  case CopyNote::Cause::ReadOnly:
    return {"read-only", "{0} writes a tensor whose buffer is read-only",
            "pass a writable tensor, or bufferize function boundaries"};
  case CopyNote::Cause::OutsideLoop:
    return {"outside-loop",
            "{0} writes a tensor from outside its loop, which it reads again "
            "in the next iteration",
            "carry the tensor through the loop"};
  case CopyNote::Cause::Repeating:
    return {"repeating-slice",
            "{0} writes a slice whose stride may be 0, and so reads one "
            "element at several positions",
            "use a constant stride"};
  case CopyNote::Cause::Undecided:
    return {"undecided",
            "too many tensors may share the buffer of {0} to rule out a read",
            "use offsets that differ by constants"};
  case CopyNote::Cause::Layout:
    return {"layout", "{0} needs a contiguous buffer, and reads a strided one",
            "slice after reshaping, or use a dynamic layout at the boundary"};
  case CopyNote::Cause::Elsewhere:
    return {"source-elsewhere",
            "{0} reads a source that already lives in another place",
            "compute the source with a destination-style op in the same "
            "block, and insert it only once"};
  case CopyNote::Cause::Yield:
    return {"yield",
            "{0} reads a tensor that is not in the buffer that it must pass on",
            "update the carried tensor, or set allow-return-allocs-from-loops"};
  case CopyNote::Cause::Border:
    return {
        "border",
        "{0} builds its result in a new buffer, since {1} reads the old one",
        "write the border too"};
  case CopyNote::Cause::Snapshot:
    return {"snapshot", "{0} reads memory that another op may write",
            "mark a to_tensor as restrict, or a global as immutable"};
  }
  llvm_unreachable("every cause is explained");
}

std::string kerf::describe(Operation *op) {
  if (!op)
    return "another op";
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return place ? llvm::formatv("'{0}' at line {1}", op->getName(),
                               place.getLine())
                     .str()
               : llvm::formatv("'{0}'", op->getName()).str();
}

Explanation kerf::explain(const CopyNote &copy) {
  Explanation explanation = getTemplate(copy.cause);
  explanation.reason =
      llvm::formatv(/*Validate=*/false, explanation.reason.c_str(),
                    describe(copy.write), describe(copy.read))
          .str();
  return explanation;
}

void kerf::emitInTurn(const compat::Remark &remark) {
  // The pass manager may run a pass on several ops at once, and the remark
  // engine has no lock of its own.
  static std::mutex engineMutex;
  std::scoped_lock lock(engineMutex);
  compat::emit(remark);
}

void kerf::emitRemarks(const Plan &plan, Operation *scope) {
  if (!compat::wantsRemarks(scope->getContext(), "kerf-bufferize"))
    return;
  auto symbol =
      scope->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  for (const CopyNote &copy : plan.copies) {
    Explanation explanation = explain(copy);
    auto type = dyn_cast<ShapedType>(copy.type);
    std::string size =
        type && type.hasStaticShape()
            ? llvm::formatv("{0} bytes", uint64_t(estimateBytes(type))).str()
            : llvm::formatv("a {0}", copy.type).str();
    emitInTurn({compat::Remark::Kind::Missed, copy.write->getLoc(),
                "kerf-bufferize", explanation.name,
                symbol ? symbol.getValue() : "",
                "copies " + size + ": " + explanation.reason,
                std::string(explanation.remedy)});
  }
}
