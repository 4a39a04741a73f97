//===- Bufferized.h - A bufferized clone, traced to its input ---*- C++ -*-===//

#ifndef KERF_LIB_COST_BUFFERIZED_H
#define KERF_LIB_COST_BUFFERIZED_H

#include "Conflicts.h"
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

/// Why Kerf's bufferizer made a copy.
struct CopyCause {
  Type type;
  std::string reason;
  StringRef remedy;
  std::optional<CostConflict> conflict;
  /// Whether the copy goes to a buffer that was allocated for it.
  bool allocates;
};

/// Every location in the clone points to an `Origin`, so that the ops which
/// bufferization makes can be traced even where the input's locations are
/// unknown or shared.
class Bufferized {
public:
  explicit Bufferized(ModuleOp input);

  /// Runs the pipeline, and gives `report` its first error.
  void run(const bufferization::OneShotBufferizationOptions &options,
           bool usesKerf, CostReport &report);

  ModuleOp getModule() { return *clone; }
  /// That of the module, if `location` has none.
  const Origin &getOrigin(Location location) const;
  /// The cause of the copy that `op` makes, or that it allocates for.
  const CopyCause *findCause(Operation *op) const;

private:
  Location locate(Origin origin);
  LogicalResult runOneShot(ModuleOp module,
                           bufferization::OneShotBufferizationOptions options,
                           CostReport &report);
  LogicalResult
  runKerf(ModuleOp module,
          const bufferization::OneShotBufferizationOptions &options);
  void explainYield(Operation *yield, ArrayRef<OutOfPlaceUse> uses,
                    const bufferization::OneShotAnalysisState &analysis,
                    CostReport &report);
  CostSource getSource(Operation *op) const {
    return getOrigin(op->getLoc()).source;
  }

  std::deque<Origin> origins;
  DenseMap<const Origin *, SmallVector<CopyCause, 1>> causes;
  /// That of the op with the first error.
  const Origin *failedOrigin = nullptr;
  OwningOpRef<ModuleOp> clone;
};

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_BUFFERIZED_H
