//===- RandomInputs.h - Seeded arguments for a function ---------*- C++ -*-===//

#ifndef KERF_INTERPRETER_RANDOMINPUTS_H
#define KERF_INTERPRETER_RANDOMINPUTS_H

#include "kerf/Interpreter/RuntimeValue.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace mlir::kerf {
namespace interpreter {
class Expansion;
class SizeHints;
} // namespace interpreter

struct InputOptions {
  /// Bounds the dynamic sizes and `index` values that are free to choose. One
  /// that the function ties to a larger constant may follow that constant.
  int64_t maxSize = 6;
  /// Bounds the elements of all arguments together.
  int64_t maxElements = int64_t(1) << 26;
};

/// Draws small arguments on which a function is often defined: sizes that its
/// ops tie together mostly agree, and `index` values are small, at times zero
/// or negative. Elements mostly differ from each other, as far as their type
/// allows, so that a misplaced one shows.
class InputGenerator {
public:
  explicit InputGenerator(FunctionOpInterface function);
  InputGenerator(InputGenerator &&) noexcept;
  InputGenerator &operator=(InputGenerator &&) noexcept;
  ~InputGenerator();

  /// The same seed gives the same arguments on every machine. Fails only if
  /// they would have too many elements.
  llvm::Expected<SmallVector<RuntimeValue>>
  generate(uint64_t seed, const InputOptions &options = {}) const;

private:
  std::unique_ptr<interpreter::Expansion> expansion;
  std::unique_ptr<interpreter::SizeHints> hints;
};

/// A value of `type` and `shape` whose elements are `first`, `first + 1` and so
/// on, as far as the type can hold them. The caller bounds its size.
RuntimeValue getCountingValue(Type type, ArrayRef<int64_t> shape,
                              int64_t first = 1);

} // namespace mlir::kerf

#endif // KERF_INTERPRETER_RANDOMINPUTS_H
