//===- Opaque.cpp - Any op, as an uninterpreted function ------------------===//

#include "Validate/Encode/Encoder.h"

#include "Validate/Prove/Proof.h"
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

/// Whether poison may go into `op` and come out, or not, by its own rules.
static bool passesPoison(Operation *op, const Effects &effects) {
  if (op->getNumRegions() != 0)
    return true;
  return effects.any() ? isa<CallOpInterface>(op) : hasKnownFailures(op);
}

static void setResults(Encoder &encoder, Operation *op, Term handle,
                       Term poison, bool mayFail) {
  Terms &terms = encoder.terms;
  auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op);
  for (OpResult result : op->getResults()) {
    Key number(result.getResultNumber());
    SymbolicValue value = encoder.values.getNamed(
        terms.apply(terms.sharedSymbol("result", number, Sort::Token), handle),
        result.getType());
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
  bool lenient = passesPoison(op, effects);
  Term poison = encoder.getPoison(op->getOperands());

  Application application(op);
  application.signature = proof.signatures.getShallow(op);
  application.poison = terms.boolean(false);
  if (effects.any())
    application.operands.push_back(encoder.values.getScalar(encoder.world));
  application.operands.append(encoder.get(op->getOperands()));
  if (effects.any() && !lenient) {
    encoder.undefinedIf(op, poison);
  } else if (!lenient) {
    application.poison = poison;
    for (SymbolicValue &operand : application.operands)
      operand.poison = terms.boolean(false);
  }
  if (op->getNumRegions() != 0) {
    SetVector<Value> captured;
    application.regions = proof.signatures.getRegions(op, captured);
    for (Value value : captured)
      application.captured.emplace_back(value, encoder.get(value));
  }
  bool mayFail = lenient || hasKnownFailures(op);
  if (hasKnownFailures(op) && !isSpeculatable(op) && op->getNumResults() != 0)
    for (const SymbolicValue &operand : application.operands)
      encoder.noteSensitiveUse(encoder.values.isDense(operand));

  poison = application.poison;
  Term handle = proof.matcher.findHandle(encoder, std::move(application));
  setResults(encoder, op, handle, poison, mayFail);
  // An op with effects is matched through them, and its failures with it.
  if (effects.writes)
    encoder.setWorld(handle);
  else if (!isSpeculatable(op))
    encoder.undefinedIf(
        op, terms.apply(terms.sharedSymbol("undefined", Key(0), Sort::Bool),
                        handle));
  if (effects.aborts)
    encoder.noteAbort();
}

} // namespace mlir::kerf::validate
