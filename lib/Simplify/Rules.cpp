//===- Rules.cpp - The tables made from the list of rules -----------------===//

#include "Rules.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::rules;

ArrayRef<RuleInfo> kerf::getRules() {
  static constexpr RuleInfo kInfos[] = {
#define KERF_RULE(name, function, sweeps, roots, summary) {name, summary},
#include "Rules.def"
  };
  static_assert(std::size(kInfos) <= RuleSet().size());
  return kInfos;
}

ArrayRef<Rule> kerf::getRuleTable() {
  static constexpr Rule kTable[] = {
#define KERF_RULE(name, function, sweeps, roots, summary)                      \
  {function, sweeps, roots},
#include "Rules.def"
  };
  return kTable;
}

unsigned kerf::getRootKind(Operation *op) {
  if (isa<tensor::ExtractSliceOp>(op))
    return Extract;
  if (isa<tensor::InsertSliceOp>(op))
    return Insert;
  if (isa<tensor::ParallelInsertSliceOp>(op))
    return ParallelInsert;
  if (isa<tensor::DimOp>(op))
    return Dim;
  if (isa<scf::ForallOp>(op))
    return Forall;
  if (op->getNumResults() == 0)
    return 0;
  if (isa<tensor::ExtractOp, vector::TransferReadOp>(op))
    return ElementRead;
  if (isa<scf::ForOp>(op))
    return For;
  if (isa<scf::IfOp>(op))
    return If;

  if (!isa<TensorType>(op->getResult(0).getType()))
    return 0;
  if (isa<tensor::InsertOp, vector::TransferWriteOp>(op))
    return ElementWrite;
  if (isa<tensor::CastOp>(op))
    return Cast;
  if (isa<tensor::EmptyOp, tensor::SplatOp>(op))
    return Empty;
  if (isa<tensor::PadOp>(op))
    return Pad;
  if (isa<tensor::ConcatOp>(op))
    return Concat;
  if (isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
    return Reshape;
  return isa<linalg::LinalgOp>(op) ? Linalg : 0;
}
