//===- MemRefs.h - What ops do with whole memrefs ---------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_MEMREFS_H
#define KERF_LIB_INTERPRETER_MEMREFS_H

#include "Frame.h"

namespace mlir::kerf::interpreter {

// All of these may stop the run, and then give nothing.

/// The descriptor of a memref that is not poison. A mere token has none.
const View *getViewOrStop(Operation *op, const RuntimeValue &memref,
                          Frame &frame);

/// `view` as a value of `type`; an invalid view of its buffer if they disagree.
RuntimeValue makeMemRef(Operation *op, Type type, View view);

/// `poison` as a memref of `type` that still has the base of `source`, so that
/// the buffer can be freed through it.
RuntimeValue makeInvalidView(RuntimeValue poison, Type type,
                             const RuntimeValue &source);

/// A view of a new buffer of unspecified elements. No size may be negative.
/// Without a `layout`, it has the most compact that `type` allows.
std::optional<RuntimeValue>
allocateMemRef(Operation *op, Buffer::Kind kind, Type type,
               ArrayRef<int64_t> shape, Frame &frame,
               std::optional<Layout> layout = std::nullopt);

/// The same with the shape and elements of the tensor `contents`.
std::optional<RuntimeValue>
placeInMemory(Operation *op, Buffer::Kind kind, Type type,
              const RuntimeValue &contents, Frame &frame,
              std::optional<Layout> layout = std::nullopt);

/// Frees the buffer of `memref`, which may be an invalid view of it.
void freeMemRef(Operation *op, const RuntimeValue &memref, Frame &frame);

/// The elements of `memref` as a tensor.
std::optional<RuntimeValue>
readContents(Operation *op, const RuntimeValue &memref, Frame &frame);

/// Writes the tensor `contents` to a memref of its shape.
void writeContents(Operation *op, const RuntimeValue &contents,
                   const RuntimeValue &memref, Frame &frame);

/// Copies between memrefs, which must have one shape.
void copyMemRef(Operation *op, const RuntimeValue &source,
                const RuntimeValue &target, Frame &frame);

/// What can be seen of `value` from outside the run: the contents of a memref,
/// or else the value itself.
std::optional<RuntimeValue> observe(Operation *op, const RuntimeValue &value,
                                    Frame &frame);

/// The memref of a `memref.global`, which is set up on first use.
std::optional<RuntimeValue> getGlobal(Operation *user, Operation *global,
                                      Frame &frame);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_MEMREFS_H
