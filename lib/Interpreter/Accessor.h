//===- Accessor.h - Reads and writes through a memref -----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_ACCESSOR_H
#define KERF_LIB_INTERPRETER_ACCESSOR_H

#include "Frame.h"

namespace mlir::kerf::interpreter {

/// How one op gets at the elements of one memref. An access that is undefined
/// stops the run, and then reads an unspecified element or writes nothing.
class Accessor {
public:
  /// Stops the run unless `memref` is a valid view of a live buffer.
  static std::optional<Accessor> open(Operation *op, const RuntimeValue &memref,
                                      Frame &frame);

  const View &getView() const { return *view; }
  ArrayRef<int64_t> getShape() const { return view->shape; }
  Type getElementType() const { return elementType; }
  /// The scalars in one cell.
  int64_t getNumLanes() const { return lanes; }
  bool sharesBuffer(const View &other) const {
    return view->buffer == other.buffer;
  }

  /// The cell at `position`. Stops the run if that is out of range.
  std::optional<int64_t> findCell(ArrayRef<int64_t> position) const;

  Element read(int64_t cell, int64_t lane = 0) const;
  void write(int64_t cell, int64_t lane, const Element &element) const;

  /// Checks a write of what the cell holds already.
  void touch(int64_t cell) const { (void)locateForWrite(cell, lanes - 1); }

  /// Reads or writes the whole scalar or vector in a cell.
  RuntimeValue load(int64_t cell) const;
  void store(int64_t cell, const RuntimeValue &value) const;

  /// Calls `visit` with each cell and its row-major number. False if the run
  /// stopped.
  bool forEachCell(function_ref<void(int64_t, int64_t)> visit) const;

private:
  Accessor(Operation *op, const RuntimeValue &memref, Frame &frame);

  /// The number in the buffer of the element, or of its first byte.
  std::optional<int64_t> locate(int64_t cell, int64_t lane) const;
  std::optional<int64_t> locateForWrite(int64_t cell, int64_t lane) const;
  Element readStored(int64_t number) const;
  void writeStored(int64_t number, const Element &element) const;

  Operation *op;
  Frame *frame;
  std::shared_ptr<const View> view;
  Type elementType;
  unsigned width;
  int64_t lanes;
  /// The bytes of a scalar if the buffer holds it byte by byte, else 0.
  int64_t numBytes = 0;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_ACCESSOR_H
