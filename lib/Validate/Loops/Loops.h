//===- Loops.h - Relate the loops of two functions --------------*- C++ -*-===//
//
// The body of an original loop is encoded once, for any one iteration. A
// rewritten loop is proved against it by induction, with its carried values set
// to views of the original's. After the loop, the same terms stand for the last
// iteration. Facts about later code may rest on that, so they are not used
// until the loop is dealt with.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_LOOPS_LOOPS_H
#define KERF_LIB_VALIDATE_LOOPS_LOOPS_H

#include "Validate/Encode/Encoder.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

constexpr size_t maxUnrolledIterations = 256;

bool encodeFor(Encoder &encoder, scf::ForOp op);
bool encodeForall(Encoder &encoder, scf::ForallOp op);
bool encodeWhile(Encoder &encoder, scf::WhileOp op);

/// The iterations of a loop. An `scf.while` has no axis, and always runs.
struct Iterations {
  struct Axis {
    Term lower, upper, step;
    /// Whether there may be more than one trip.
    bool repeats = true;
  };

  explicit Iterations(Term runs = {}) : runs(runs) {}
  Iterations(Encoder &encoder, LoopLikeOpInterface loop);

  bool repeats() const;

  /// One list of induction variables for each iteration to unroll, with the
  /// condition under which it runs. May assume that there are no more.
  SmallVector<std::pair<TermList, Term>> unroll(Encoder &encoder) const;

  SmallVector<Axis, 2> axes;
  /// Whether there is any iteration.
  Term runs;
};

/// What the body of `op` sees when the loop has counted to `variable`.
SymbolicValue getInductionValue(Values &values, scf::ForOp op, Term variable);

/// One trip of a loop.
struct Trip {
  SymbolicValues yields;
  /// Whether control gets to the yield.
  Term completes;
  /// For `scf.while`: its condition, and how things stand if that is false.
  Term goesOn, world, alive;
  SymbolicValues results;
};

/// The values that `op` carries, as they start and as its body sees them.
ValueRange getInits(Operation *op);
ValueRange getCarried(Operation *op);

/// Encodes the trip of `op` that has the given induction variables and starts
/// with `states`.
Trip encodeTrip(Encoder &encoder, Operation *op, ArrayRef<Term> variables,
                ArrayRef<SymbolicValue> states);

/// A part of a carried tensor that a rewritten loop may carry in its place.
struct View {
  SymbolicValue apply(Values &values, const SymbolicValue &whole) const;

  unsigned carried = 0;
  /// None for the whole value.
  std::optional<Window> window;
  /// If there is a border: where the window lies in it, and the full shape.
  TermList low, paddedShape;
  bool written = false;
  /// Whether this is only where the first iteration writes.
  bool moves = false;
};

/// What one iteration of an `scf.forall` writes to one shared output.
struct ParallelWrites {
  struct Write {
    SymbolicValue source;
    Window window;
    Term happens;
  };

  /// Whether any write hits `position`. `element` takes what is left there.
  Term hit(Terms &terms, ArrayRef<Term> position,
           SymbolicElement *element = nullptr) const;

  SmallVector<Write, 1> writes;
  Term invalid;
};

/// Encodes one iteration, and returns what it writes to each output.
SmallVector<ParallelWrites, 1>
encodeIteration(Encoder &encoder, scf::ForallOp op, ArrayRef<Term> variables,
                ArrayRef<SymbolicValue> shared, Term happens);

/// Sets the results of `op` in closed form, or gives up.
void summarizeFor(Encoder &encoder, scf::ForOp op,
                  const Iterations &iterations);
void summarizeForall(Encoder &encoder, scf::ForallOp op,
                     const Iterations &iterations);

struct Loop;

/// The original's loops in one body. Each is matched at most once, in order.
struct LoopScope {
  /// The facts that rest on no last iteration of a loop yet to be matched.
  Term getUsableFacts() const;
  /// Forgets which loops were matched, here and further in.
  void rewind();

  std::vector<std::unique_ptr<Loop>> loops;
  size_t next = 0;
  Term factsAtEnd;
};

/// A loop of the original.
struct Loop {
  Operation *op = nullptr;
  Iterations iterations;
  /// Whether control reaches the loop.
  Term reached;
  /// A younger term may change from one iteration to the next.
  unsigned age = 0;
  /// Of the axes that repeat: the induction variables, and the trips so far.
  TermList variables, trips;
  /// At the start of the loop, and at the start and end of the iteration.
  Term worldBefore, worldAtStart, worldAtEnd;
  LoopScope body;

  SymbolicValues inits, states, results;
  Trip trip;
  /// For `scf.for` and `scf.while`.
  SmallVector<View, 0> views;
  /// For `scf.forall`.
  SmallVector<ParallelWrites, 1> writes;
};

/// Starts the record of an original loop, and picks its iteration.
std::unique_ptr<Loop> startLoop(Encoder &encoder, Operation *op,
                                const Iterations &iterations);

/// Calls `encode` with the induction variables of the iteration of `loop`, in
/// the state in which that starts.
void encodeOriginalIteration(Encoder &encoder, Loop &loop,
                             function_ref<void(ArrayRef<Term>)> encode);

/// How the carried values of a rewritten loop may correspond to an original's.
class Pairing {
public:
  /// The rewritten loop starts with `inits`.
  Pairing(Encoder &encoder, ValueRange inits, Loop &loop)
      : encoder(encoder), proof(encoder.proof), values(encoder.values),
        loop(loop), inits(encoder.get(inits)), ownPoison(inits.size()) {}
  virtual ~Pairing() = default;

  size_t getNumValues() const { return inits.size(); }
  /// The choices for each value. The last is only tried when no other is left.
  virtual size_t getNumChoices() const = 0;
  /// Whether `choice` holds of value `number` before the first iteration.
  virtual bool holdsAtFirst(size_t number, size_t choice) = 0;
  /// Encodes one iteration. Returns a value whose choice it does not keep.
  virtual std::optional<size_t> step(ArrayRef<size_t> choices,
                                     ArrayRef<Term> variables) = 0;
  /// Sets the results of the rewritten loop.
  virtual void finish(ArrayRef<size_t> choices) = 0;

protected:
  Encoder &encoder;
  Proof &proof;
  Values &values;
  Loop &loop;
  SymbolicValues inits;
  /// Poison that an init has gained, which later code has to excuse.
  TermList ownPoison;
};

/// Finds an original loop that `op` refines, and sets the results of `op`.
void matchLoop(Encoder &encoder, Operation *op, const Iterations &iterations,
               function_ref<std::unique_ptr<Pairing>(Loop &)> getPairing);

/// Encodes an original `scf.for` or `scf.while`, and finds what its trips keep.
Loop &encodeOriginalLoop(Encoder &encoder, Operation *op,
                         const Iterations &iterations);

/// The parts of the carried values of `op`, which has just been encoded, that
/// its body works on at positions that do not change.
SmallVector<View, 0> findViews(Encoder &encoder, Operation *op,
                               const Loop &loop);

/// A weaker condition than `condition` that holds no symbol younger than `age`.
Term weaken(Term condition, unsigned age);

/// Stands for any position, in a formula that is later applied to one.
TermList getFormalPosition(Terms &terms, size_t rank);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_LOOPS_LOOPS_H
