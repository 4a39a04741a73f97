//===- Bufferized.h - A bufferized clone, traced to its input ---*- C++ -*-===//

#ifndef KERF_LIB_COST_BUFFERIZED_H
#define KERF_LIB_COST_BUFFERIZED_H

#include "kerf/Cost/Cost.h"
#include "mlir/IR/OwningOpRef.h"

#include <deque>

namespace mlir::kerf::cost {

/// What an op of the clone stands for.
struct Origin {
  CostSource source;
  /// Whether it serves an operand that could not be used in place. Without a
  /// conflict, that is because the operand's buffer may not be written.
  bool outOfPlace = false;
  std::optional<CostConflict> conflict = std::nullopt;
};

/// Every location in the clone points to an `Origin`, so that the ops which
/// bufferization makes can be traced even where the input's locations are
/// unknown or shared.
class Bufferized {
public:
  explicit Bufferized(ModuleOp input);

  /// Runs the pipeline, and returns its first error.
  std::optional<CostFailure> run();

  ModuleOp getModule() { return *clone; }
  /// That of the module, if `location` has none.
  const Origin &getOrigin(Location location) const;

private:
  Location locate(Origin origin);
  LogicalResult bufferize();

  std::deque<Origin> origins;
  OwningOpRef<ModuleOp> clone;
};

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_BUFFERIZED_H
