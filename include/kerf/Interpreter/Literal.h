//===- Literal.h - Runtime values as text -----------------------*- C++ -*-===//
//
// A literal is what `kerf-run --arg=` takes. It is read against a type:
//
//   7   -1.5   true   nan   0x7FC00001   (1.0, 2.0)     scalars
//   [[1, 2], [3, ?]]                                    `?` is unspecified
//   2x0x3:[]   4x4:1.5   2x2:[1, 2, 3, 4]               with the shape spelled
//   [1, poison]   4:poison                              poison elements
//   poison                                              poison as a whole
//
//===----------------------------------------------------------------------===//

#ifndef KERF_INTERPRETER_LITERAL_H
#define KERF_INTERPRETER_LITERAL_H

#include "kerf/Interpreter/RuntimeValue.h"
#include "llvm/Support/Error.h"

namespace mlir::kerf {

/// Reads `text` as a value of `type` with at most `maxElements` elements. For a
/// memref, that is the tensor of its contents.
llvm::Expected<RuntimeValue> parseLiteral(StringRef text, Type type,
                                          int64_t maxElements = 1 << 26);

/// One line that `parseLiteral` reads back to the same shape and bits.
std::string toLiteral(const RuntimeValue &value);

/// The literal of one element of a value of `type`.
std::string toLiteral(const Element &element, Type type);

/// Sizes as in a type: `2x3`.
std::string formatShape(ArrayRef<int64_t> shape);

} // namespace mlir::kerf

#endif // KERF_INTERPRETER_LITERAL_H
