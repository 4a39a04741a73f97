//===- View.h - What a memref holds -----------------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_VIEW_H
#define KERF_LIB_INTERPRETER_VIEW_H

#include "Layout.h"

namespace mlir::kerf::interpreter {
struct Buffer;

/// The descriptor of a memref. Its cells have the memref's element type, and
/// are numbered from its base.
struct View {
  std::shared_ptr<Buffer> buffer;
  /// How far `memref.view` has moved the base into the buffer.
  int64_t byteShift = 0;
  Shape shape;
  Layout layout;
};

/// Whether `type` is a memref that the interpreter can look into: a strided or
/// unranked one of numbers or of vectors.
bool isKnownMemRef(Type type);

/// The bytes from one element of `type` to the next in an array.
int64_t getSizeInBytes(Type type);

/// Row-major order from offset 0, with the strides that compiled code has also
/// where there are no cells.
Layout getIdentityLayout(ArrayRef<int64_t> shape);

/// The offset and strides of a `type` of `shape`. Those that the type leaves
/// open are `ShapedType::kDynamic`.
Layout getDeclaredLayout(BaseMemRefType type, ArrayRef<int64_t> shape);

/// The least and the greatest cell of a view.
struct Span {
  int64_t lowest = 0;
  int64_t highest = -1;
};

/// Nothing if a cell would lie outside any address space.
std::optional<Span> getSpan(const Layout &layout, ArrayRef<int64_t> shape);

/// False only if all positions have cells of their own.
bool mayRepeatCells(const Layout &layout, ArrayRef<int64_t> shape);

/// Says how `view` contradicts `type`, if it does. An offset or a stride that
/// no element depends on is taken from the type.
std::optional<std::string> conform(View &view, BaseMemRefType type);

/// Arithmetic on descriptors wraps, as in compiled code.
inline int64_t wrappingMulAdd(int64_t a, int64_t b, int64_t c = 0) {
  return static_cast<int64_t>(uint64_t(a) * uint64_t(b) + uint64_t(c));
}

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_VIEW_H
