//===- Passes.h - The cost report pass --------------------------*- C++ -*-===//

#ifndef KERF_COST_PASSES_H
#define KERF_COST_PASSES_H

#include "kerf/Cost/Cost.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Pass/Pass.h"

namespace mlir::kerf {

/// The value of a pass option that leaves its quantity symbolic.
inline constexpr int64_t kCostUnknown = ShapedType::kDynamic;

/// The bufferizers to report on.
enum class CostBufferizer : uint8_t { OneShot, Kerf, Both };

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "kerf/Cost/Passes.h.inc"

} // namespace mlir::kerf

#endif // KERF_COST_PASSES_H
