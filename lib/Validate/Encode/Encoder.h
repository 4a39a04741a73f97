//===- Encoder.h - Run a block on symbolic values ---------------*- C++ -*-===//
//
// The symbolic form of docs/semantics.md. The original is encoded first and
// gives facts. The rewritten function is encoded second and gives obligations.
// Where it meets a loop or an uninterpreted op, it proves that this refines one
// of the original's, and goes on with that one's results.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_ENCODE_ENCODER_H
#define KERF_LIB_VALIDATE_ENCODE_ENCODER_H

#include "Validate/Encode/Signatures.h"
#include "Validate/Encode/Window.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::kerf::validate {

class Proof;
struct Failure;
struct LoopScope;

enum class Side {
  Before,
  After,
  /// The body of an op that computes one element.
  Body,
};

class Encoder {
public:
  Encoder(Proof &proof, Side side);

  /// Encodes all ops but the terminator.
  void encodeBlock(Block &block);
  /// Encodes `block` and returns what its terminator passes on.
  SymbolicValues call(Block &block, ArrayRef<SymbolicValue> arguments);
  /// Has what `encode` does happen only if `condition` holds.
  void runIf(Term condition, function_ref<void()> encode);

  bool has(Value value) const { return environment.contains(value); }
  SymbolicValue get(Value value);
  SymbolicValues get(ValueRange range);
  /// Poison if `symbolic` contradicts the type of `value`.
  void set(Value value, const SymbolicValue &symbolic);
  void set(ValueRange range, ArrayRef<SymbolicValue> symbolic);
  /// Sets the result of an op that touches no element. It is poison if any
  /// operand is, and each scalar operand decides something.
  void setView(Operation *op, SymbolicValue result);
  /// Sets the result of an access, which is invalid where `result` is poison.
  /// See `access` for `operands`.
  void setAccessed(Operation *op, ValueRange operands, SymbolicValue result);
  Term getPoison(ValueRange range);

  Term getNumber(OpFoldResult scalar);
  TermList getNumbers(ArrayRef<OpFoldResult> scalars);
  /// The window of a slice whose inner tensor has type `inner`.
  Window getWindow(OffsetSizeAndStrideOpInterface op, ShapedType inner);

  /// Notes that `element` decides a position, a size or a choice of `op`,
  /// unless `poison` holds. Returns its value.
  Term decide(Operation *op, SymbolicElement element, Term poison);
  /// The same for a condition or a loop bound, which must not be poison.
  Term steer(Operation *op, OpFoldResult scalar);
  /// The original may go either way on what is unspecified, so any one way will
  /// do for it. The rewritten function may only take a decision that the
  /// original takes too: this gives when that is, and records it for the
  /// original.
  Term shareDecision(const void *decision, Term when);

  /// Behaviour is undefined if `op` runs while `condition` holds.
  void undefinedIf(Operation *op, Term condition);
  /// The same if `failure` happens at any of its positions.
  void undefinedIf(Operation *op, Failure &failure);
  /// `op` is an access, which is invalid if `invalid` holds, or if one of
  /// `operands`, its tensors and positions, is unfit. Returns when that makes
  /// its results poison, which depends on the reading.
  Term access(Operation *op, ValueRange operands, Term invalid);
  bool isInvalidAccessUndefined() const;
  /// `op` hands `range` to or from a region or a callee. Bufferization may copy
  /// such a tensor, so the rewritten function may only hand over an invalid
  /// view in a run in which the original does.
  void handOver(Operation *op, ValueRange range);

  /// Whether control reaches the current op.
  Term isRunning() const { return path & alive; }
  /// Records an effect, unless the run has ended.
  void setWorld(Term next) { world = ite(alive, next, world); }
  /// To be called where the last effect may have ended the run.
  void noteAbort();

  Proof &proof;
  Values &values;
  Terms &terms;
  const Side side;

  /// The branches taken, and that no assertion or call has ended the run.
  Term path, alive;
  /// A token for all effects so far.
  Term world;
  /// The original's loops at this depth.
  LoopScope *loops = nullptr;
  /// What `linalg.index` gives.
  std::function<Term(unsigned)> getLoopIndex;
  /// For a body: whether it is undefined, and whether it branches on an
  /// unspecified value.
  Term failed, undecided;
  SmallVector<Operation *> callStack;

private:
  void encode(Operation *op);

  DenseMap<Value, SymbolicValue> environment;
};

// Each of these returns false, having done nothing, if it does not model `op`.

bool encodeConstant(Encoder &encoder, Operation *op);
bool encodeArithmetic(Encoder &encoder, Operation *op);
bool encodeTensorOp(Encoder &encoder, Operation *op);
bool encodeLinalgOp(Encoder &encoder, Operation *op);
bool encodePacking(Encoder &encoder, Operation *op);
bool encodeVectorOp(Encoder &encoder, Operation *op);
bool encodeGatherOrScatter(Encoder &encoder, Operation *op);
bool encodeReduction(Encoder &encoder, Operation *op);
bool encodeControlFlow(Encoder &encoder, Operation *op);

/// The mask of the `vector.mask` that holds `op`, if one does.
std::optional<SymbolicValue> getMaskAround(Encoder &encoder, Operation *op);

/// Encodes any op, as an uninterpreted function.
void encodeOpaque(Encoder &encoder, Operation *op);

/// Whether `op` is of a dialect whose ops give poison when they are misused.
/// The results of a foreign op count as specified.
bool hasKnownFailures(Operation *op);

/// Whether `op` is known to be defined on all operands, or on all lanes if it
/// is elementwise. Its traits do not show that.
bool cannotTrap(Operation *op);

/// Whether some operands make an op in the regions of `op` undefined.
bool holdsTrap(Operation *op);

/// The value of `expr`. `invalid` takes whether a divisor is below 1.
Term evaluate(Terms &terms, AffineExpr expr, ArrayRef<Term> dims,
              ArrayRef<Term> symbols, Term &invalid);

/// Whether `value`, an `i1`, is true; and the reverse.
inline Term toCondition(Term value) { return !isZero(value); }
inline Term fromCondition(Term condition) {
  Terms &terms = *condition->terms;
  return ite(condition, terms.number(-1), terms.number(0));
}

/// What running `op` may do, its regions and callees included.
struct Effects {
  bool reads = false, writes = false;
  /// Whether the run may end in it.
  bool aborts = false;

  bool any() const { return reads || writes; }
};
Effects getEffects(Signatures &signatures, Operation *op);

/// Whether the destination of a `materialize_in_destination` may be a buffer
/// that can be seen from outside.
bool mayWriteBuffer(Operation *materialize);

/// Says of an op that is added to an original that it must be proved to be
/// defined. That of any other op there is a fact.
void markAsObligation(Operation *op);

/// Null if the block has none. An unregistered op at the end counts as one.
Operation *findTerminator(Block &block);

/// Whether nothing that matters uses `op`, so that a rewrite may erase it.
bool isDead(Operation *op);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_ENCODER_H
