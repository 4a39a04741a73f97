//===- Reducer.h - Shrink a program that shows a fault ----------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_REDUCE_REDUCER_H
#define KERF_LIB_TOOL_REDUCE_REDUCER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <optional>

namespace mlir::kerf::reduce {

/// What the caller knows of an argument, such as its sizes. For an `index` it
/// is the value, or nothing.
using Numbers = SmallVector<int64_t, 4>;

struct Specimen {
  Specimen clone() const;

  OwningOpRef<ModuleOp> module;
  /// Where the fault shows.
  FunctionOpInterface function;
  /// One entry for each argument.
  SmallVector<Numbers, 0> input;
  /// The entry for an argument that takes the place of a value. None keeps the
  /// value.
  function_ref<std::optional<Numbers>(const Specimen &, Value)> describe;
};

/// Greedily makes `specimen` smaller for as long as it verifies and
/// `stillFails`. A candidate for which that is true is always taken.
Specimen shrink(Specimen specimen,
                function_ref<bool(const Specimen &)> stillFails);

/// The return of `function`. Null if its results cannot be changed.
Operation *getReturn(FunctionOpInterface function);

/// `function` must have such a return.
void setResults(FunctionOpInterface function, ValueRange results);

} // namespace mlir::kerf::reduce

#endif // KERF_LIB_TOOL_REDUCE_REDUCER_H
