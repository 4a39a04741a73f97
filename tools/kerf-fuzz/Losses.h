//===- Losses.h - Find what a rewrite has lost ------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_LOSSES_H
#define KERF_TOOLS_KERF_FUZZ_LOSSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <optional>

namespace mlir::kerf::fuzz {

/// Says what `after` lacks of the static sizes, encodings and attributes of
/// `before`, in which every op must have a location of its own. An op survives
/// if `after` has one of the same name and location.
std::optional<std::string> findLoss(func::FuncOp before, func::FuncOp after);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_LOSSES_H
