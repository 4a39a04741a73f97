//===- Layout.cpp - Positions and strided boxes of cells ------------------===//

#include "Layout.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

Layout Layout::get(ArrayRef<int64_t> shape) {
  Layout layout{0, Shape(shape.size())};
  int64_t stride = llvm::is_contained(shape, 0) ? 0 : 1;
  for (size_t dim = shape.size(); dim-- > 0;) {
    layout.strides[dim] = stride;
    stride *= shape[dim];
  }
  return layout;
}

bool interpreter::forEachPosition(
    ArrayRef<int64_t> shape,
    function_ref<bool(ArrayRef<int64_t>, int64_t)> visit) {
  if (llvm::is_contained(shape, 0))
    return true;
  Shape position(shape.size());
  int64_t number = 0;
  do {
    if (!visit(position, number++))
      return false;
  } while (advance(position, shape));
  return true;
}

bool interpreter::contains(ArrayRef<int64_t> shape,
                           ArrayRef<int64_t> position) {
  return llvm::all_of(llvm::seq(position.size()), [&](size_t dim) {
    return position[dim] >= 0 && position[dim] < shape[dim];
  });
}

void interpreter::copyBox(Storage &target, const Layout &targetLayout,
                          const Storage &source, const Layout &sourceLayout,
                          ArrayRef<int64_t> sizes, Operation *writer) {
  if (sizes.empty())
    return target.copyCell(targetLayout.first, source, sourceLayout.first,
                           writer);
  if (sizes.back() == 0)
    return;
  int64_t targetStride = targetLayout.strides.back();
  int64_t sourceStride = sourceLayout.strides.back();
  forEachPosition(sizes.drop_back(), [&](ArrayRef<int64_t> row, int64_t) {
    int64_t to = targetLayout.getCell(row);
    int64_t from = sourceLayout.getCell(row);
    for (int64_t i = 0, end = sizes.back(); i < end; ++i)
      target.copyCell(to + i * targetStride, source, from + i * sourceStride,
                      writer);
    return true;
  });
}

std::string interpreter::formatPosition(ArrayRef<int64_t> position) {
  return llvm::formatv("[{0}]", llvm::iterator_range(position));
}
