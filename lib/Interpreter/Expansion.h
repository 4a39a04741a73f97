//===- Expansion.h - A function in terms of upstream's ops ------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_EXPANSION_H
#define KERF_LIB_INTERPRETER_EXPANSION_H

#include "Excerpt.h"
#include "kerf/Interpreter/Interpreter.h"

#include <optional>

namespace mlir::kerf::interpreter {

/// Loads the dialects that the interpreter knows, so that an expansion may
/// build their ops. No pass may be running unless they are loaded already.
void loadKnownDialects(MLIRContext &context);

/// Expands each op with an `ExpandOpInterface` in a copy of a function, and of
/// all that it calls. See Origins.h for the way back.
class Expansion {
public:
  explicit Expansion(Operation *function);

  /// Whether there is a copy.
  explicit operator bool() const { return copy.has_value(); }
  /// The copy, or else the function itself.
  Operation *get() const { return copy ? copy->getFunction() : function; }
  FunctionOpInterface getFunction() const {
    return cast<FunctionOpInterface>(get());
  }

  /// Set if an expansion is broken, in which case the function has no meaning.
  std::optional<Outcome> fault;

private:
  Operation *function;
  std::optional<Excerpt> copy;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_EXPANSION_H
