//===- Views.h - Buffers, and the parts of them that memrefs name *- C++ -*-==//

#ifndef KERF_LIB_VALIDATE_BUFFERS_VIEWS_H
#define KERF_LIB_VALIDATE_BUFFERS_VIEWS_H

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

#include <deque>
#include <map>

namespace mlir::kerf::validate {

struct BufferView;

/// What may be done to a buffer.
struct Rights {
  bool mayWrite = true, mayFree = false, mayReturn = true;

  /// Keeps what both allow. Returns whether that is less.
  bool restrictTo(const Rights &other);
};

/// Memory whose contents are one tensor: an allocation, an argument, a range of
/// an arena, or whichever of those a branch or a loop passes on.
struct Buffer {
  bool mayAlias(Buffer *other) const {
    return other == this || aliases.contains(other);
  }

  /// Orders the buffers by creation.
  unsigned id = 0;
  const BufferView *whole = nullptr;
  /// A tensor of its shape and validity, with no specified element.
  Value blank;
  /// The contents of a constant global.
  Value constant;
  Rights rights;
  /// The other buffers that may share memory with it.
  SetVector<Buffer *> aliases;
};

void addAlias(Buffer *a, Buffer *b);

/// A map from the positions of a memref to those of its parent.
struct BufferView {
  enum class Kind { Whole, Cast, Slice, Expand, Collapse, Reshape, Transpose };

  /// Whether this is `other`, or a view of it.
  bool isWithin(const BufferView *other) const;
  /// Whether no two of its positions can be one element.
  bool isInjective() const;

  Kind kind = Kind::Whole;
  Buffer *buffer = nullptr;
  const BufferView *parent = nullptr;
  RankedTensorType type;
  /// The offsets, sizes and strides of a slice; the sizes of an expansion; or
  /// the shape tensor of a reshape.
  SmallVector<OpFoldResult> operands;
  /// The reassociation or the permutation.
  Attribute attribute;
  /// Valid views of one place have the same element at each position.
  unsigned place = 0;

  SmallVector<ReassociationIndices> getGroups() const;
  ArrayRef<OpFoldResult> getOffsets() const { return getThird(0); }
  ArrayRef<OpFoldResult> getSizes() const { return getThird(1); }
  ArrayRef<OpFoldResult> getStrides() const { return getThird(2); }

private:
  ArrayRef<OpFoldResult> getThird(size_t number) const {
    size_t rank = operands.size() / 3;
    return ArrayRef(operands).slice(number * rank, rank);
  }
};

/// The smallest view of which both are views. They must have one buffer.
const BufferView *getCommonView(const BufferView *a, const BufferView *b);

/// False if the views are in buffers that are apart, or constant offsets show
/// that they share no element.
bool mayOverlap(const BufferView *a, const BufferView *b);

/// Owns buffers and their views, and writes what a view does as tensor ops.
class BufferViews {
public:
  explicit BufferViews(ImplicitLocOpBuilder &builder) : builder(builder) {}

  Buffer *addBuffer(Value blank, Rights rights);
  unsigned getNumBuffers() const { return buffers.size(); }

  /// The same pointer for the same arguments.
  const BufferView *get(BufferView::Kind kind, const BufferView *parent,
                        ArrayRef<int64_t> shape,
                        ArrayRef<OpFoldResult> operands = {},
                        Attribute attribute = {});

  /// The contents of `view`, given those of its parent.
  Value extract(const BufferView *view, Value outer);
  /// The contents of the parent of `view`, once the view holds `inner`. Only a
  /// slice keeps anything of `getOuter()`.
  Value insert(const BufferView *view, Value inner,
               function_ref<Value()> getOuter);

  /// A tensor with the shape and validity of `view` or `tensor`, and no
  /// specified element.
  Value getBlank(const BufferView *view);
  Value getBlank(Value tensor);

  /// Behaviour is undefined unless `tensor` is valid, `view` is too, and they
  /// have one shape. Returns the op that says so.
  Operation *requireFit(Value tensor, const BufferView *view);

  Value castTo(Value tensor, Type type);

private:
  using Identity = std::vector<const void *>;

  unsigned findPlace(const BufferView &view, Identity identity);

  ImplicitLocOpBuilder &builder;
  std::deque<Buffer> buffers;
  std::deque<BufferView> views;
  std::map<Identity, const BufferView *> viewsByIdentity;
  std::map<std::pair<unsigned, Identity>, unsigned> places;
};

/// The tensor type for a ranked memref, and any other type as it is.
Type getLiftedType(Type type);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_VIEWS_H
