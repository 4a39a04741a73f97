//===- Neighbours.cpp - Joins neighbouring slices -------------------------===//

#include "Neighbours.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::areSlicesOfOneTensor(Value lhs, Value rhs) {
  auto first = lhs.getDefiningOp<tensor::ExtractSliceOp>();
  auto second = rhs.getDefiningOp<tensor::ExtractSliceOp>();
  return first && second && first.getSource() == second.getSource() &&
         first.getType().getEncoding() == second.getType().getEncoding() &&
         !hasStructuralEncoding(lhs) &&
         !hasStructuralEncoding(first.getSource());
}

namespace {
struct Joined {
  Window window;
  /// The position in the data of the dimension that was joined, and whether
  /// each of the two had it.
  std::tuple<unsigned, bool, bool> seam;
};
} // namespace

static std::optional<Joined> joinWindows(const Window &first,
                                         const Window &second) {
  for (unsigned dim = 0; dim < first.box.size(); ++dim) {
    std::optional<Box> box = join(first.box, second.box, dim);
    if (!box || (*box)[dim].size == 1 || !hasDistinctPositions(*box, {}))
      continue;
    auto withSeam = [&](SmallVector<unsigned, 4> dims) {
      if (!llvm::is_contained(dims, dim))
        dims.insert(llvm::lower_bound(dims, dim), dim);
      return dims;
    };
    SmallVector<unsigned, 4> dims = withSeam(first.extentDims);
    if (dims != withSeam(second.extentDims) ||
        llvm::any_of(dims, [&](unsigned d) { return (*box)[d].size == 1; }))
      continue;
    return Joined{{first.tensor, *box, dims},
                  {llvm::find(dims, dim) - dims.begin(),
                   llvm::is_contained(first.extentDims, dim),
                   llvm::is_contained(second.extentDims, dim)}};
  }
  return std::nullopt;
}

std::optional<Copy> kerf::joinCopies(const Window &firstFrom,
                                     const Window &secondFrom,
                                     const Window &firstTo,
                                     const Window &secondTo) {
  std::optional<Joined> from = joinWindows(firstFrom, secondFrom);
  std::optional<Joined> to = from ? joinWindows(firstTo, secondTo) : from;
  if (!to || from->seam != to->seam)
    return std::nullopt;
  return Copy{from->window, to->window};
}
