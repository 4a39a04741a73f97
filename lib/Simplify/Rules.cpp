//===- Rules.cpp - The tables made from the list of rules -----------------===//

#include "Rules.h"

#include "../Analysis/Uses.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::rules;

ArrayRef<RuleInfo> kerf::getRules() {
  static constexpr RuleInfo kInfos[] = {
#define KERF_RULE(name, function, role, sweeps, roots, summary) {name, summary},
#include "Rules.def"
  };
  static_assert(std::size(kInfos) <= RuleSet().size());
  return kInfos;
}

ArrayRef<Rule> kerf::getRuleTable() {
  static constexpr Rule kTable[] = {
#define KERF_RULE(name, function, role, sweeps, roots, summary)                \
  {function, role, sweeps, roots},
#include "Rules.def"
  };
  return kTable;
}

RuleSet kerf::selectRules(const SimplifyOptions &options) {
  bool savesBytes = options.goal == Goal::Traffic;
  RuleSet set;
  for (auto [position, info, rule] :
       llvm::enumerate(getRules(), getRuleTable())) {
    bool isAskedFor = options.enabledRules.empty()
                          ? rule.role == Identity || options.placement
                          : llvm::is_contained(options.enabledRules, info.name);
    set[position] =
        isAskedFor && !llvm::is_contained(options.disabledRules, info.name) &&
        (rule.role < SavesBytes || savesBytes) &&
        (rule.role < HelpsOneShot || options.bufferizer == Bufferizer::OneShot);
  }
  return set;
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
  if (isa<scf::ForOp>(op))
    return For;
  if (isa<scf::IfOp>(op))
    return If;

  if (!isa<TensorType>(op->getResult(0).getType()))
    return op->getNumOperands() > 0 && getReadTensor(op) ? unsigned(OtherRead)
                                                         : 0;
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
  if (isa<linalg::LinalgOp>(op))
    return Linalg;
  if (getReadTensor(op))
    return OtherRead;
  if (getWrittenTensor(op))
    return OtherWrite;
  // Upstream's own models are wrong for some of its ops.
  return op->getName().hasInterface<TilingInterface>() &&
                 !isa<linalg::LinalgDialect>(op->getDialect())
             ? unsigned(Tileable)
             : 0;
}
