//===- Storage.h - The elements of a tensor or vector -----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_STORAGE_H
#define KERF_LIB_INTERPRETER_STORAGE_H

#include "kerf/Interpreter/RuntimeValue.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/bit.h"

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

namespace mlir::kerf::interpreter {

using Shape = SmallVector<int64_t, 6>;

/// Whether values of `type` have a shape. A memref has one only in a run.
bool hasElements(Type type);

/// The shape of the elements of `type` if it is a tensor of vectors.
ArrayRef<int64_t> getLaneShape(Type type);

/// The product of sizes that are not negative; the greatest integer if larger.
int64_t countPositions(ArrayRef<int64_t> shape);

/// The 64-bit words that a value takes; the greatest integer if more.
int64_t countWords(Type type, ArrayRef<int64_t> shape);

/// Whether a value of `type` may have `shape`.
bool admitsShape(Type type, ArrayRef<int64_t> shape);

/// No limit is higher: more words would not fit an address space, and counts of
/// bytes would overflow.
inline constexpr int64_t maxWords = int64_t(1) << 56;

inline Element getUnspecifiedElement(unsigned width) {
  return {APInt::getZero(width), false};
}
inline Element getPoisonElement(unsigned width, Operation *origin) {
  return {APInt::getZero(width), false, origin, true};
}

/// The words that a run holds. Results outlive the run and may change threads.
using Meter = std::shared_ptr<std::atomic<int64_t>>;

class Storage;

/// How to get the elements of a tensor of scalars that does not hold them.
struct Deferred {
  std::function<Element(int64_t)> compute;
  /// If set, has the cells that `isKept`. A chain of these needs no recursion.
  std::shared_ptr<const Storage> earlier = {};
  std::function<bool(int64_t)> isKept = {};
  /// For an argument.
  std::string literal = {};
};

/// Elements in row-major order. A *cell* is what one position of `shape` holds:
/// `lanes` elements, which is one unless this is a tensor of vectors.
class Storage {
public:
  /// All elements start out unspecified.
  Storage(Type type, ArrayRef<int64_t> shape, Meter meter = nullptr);
  Storage(const Storage &other, Meter meter);
  /// Its elements can only be read, and only with `get`.
  Storage(Type type, ArrayRef<int64_t> shape, Deferred deferred);
  /// Holds no elements, only the reason for a poison value.
  explicit Storage(std::string reason) : poisonReason(std::move(reason)) {}
  Storage(const Storage &) = delete;
  Storage &operator=(const Storage &) = delete;
  ~Storage();

  int64_t size() const {
    return deferred ? countPositions(shape)
                    : static_cast<int64_t>(states.size());
  }
  int64_t getNumCells() const { return size() / lanes; }
  int64_t getNumWords() const { return static_cast<int64_t>(words.size()); }

  Element get(int64_t number) const {
    if (LLVM_UNLIKELY(deferred))
      return compute(number);
    const uint64_t *first = &words[number * wordsPerElement];
    uint8_t state = states[number];
    if (state == Poison)
      return getPoisonElement(width, llvm::bit_cast<Operation *>(*first));
    return {wordsPerElement == 1
                ? APInt(width, *first)
                : APInt(width, ArrayRef(first, wordsPerElement)),
            state != Unspecified, getWriter(number), false,
            state > Specified ? Leeway(state - Specified) : Leeway::None};
  }

  void set(int64_t number, const Element &element, Operation *writer) {
    setWriter(number, writer);
    if (element.poison) {
      words[number * wordsPerElement] =
          llvm::bit_cast<uint64_t>(element.writer);
      states[number] = Poison;
      return;
    }
    copyWords(element.bits.getRawData(), number);
    states[number] = element.specified
                         ? Specified + static_cast<uint8_t>(element.leeway)
                         : Unspecified;
  }

  /// Sets an element that was only read, and so keeps its writer.
  void keep(int64_t number, const Element &element) {
    set(number, element, element.poison ? nullptr : element.writer);
  }

  /// Copies a cell of `source`. It keeps its writer if `writer` is null.
  void copyCell(int64_t cell, const Storage &source, int64_t sourceCell,
                Operation *writer) {
    for (int64_t lane = 0; lane < lanes; ++lane)
      copyElement(cell * lanes + lane, source, sourceCell * lanes + lane,
                  writer);
  }

