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
  /// Sets the result of `op`, which is poison if any operand is.
  void setStrict(Operation *op, SymbolicValue result);
  Term getPoison(ValueRange range);

  /// A scalar that decides a position, a size or a branch of `op`.
  Term decide(Operation *op, OpFoldResult scalar);
  TermList decide(Operation *op, ArrayRef<OpFoldResult> scalars);
  Term decide(Operation *op, SymbolicElement element, Term poison);
  /// The window of a slice whose inner tensor has type `inner`.
  Window getWindow(OffsetSizeAndStrideOpInterface op, ShapedType inner);

  /// Behaviour is undefined if `op` runs while `condition` holds.
  void undefinedIf(Operation *op, Term condition);
  /// The current op may fail on specified operands and not on unspecified ones.
  /// `specified` says that they are specified.
  void noteSensitiveUse(Term specified);

  /// Whether control reaches the current op.
  Term isRunning() const { return path & alive; }
  /// Records an effect, unless an assertion has ended the run.
  void setWorld(Term next) { world = ite(alive, next, world); }
  /// To be called where an assertion that is not encoded may have failed.
  void noteAbort();

  Proof &proof;
  Values &values;
  Terms &terms;
  const Side side;

  /// The branches taken, and that no assertion has failed.
  Term path, alive;
  /// A token for all effects so far.
  Term world;
  /// The original's loops at this depth.
  LoopScope *loops = nullptr;
  /// What `linalg.index` gives.
  std::function<Term(unsigned)> getLoopIndex;
  /// For a body: whether it is undefined, or branches on an unspecified value.
  Term failed;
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
bool encodeControlFlow(Encoder &encoder, Operation *op);

/// Encodes any op, as an uninterpreted function.
void encodeOpaque(Encoder &encoder, Operation *op);

/// Whether `op` is of a dialect whose ops give poison when they are misused.
/// The results of a foreign op count as specified.
bool hasKnownFailures(Operation *op);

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
  bool reads = false, writes = false, aborts = false;

  bool any() const { return reads || writes; }
};
Effects getEffects(Signatures &signatures, Operation *op);

/// Null if the block has none. An unregistered op at the end counts as one.
Operation *findTerminator(Block &block);

/// Whether nothing that matters uses `op`, so that a rewrite may erase it.
bool isDead(Operation *op);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_ENCODER_H
