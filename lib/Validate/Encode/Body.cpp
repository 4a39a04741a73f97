//===- Body.cpp - A region that computes one element ----------------------===//

#include "Validate/Encode/Lanes.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

/// The greatest age, so that a term shows at once whether it holds one.
static constexpr unsigned placeholderAge = UINT_MAX;

static bool areScalars(TypeRange types) {
  return llvm::none_of(types, llvm::IsaPred<TensorType, VectorType>);
}

static bool isScalarOp(Operation *op) {
  // StableHLO's lowering wraps the scalars of a reduction in tensors.
  if (auto list = dyn_cast<tensor::FromElementsOp>(op))
    return areScalars(list.getElements().getTypes());
  if (!areScalars(op->getResultTypes()))
    return false;
  if (isa<scf::IfOp, scf::IndexSwitchOp, tensor::ExtractOp, tensor::DimOp>(op))
    return true;
  return op->getNumRegions() == 0 && areScalars(op->getOperandTypes()) &&
         isMemoryEffectFree(op);
}

std::optional<Body> Body::get(Encoder &encoder, Region &region) {
  if (!region.hasOneBlock() || !areScalars(region.getArgumentTypes()))
    return std::nullopt;
  WalkResult found = region.walk([](Operation *op) {
    return isScalarOp(op) ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (found.wasInterrupted())
    return std::nullopt;

  Body body(encoder.proof, region.front());
  SetVector<Value> captured;
  body.signature =
      encoder.proof.signatures.getRegions(region.getParentOp(), captured);
  for (Value value : captured)
    body.captured.emplace_back(value, encoder.get(value));
  return body;
}

Body::Result Body::run(ArrayRef<SymbolicElement> arguments,
                       ArrayRef<Term> position) const {
  Encoder encoder(*proof, Side::Body);
  encoder.getLoopIndex = [&](unsigned loop) {
    if (loop < position.size() && isa<linalg::LinalgOp>(block->getParentOp()))
      return position[loop];
    proof->terms.giveUp("'linalg.index' is outside its op");
    return proof->terms.number(0);
  };
  for (const auto &[value, held] : captured)
    encoder.set(value, held);
  SymbolicValues scalars;
  for (SymbolicElement argument : arguments)
    scalars.push_back(proof->values.getUniform({}, argument));
  Result result;
  for (const SymbolicValue &yielded : encoder.call(*block, scalars))
    result.yielded.push_back(yielded.getElement());
  result.failed = encoder.failed;
  result.undecided = encoder.undecided;
  return result;
}

void Body::addTo(Key &key) const {
  key.add(signature);
  for (const auto &[value, held] : captured)
    held.addTo(key);
}

static Term getPlaceholderTerm(Terms &terms, StringRef name, const Key &key,
                               Sort sort, Interval range = {}) {
  Symbol &symbol = terms.sharedSymbol(name, key, sort, std::move(range));
  symbol.age = placeholderAge;
  if (sort == Sort::Bool)
    symbol.typical = 1;
  return terms.apply(symbol);
}

SymbolicElement getPlaceholder(Terms &terms, unsigned number, Type type) {
  Key key(number, type.getAsOpaquePointer());
  return {getPlaceholderTerm(terms, "lane", key, getSort(type), getRange(type)),
          getPlaceholderTerm(terms, "lane.specified", key, Sort::Bool)};
}

SymbolicElement getPlaceholder(Terms &terms, unsigned number, Type type,
                               const SymbolicValue &operand) {
  if (!operand.contents)
    return operand.uniform;
  SymbolicElement any = getPlaceholder(terms, number, type);
  if (operand.isDense())
    any.specified = terms.boolean(true);
  return any;
}

TermList getPlaceholderPosition(Terms &terms, unsigned rank) {
  TermList position;
  for (unsigned axis = 0; axis < rank; ++axis)
    position.push_back(
        getPlaceholderTerm(terms, "index", Key(axis), Sort::Int));
  return position;
}

bool holdsPlaceholder(Term term) { return term->age == placeholderAge; }

Failure *checkPositions(Encoder &encoder, Operation *op, ArrayRef<Term> extents,
                        Term runs, Term probe, Key key,
                        std::function<Term(ArrayRef<Term>)> fails) {
  if (!holdsPlaceholder(probe)) {
    encoder.undefinedIf(op, runs & encoder.values.isNotEmpty(extents) & probe);
    return nullptr;
  }
  Failure &failure =
      encoder.proof.failures.get(extents, std::move(key), std::move(fails));
  llvm::SaveAndRestore path(encoder.path, encoder.path & runs);
  encoder.undefinedIf(op, failure);
  return &failure;
}

void checkDecisions(Encoder &encoder, Operation *op, ArrayRef<Term> extents,
                    Term probe, Key key,
                    std::function<Term(ArrayRef<Term>)> undecided) {
  if (probe.isFalse())
    return;
  Proof &proof = encoder.proof;
  key.add(encoder.terms.intern("undecided"));
  Failure &failure =
      proof.failures.get(extents, std::move(key), std::move(undecided));
  Term shared = encoder.shareDecision(&failure, encoder.isRunning());
  llvm::SaveAndRestore path(encoder.path, encoder.path & !shared);
  if (encoder.side == Side::After)
    encoder.undefinedIf(op, failure);
}

} // namespace mlir::kerf::validate