  void copyElement(int64_t number, const Storage &source, int64_t sourceNumber,
                   Operation *writer) {
    copyWords(&source.words[sourceNumber * wordsPerElement], number);
    states[number] = source.states[sourceNumber];
    setWriter(number, writer ? writer : source.getWriter(sourceNumber));
  }

  /// Puts a scalar or a vector into a cell.
  void setCell(int64_t cell, const RuntimeValue &value, Operation *writer);
  void fill(const RuntimeValue &value, Operation *writer);
  void makeUnspecified(int64_t cell, Operation *writer);

  Shape shape;
  int64_t lanes = 1;
  std::string poisonReason;
  std::shared_ptr<const Deferred> deferred;

private:
  Element compute(int64_t number) const;

  /// A specified element adds its leeway. The first word of a poison element
  /// holds the op that made it.
  enum State : uint8_t { Unspecified, Poison, Specified };

  void copyWords(const uint64_t *from, int64_t number) {
    if (wordsPerElement == 1)
      words[number] = *from;
    else
      std::copy_n(from, wordsPerElement, &words[number * wordsPerElement]);
  }

  Operation *getWriter(int64_t number) const {
    return writers.empty() ? nullptr : writers[number];
  }

  void setWriter(int64_t number, Operation *writer) {
    if (writers.empty() && !writer)
      return;
    writers.resize(states.size());
    writers[number] = writer;
  }

  unsigned width = 0;
  int64_t wordsPerElement = 1;
  std::vector<uint64_t> words;
  std::vector<uint8_t> states;
  /// Empty until some element has a writer.
  std::vector<Operation *> writers;
  Meter meter;
};

} // namespace mlir::kerf::interpreter

namespace mlir::kerf {

/// The inside of a `RuntimeValue`, for the interpreter alone.
class ValueAccess {
public:
  using Storage = interpreter::Storage;

  static RuntimeValue create(Type type, std::shared_ptr<Storage> storage) {
    RuntimeValue value;
    value.type = type;
    value.storage = std::move(storage);
    return value;
  }

  static void setScalar(RuntimeValue &value, Type type, Element element) {
    value.type = type;
    value.poison = element.poison;
    value.scalar = std::move(element);
    if (value.storage)
      value.storage.reset();
  }

  /// Poison of `type` with the origin and the reason of `poison`.
  static RuntimeValue retypePoison(RuntimeValue poison, Type type) {
    poison.type = type;
    poison.scalar = interpreter::getPoisonElement(getScalarWidth(type),
                                                  poison.scalar.writer);
    poison.scalar.poison =
        !interpreter::hasElements(type) && !isa<BaseMemRefType>(type);
    if (!isa<BaseMemRefType>(type))
      poison.view.reset();
    return poison;
  }

  static void setView(RuntimeValue &value, Type type,
                      std::shared_ptr<const interpreter::View> view) {
    value.type = type;
    value.view = std::move(view);
  }
  static const std::shared_ptr<const interpreter::View> &
  view(const RuntimeValue &value) {
    return value.view;
  }

  static void setType(RuntimeValue &value, Type type) { value.type = type; }
  static const Element &scalar(const RuntimeValue &value) {
    return value.scalar;
  }
  static const std::shared_ptr<Storage> &storage(const RuntimeValue &value) {
    return value.storage;
  }
};

namespace interpreter {

/// A poison scalar is a scalar whose element is poison.
inline bool isScalar(const RuntimeValue &value) {
  return value.isPoison()
             ? ValueAccess::scalar(value).poison
             : !ValueAccess::storage(value) && !ValueAccess::view(value);
}
/// Null unless `value` is a memref. Of an invalid view only the base holds.
inline const View *viewOf(const RuntimeValue &value) {
  return ValueAccess::view(value).get();
}
inline const Element &scalarOf(const RuntimeValue &value) {
  return ValueAccess::scalar(value);
}
/// Takes no invalid view.
inline const Storage &cellsOf(const RuntimeValue &value) {
  return *ValueAccess::storage(value);
}

inline bool isDeferred(const RuntimeValue &value) {
  return ValueAccess::storage(value) && cellsOf(value).deferred;
}
/// `value`, holding all its elements. The caller bounds its size.
RuntimeValue getInFull(RuntimeValue value);

/// The cells of a value that shares them with no other.
inline Storage &mutableCellsOf(RuntimeValue &value) {
  assert(ValueAccess::storage(value).use_count() == 1 && "cells are shared");
  return *ValueAccess::storage(value);
}

} // namespace interpreter
} // namespace mlir::kerf

#endif // KERF_LIB_INTERPRETER_STORAGE_H
