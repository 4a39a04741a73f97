//===- ValidateOp.cpp - The validator in a transform script ---------------===//

#include "kerf/Validate/ValidateOp.h"

#include "Validate/Counterexample.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::kerf;

#define GET_OP_CLASSES
#include "kerf/Validate/ValidateOp.cpp.inc"

namespace {
/// The functions to check, as they were.
class Snapshot {
public:
  void add(Operation *target);

  struct Function {
    /// Where to look for it afterwards. A step may replace the op itself.
    Operation *table;
    FunctionOpInterface original;
  };
  SmallVector<Function> functions;

private:
  /// A function is copied with the symbols beside it, which it may use.
  DenseMap<Operation *, OwningOpRef<Operation *>> tables;
  DenseSet<Operation *> seen;
};

class ValidateExtension
    : public transform::TransformDialectExtension<ValidateExtension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ValidateExtension)

  void init() { // NOLINT: the base class calls this in place of its own.
    // Functions on buffers are lifted to these.
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<func::FuncDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<ub::UBDialect>();
    registerTransformOps<ValidateOp>();
  }
};
} // namespace

void Snapshot::add(Operation *target) {
  if (auto outer = target->getParentOfType<FunctionOpInterface>())
    target = outer;
  target->walk([&](FunctionOpInterface function) {
    Operation *table = function->getParentOp();
    if (function.isExternal() || isa<transform::NamedSequenceOp>(function) ||
        !table || !table->hasTrait<OpTrait::SymbolTable>() ||
        !seen.insert(function).second)
      return;
    OwningOpRef<Operation *> &copy = tables[table];
    if (!copy)
      copy = table->clone();
    functions.push_back(
        {table, cast<FunctionOpInterface>(
                    SymbolTable::lookupSymbolIn(*copy, function.getName()))});
  });
}

static DiagnosedSilenceableFailure
check(ValidateOp op, Snapshot::Function function, Validator &validator) {
  StringRef name = function.original.getName();
  Operation *rewritten = SymbolTable::lookupSymbolIn(function.table, name);
  if (!rewritten && function.original.isPrivate())
    return DiagnosedSilenceableFailure::success();
  if (!rewritten || failed(verify(rewritten)))
    return op.emitSilenceableError()
           << "@" << name << (rewritten ? " is invalid IR" : " is gone");

  ValidationOptions options;
  options.floatOrder =
      op.getReassociate() ? FloatOrder::Reassociate : FloatOrder::Exact;
  Validation result = validator.validate(function.original, rewritten, options);
  if (result.verdict <=
      (op.getAcceptBounded() ? Verdict::Bounded : Verdict::Proved))
    return DiagnosedSilenceableFailure::success();
  DiagnosedSilenceableFailure failure = op.emitSilenceableError()
                                        << "@" << name << ": "
                                        << toString(result.verdict) << ": "
                                        << result.reason;
  if (result.counterexample)
    failure.attachNote(rewritten->getLoc())
        << validate::describeInput(*result.counterexample);
  return failure;
}

DiagnosedSilenceableFailure
ValidateOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  Snapshot snapshot;
  for (Operation *target : state.getPayloadOps(getTarget()))
    snapshot.add(target);
  if (snapshot.functions.empty()) {
    results.setRemainingToEmpty(*this);
    return emitSilenceableError() << "the target has no function to check";
  }

  auto scope = state.make_region_scope(getSteps());
  for (Operation &step : getBody()->without_terminator()) {
    DiagnosedSilenceableFailure outcome =
        state.applyTransform(cast<transform::TransformOpInterface>(step));
    if (!outcome.succeeded()) {
      results.setRemainingToEmpty(*this);
      return outcome;
    }
  }
  transform::detail::forwardTerminatorOperands(getBody(), state, results);
  DenseSet<Operation *> alive;
  state.getTopLevel()->walk([&](Operation *op) { alive.insert(op); });
  Validator validator;
  for (Snapshot::Function function : snapshot.functions) {
    if (!alive.contains(function.table) ||
        !function.table->hasTrait<OpTrait::SymbolTable>())
      return emitSilenceableError() << "a module of the target is gone";
    if (DiagnosedSilenceableFailure outcome = check(*this, function, validator);
        !outcome.succeeded())
      return outcome;
  }
  return DiagnosedSilenceableFailure::success();
}

void ValidateOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::modifiesPayload(effects);
}

LogicalResult ValidateOp::verify() {
  for (Operation &step : getBody()->without_terminator())
    if (!isa<transform::TransformOpInterface>(step))
      return emitOpError("may hold only transform ops");
  if (getBody()->getTerminator()->getOperandTypes() != getResultTypes())
    return emitOpError("must yield handles of its result types");
  return success();
}

void kerf::registerValidateExtension(DialectRegistry &registry) {
  registry.addExtensions<ValidateExtension>();
}
