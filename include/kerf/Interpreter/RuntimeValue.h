//===- RuntimeValue.h - What an SSA value holds in a run --------*- C++ -*-===//

#ifndef KERF_INTERPRETER_RUNTIMEVALUE_H
#define KERF_INTERPRETER_RUNTIMEVALUE_H

#include "mlir/IR/Types.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::kerf {
namespace interpreter {
class Storage;
struct View;
} // namespace interpreter

/// The type of the scalars in a value of `type`: `f32` for each of `f32`,
/// `vector<2xf32>` and `tensor<?xvector<2xf32>>`.
Type getScalarType(Type type);

/// The number of bits in a scalar of `getScalarType(type)`. An `index` has 64.
/// A complex number holds its real part in the low half. A value of any other
/// type is a 64-bit token that can only be moved around.
unsigned getScalarWidth(Type type);

/// The type of the value that stands for a `type` outside a run. A memref is
/// given and returned as a tensor of its contents. Any other type stands for
/// itself, as does a memref that is not strided or holds no numbers.
Type getContentsType(Type type);

/// Which other values would be as right as the one that an element has.
enum class Leeway : uint8_t {
  None,
  /// The element is a zero, and may have either sign.
  SignOfZero,
  /// It depends on an order, a rounding or an approximation that is left open.
  Value,
};

/// One scalar, alone or in a tensor or vector.
struct Element {
  /// Meaningless unless `specified`.
  APInt bits;
  bool specified = true;
  /// The op that computed or last wrote the element; ops that only read or
  /// reshape keep it. Null for an input, or without `RunOptions::trackWriters`.
  /// For poison it is always the op that made the poison.
  Operation *writer = nullptr;
  /// A poison element is not `specified`.
  bool poison = false;
  Leeway leeway = Leeway::None;
};

/// A scalar, a tensor, a vector or poison. Copies are cheap and independent.
///
/// Elements are numbered in row-major order of `getFullShape()`, so a tensor of
/// vectors has one element for each lane.
class RuntimeValue {
public:
  RuntimeValue() = default;

  /// `bits` must be `getScalarWidth(type)` wide.
  static RuntimeValue getScalar(Type type, APInt bits);

  /// A value of any type. `shape` is empty for a scalar and must suit `type`;
  /// `elements` has one entry, `getScalarWidth(type)` wide, for each element.
  static RuntimeValue get(Type type, ArrayRef<int64_t> shape,
                          ArrayRef<APInt> elements);

  /// A value with no specified element. The caller bounds its size.
  static RuntimeValue getUnspecified(Type type, ArrayRef<int64_t> shape);

  /// Poison made by `origin`, which is null for an input.
  static RuntimeValue getPoison(Type type, Operation *origin,
                                const Twine &reason);

  /// The type as the IR declares it, which may be dynamic or unranked.
  Type getType() const { return type; }

  /// Whether this is a poison scalar or an invalid view. A vector or a valid
  /// tensor is not, even if all of its elements are poison.
  bool isPoison() const { return poison; }
  Operation *getPoisonOrigin() const { return scalar.writer; }
  StringRef getPoisonReason() const;

  // An invalid view has no shape and no elements: do not ask it what follows.

  /// The sizes of a tensor or vector. Empty for a scalar.
  ArrayRef<int64_t> getShape() const;
  /// The shape, followed by that of the elements if they are vectors.
  SmallVector<int64_t> getFullShape() const;
  int64_t getNumElements() const;
  Element getElement(int64_t number) const;
  void setElement(int64_t number, Element element);

private:
  friend class ValueAccess;

  Type type;
  Element scalar;
  std::shared_ptr<interpreter::Storage> storage;
  /// Set for a memref inside a run.
  std::shared_ptr<const interpreter::View> view;
  bool poison = false;
};

} // namespace mlir::kerf

#endif // KERF_INTERPRETER_RUNTIMEVALUE_H
