//===- View.cpp - What a memref holds -------------------------------------===//

#include "View.h"

#include "Frame.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

bool interpreter::isKnownMemRef(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  if (!memref)
    return false;
  Type scalar = getScalarType(memref.getElementType());
  if (!scalar.isIntOrIndexOrFloat() && !isa<ComplexType>(scalar))
    return false;
  auto ranked = dyn_cast<MemRefType>(type);
  return !ranked || ranked.getLayout().isIdentity() ||
         isa<StridedLayoutAttr>(ranked.getLayout()) || ranked.isStrided();
}

Type kerf::getContentsType(Type type) {
  if (!isKnownMemRef(type))
    return type;
  auto memref = cast<BaseMemRefType>(type);
  if (memref.hasRank())
    return RankedTensorType::get(memref.getShape(), memref.getElementType());
  return UnrankedTensorType::get(memref.getElementType());
}

int64_t interpreter::getSizeInBytes(Type type) {
  // LLVM has an array of rows, each padded to a power of two.
  int64_t rows = 1;
  uint64_t bits = getScalarWidth(type);
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.getRank()) {
    rows = countPositions(vector.getShape().drop_back());
    bits *= std::min(vector.getShape().back(), int64_t(1) << 32);
  }
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getSizeInBytes(complex.getElementType());
  return countPositions(
      {rows, static_cast<int64_t>(llvm::PowerOf2Ceil(
                 std::max<uint64_t>(llvm::divideCeil(bits, 8), 1)))});
}

Layout interpreter::getIdentityLayout(ArrayRef<int64_t> shape) {
  Layout layout{0, Shape(shape.size(), 1)};
  for (size_t dim = shape.size(); dim-- > 1;)
    layout.strides[dim - 1] = wrappingMulAdd(layout.strides[dim], shape[dim]);
  return layout;
}

Layout interpreter::getDeclaredLayout(BaseMemRefType type,
                                      ArrayRef<int64_t> shape) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return {ShapedType::kDynamic, Shape(shape.size(), ShapedType::kDynamic)};
  if (auto strided = dyn_cast<StridedLayoutAttr>(ranked.getLayout()))
    return {strided.getOffset(), Shape(strided.getStrides())};
  if (ranked.getLayout().isIdentity())
    return getIdentityLayout(shape);
  auto [strides, offset] = ranked.getStridesAndOffset();
  return {offset, Shape(strides.begin(), strides.end())};
}

std::optional<Span> interpreter::getSpan(const Layout &layout,
                                         ArrayRef<int64_t> shape) {
  if (llvm::is_contained(shape, 0))
    return Span();
  Span span{layout.first, layout.first};
  for (auto [size, stride] : llvm::zip_equal(shape, layout.strides)) {
    int64_t &end = stride < 0 ? span.lowest : span.highest;
    std::optional<int64_t> next = llvm::checkedMulAdd(size - 1, stride, end);
    if (!next)
      return std::nullopt;
    end = *next;
  }
  if (span.lowest < -maxWords || span.highest > maxWords)
    return std::nullopt;
  return span;
}

bool interpreter::mayRepeatCells(const Layout &layout,
                                 ArrayRef<int64_t> shape) {
  if (llvm::is_contained(shape, 0))
    return false;
  SmallVector<std::pair<int64_t, int64_t>, 6> dims;
  for (auto [size, stride] : llvm::zip_equal(shape, layout.strides))
    if (size > 1)
      dims.emplace_back(std::abs(stride), size);
  llvm::sort(dims);
  int64_t reach = 0;
  for (auto [stride, size] : dims) {
    if (stride <= reach)
      return true;
    reach += stride * (size - 1);
  }
  return false;
}

std::optional<std::string> interpreter::conform(View &view,
                                                BaseMemRefType type) {
  if (llvm::any_of(view.shape, [](int64_t size) { return size < 0; }))
    return "negative size in " + formatPosition(view.shape);
  if (type.hasRank() &&
      failed(verifyCompatibleShape(type.getShape(), ArrayRef(view.shape))))
    return llvm::formatv("shape {0} contradicts the type {1}",
                         describeShape(view.shape), type);

  Layout declared = getDeclaredLayout(type, view.shape);
  bool isEmpty = llvm::is_contained(view.shape, 0);
  auto agrees = [&](int64_t &own, int64_t expected, bool matters) {
    if (ShapedType::isDynamic(expected))
      return true;
    if (isEmpty || !matters)
      own = expected;
    return own == expected;
  };
  bool isRight = agrees(view.layout.first, declared.first, true);
  for (auto [own, expected, size] :
       llvm::zip_equal(view.layout.strides, declared.strides, view.shape))
    isRight &= agrees(own, expected, size > 1);
  if (!isRight)
    return llvm::formatv("offset {0} and strides {1} contradict the type {2}",
                         view.layout.first, formatPosition(view.layout.strides),
                         type);
  if (!getSpan(view.layout, view.shape))
    return "its elements exceed any address space";
  return std::nullopt;
}
