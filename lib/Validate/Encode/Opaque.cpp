//===- Opaque.cpp - Any op, as an uninterpreted function ------------------===//

#include "Validate/Encode/Lanes.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::kerf::validate {

bool hasKnownFailures(Operation *op) {
  static constexpr StringRef dialects[] = {"affine", "arith", "func", "index",
                                           "linalg", "math",  "scf",  "tensor",
                                           "vector", "ub"};
  return llvm::is_contained(dialects, op->getName().getDialectNamespace()) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
}

bool cannotTrap(Operation *op) {
  using namespace vector;
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "arith" || dialect == "complex" || dialect == "index" ||
      dialect == "math")
    return !isDivision(op) && !isa<math::IPowIOp>(op);
  return op->hasTrait<OpTrait::ConstantLike>() ||
         isa<tensor::BitcastOp, UnrealizedConversionCastOp, BitCastOp,
             BroadcastOp, ConstantMaskOp, ContractionOp, CreateMaskOp,
             DeinterleaveOp, ExtractOp, ExtractStridedSliceOp, FMAOp,
             FromElementsOp, InsertOp, InsertStridedSliceOp, InterleaveOp,
             MultiDimReductionOp, OuterProductOp, ReductionOp, ScanOp,
             ShapeCastOp, ShuffleOp, StepOp, ToElementsOp, TransposeOp,
             VectorScaleOp>(op);
}

static bool mayTrap(Operation *op) {
  APInt divisor;
  if (isDivision(op))
    return !matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
           !divisor.isStrictlyPositive();
  return llvm::any_of(op->getOpOperands(), isAffineDivisor) ||
         !(op->hasTrait<OpTrait::IsTerminator>() || isSpeculatable(op));
}

bool holdsTrap(Operation *op) {
  return op
      ->walk([&](Operation *inner) {
        return inner != op && mayTrap(inner) ? WalkResult::interrupt()
                                             : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether an uninterpreted op gives only specified elements.
static bool givesDense(Operation *op, const Application &application) {
  if (!areDense(application.operands))
    return false;
  // It may put poison into an element.
  return !hasKnownFailures(op) ||
         (op->getNumRegions() == 0 && !isa<vector::ShuffleOp>(op) &&
          llvm::all_of(application.operands, [](const SymbolicValue &operand) {
            return operand.poison.isFalse() || !operand.isScalar;
          }));
}

static void setResults(Encoder &encoder, Operation *op, Term handle,
                       Term poison, bool mayFail, bool dense) {
  Terms &terms = encoder.terms;
  auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op);
  for (OpResult result : op->getResults()) {
    Key number(result.getResultNumber());
    SymbolicValue value = encoder.values.getNamed(
        terms.apply(terms.sharedSymbol("result", number, Sort::Token), handle),
        result.getType(), dense);
    value.poison = poison;
    if (mayFail)
      value.poison |=
          terms.apply(terms.sharedSymbol("poison", number, Sort::Bool), handle);
    if (destinationStyle && isa<RankedTensorType>(result.getType()) &&
        destinationStyle.getNumDpsInits() == op->getNumResults()) {
      SymbolicValue init =
          encoder.get(destinationStyle.getTiedOpOperand(result)->get());
      if (init.shape.size() == value.shape.size())
        value.shape = init.shape;
      value.poison |= init.poison;
    }
    encoder.set(result, value);
  }
}

void encodeOpaque(Encoder &encoder, Operation *op) {
  Proof &proof = encoder.proof;
  Terms &terms = encoder.terms;
  if (encoder.side == Side::Body)
    return terms.giveUp("'" + op->getName().getStringRef() +
                        "' in a body is not modelled");
  Effects effects = getEffects(proof.signatures, op);
  // Poison may go into these and come out, or not, by their own rules.
  bool mayFail = op->getNumRegions() != 0 || isa<CallOpInterface>(op) ||
                 hasKnownFailures(op);
  Term poison = mayFail || effects.any() ? terms.boolean(false)
                                         : encoder.getPoison(op->getOperands());

  Application application(op);
  application.signature =
      terms.intern(Key(proof.signatures.getShallow(op), effects.any()));
  application.poison = terms.boolean(false);
  if (effects.any())
    application.operands.push_back(encoder.values.getScalar(encoder.world));
  application.operands.append(encoder.get(op->getOperands()));
  if (op->getNumRegions() != 0) {
    SetVector<Value> captured;
    application.regions = proof.signatures.getRegions(op, captured);
    for (Value value : captured)
      application.captured.emplace_back(value, encoder.get(value));
  }

  bool dense = givesDense(op, application);
  Term handle = proof.matcher.findHandle(encoder, std::move(application));
  setResults(encoder, op, handle, poison, mayFail,
             proof.matcher.shareDensity(handle, dense));
  // An op with effects is matched through them, and its failures with it.
  if (effects.writes)
    encoder.setWorld(handle);
  else if (!cannotTrap(op) ||
           (op->hasTrait<OpTrait::Elementwise>() &&
            llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>)))
    encoder.undefinedIf(
        op, terms.apply(terms.sharedSymbol("undefined", Key(0), Sort::Bool),
                        handle));
  if (effects.aborts)
    encoder.noteAbort();
}

} // namespace mlir::kerf::validate
