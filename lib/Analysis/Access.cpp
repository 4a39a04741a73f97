//===- Access.cpp - Ops that read or write a box of a tensor --------------===//

#include "kerf/Analysis/Access.h"

#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isMasked(Operation *op) {
  return isa_and_present<vector::MaskOp>(op->getParentOp());
}

/// The sizes of the box as the op spells them.
static SmallVector<int64_t, 4> getStaticSizes(Operation *op) {
  if (SliceOp slice = SliceOp::get(op))
    return SmallVector<int64_t, 4>(slice.getStaticSizes());
  auto box = cast<BoxAccessOpInterface>(op).getAccessedBox();
  return llvm::map_to_vector<4>(*box, [](Range range) {
    return isa<Attribute>(range.size) ? *getConstantIntValue(range.size)
                                      : ShapedType::kDynamic;
  });
}

/// Whether the op is of the form that its interface asks for.
static bool isPlain(const Access &access) {
  Operation *op = access.op;
  auto type = dyn_cast<RankedTensorType>(access.getTensor().getType());
  if (!type || type.getShape().size() != access.box.size() ||
      op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !isMemoryEffectFree(op) ||
      (access.isWrite && op->getResult(0).getType() != type))
    return false;
  Type data = access.getData().getType();
  return data == type.getElementType() ||
         (getElementTypeOrSelf(data) == type.getElementType() &&
          (isa<VectorType>(data) || access.getKeptDims()));
}

std::optional<Access> Access::get(Operation *op, IndexAnalysis &indices) {
  // The interface would make an attribute of each static entry of a slice.
  if (SliceOp slice = SliceOp::get(op))
    return Access{op, &slice.getWholeOperand(), !slice.isExtract(),
                  indices.getBox(slice)};
  auto interface = dyn_cast_if_present<BoxAccessOpInterface>(op);
  if (!interface)
    return std::nullopt;
  FailureOr<SmallVector<Range>> ranges = interface.getAccessedBox();
  if (failed(ranges))
    return std::nullopt;
  Access access{op,
                &interface.getAccessedTensor(),
                interface.getWrittenData() != nullptr,
                {}};
  for (auto [offset, size, stride] : *ranges)
    access.box.push_back({indices.getValue(offset), indices.getValue(size),
                          indices.getValue(stride)});
  if (!isPlain(access))
    return std::nullopt;
  for (auto [dim, span] : llvm::enumerate(access.box))
    if (interface.mayOverrun(dim) &&
        (span.stride != 1 ||
         !Facts().provesAtMost(span.offset + span.size,
                               indices.getDim(access.getTensor(), dim))))
      return std::nullopt;
  return access;
}

Value Access::getData() const {
  return isWrite ? cast<BoxAccessOpInterface>(op).getWrittenData()->get()
                 : op->getResult(0);
}

ArrayRef<int64_t> Access::getDataShape() const {
  // The element of a tensor may itself be a vector.
  Type type = getData().getType();
  if (type == getElementTypeOrSelf(getTensor()))
    return {};
  return cast<ShapedType>(type).getShape();
}

SmallVector<unsigned, 4> Access::getExtentDims() const {
  SmallVector<unsigned, 4> dims;
  for (auto [dim, size] : llvm::enumerate(getStaticSizes(op)))
    if (size != 1)
      dims.push_back(dim);
  return dims;
}

std::optional<SmallVector<unsigned, 4>> Access::getKeptDims() const {
  auto type = dyn_cast<RankedTensorType>(getData().getType());
  if (!type || type == getElementTypeOrSelf(getTensor()))
    return std::nullopt;
  return matchKeptDims(getStaticSizes(op), type.getShape());
}
