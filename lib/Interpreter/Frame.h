//===- Frame.h - One call in progress ---------------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_FRAME_H
#define KERF_LIB_INTERPRETER_FRAME_H

#include "Layout.h"
#include "Memory.h"
#include "Program.h"
#include "kerf/Interpreter/Interpreter.h"

namespace mlir::kerf::interpreter {

class Demand;

using Values = SmallVector<RuntimeValue, 2>;

/// What all frames of a run share.
struct Run {
  Program &program;
  const RunOptions &options;
  Outcome outcome = {};
  Meter meter = std::make_shared<std::atomic<int64_t>>(0);
  unsigned callDepth = 0;
  unsigned blockDepth = 0;
  /// The work left before the clock is read again.
  int64_t workBeforeClock = 0;
  Memory memory = {};
  /// The terminator that last left a region.
  Operation *exit = nullptr;
  /// Set in a run on demand.
  Demand *demand = nullptr;
};

/// Replaces the arguments in `values` with the results of `function`, unless
/// the run stops.
void callFunction(Run &run, FunctionOpInterface function, Values &values);

/// The values of one call, and all that a handler may do.
///
/// The first reason to stop a run stands. A handler may therefore go on after
/// `getIndex` has stopped it, and need check `stopped` only before it uses what
/// a region yields.
class Frame {
public:
  Frame(Run &run, const Routine &routine)
      : run(run), routine(routine), slots(routine.getNumSlots()) {}

  // Reading operands.

  RuntimeValue &operator[](unsigned slot) { return slots[slot]; }
  const RuntimeValue &get(Value value) const {
    return slots[routine.getSlot(value)];
  }
  ArrayRef<int64_t> getShape(Value value) const {
    return get(value).getShape();
  }
  /// Like `get`, but empties the slot at a last use.
  RuntimeValue take(OpOperand &use);
  Values take(MutableArrayRef<OpOperand> uses);

  /// The bits of an element that decides what `op` does. Stops the run unless
  /// it is specified.
  APInt decide(Operation *op, const Element &element);
  /// The same for a condition, bound or step, for which poison is undefined.
  APInt getControl(Operation *op, Value value);
  /// The same for a position or size, which must not be poison.
  int64_t getIndex(Operation *op, OpFoldResult index);
  Shape getIndices(Operation *op, ArrayRef<OpFoldResult> indices);
  Shape getIndices(Operation *op, ValueRange indices);
  /// Fills the dynamic entries of `statics` from `dynamics`.
  Shape getIndices(Operation *op, ArrayRef<int64_t> statics,
                   ValueRange dynamics);

  // Making values.

  /// A value with unspecified elements, or nothing if that breaks a limit.
  std::optional<RuntimeValue> allocate(Operation *op, Type type,
                                       ArrayRef<int64_t> shape);
  /// The same for the one result of `op`, which is invalid if a size is
  /// negative or contradicts its type.
  std::optional<RuntimeValue> allocateResult(Operation *op,
                                             ArrayRef<int64_t> shape);
  /// Whether `result` may have `shape`. If not, its op is invalid.
  bool admitsResult(Value result, ArrayRef<int64_t> shape);
  /// The cells of `value`, copied first if shared. Null if that breaks a limit.
  Storage *makeWritable(Operation *op, RuntimeValue &value);
  /// The scalar or vector of `type` in a cell.
  RuntimeValue load(const Storage &cells, int64_t cell, Type type);
  /// What to record as the writer of the elements that `op` writes.
  Operation *asWriter(Operation *op) const {
    return run.options.trackWriters ? op : nullptr;
  }

  // Setting results.

  /// Gives `value` the type of `result`, whose op is invalid if the shape
  /// contradicts that. Poison becomes the lanes of a vector.
  void set(Value result, RuntimeValue value);
  void set(ValueRange results, Values values);
  void setIndex(Value result, int64_t index);
  void setPoison(Operation *op, const Twine &reason);
  /// Deals with a poison operand: poison results, or undefined behaviour if the
  /// op has effects.
  void spread(Operation *op, const RuntimeValue &poison);
  /// Does so if one of `operands` is poison, and says whether one was.
  bool spreadsPoison(Operation *op, ValueRange operands);
  void report(Operation *op, const Fault &fault);

  // Invalid uses.

  bool isInvalidAccessUndefined() const {
    return run.options.invalidAccess == InvalidAccess::Undefined;
  }
  /// It always is on memory, and for an op whose region may trap.
  bool isInvalidAccessUndefined(Operation *op) const;
  /// Rules on an invalid use of `op`, as a view or as an access.
  void setInvalid(Operation *op, const Twine &reason);
  /// The same for a linalg or elementwise op on shapes that do not match.
  void setMismatched(Operation *op, const Twine &reason);
  /// Whether `value` may be an operand of the access `op`. Rules on it if not.
  bool admitsOperand(Operation *op, const RuntimeValue &value, bool isPosition);
  /// The same for all operands of `op`.
  bool admitsOperands(Operation *op);
  /// Makes `result`, whose shape is static, all poison elements.
  void setPoisonElements(Value result, Operation *origin);

  // Running regions.

  const Routine &getRoutine() const { return routine; }
  const PreparedBlock &getBlock(Block &block) const {
    return routine.getBlock(block);
  }
  /// Runs all but the terminator. False if the run stopped.
  bool runBody(const PreparedBlock &block);
  /// Drops the values that the terminator was the last to use.
  void leave(const PreparedBlock &block) { release(block.terminator); }
  /// Replaces the arguments in `values` with the operands of the terminator
  /// that leaves `region`. False if the run stopped.
  bool runRegion(Region &region, Values &values);
  /// Runs a region without arguments, which may be empty, and gives what it
  /// yields to the op around it.
  void yieldFrom(Region &region);

  // Stopping.

  bool stopped() const { return run.outcome.kind != Outcome::Kind::Returned; }
  void stop(Outcome::Kind kind, Operation *op, const Twine &reason,
            Operation *cause = nullptr);
  /// Takes back a stop.
  void resume();
  void setUndefined(Operation *op, const Twine &reason,
                    Operation *cause = nullptr) {
    stop(Outcome::Kind::UndefinedBehavior, op, reason, cause);
  }
  /// Counts steps before they are taken. False if the run stopped.
  bool charge(Operation *op, int64_t steps) {
    if (steps > run.options.maxSteps - run.outcome.steps)
      stopAtStepLimit(op);
    else
      run.outcome.steps += steps;
    return keepsTime(op, steps);
  }
  /// Notes work that was charged before, and looks at the deadline now and
  /// then. False if the run stopped.
  bool keepsTime(Operation *op, int64_t work = 1) {
    if (work >= run.workBeforeClock)
      checkDeadline(op);
    else
      run.workBeforeClock -= work;
    return !stopped();
  }
  /// Whether the run may hold so many more words. Stops it if not.
  bool hasRoom(Operation *op, int64_t words);

  Run &run;
  /// The position of the innermost structured op.
  ArrayRef<int64_t> loopIndices;

private:
  void execute(const Instruction &instruction);
  void release(const Instruction &instruction) {
    for (unsigned slot : instruction.dying)
      slots[slot] = {};
  }
  void stopAtStepLimit(Operation *op);
  void checkDeadline(Operation *op);

  const Routine &routine;
  std::vector<RuntimeValue> slots;
};

/// Takes the operands that a branch passes on, and returns its target. Null if
/// the run stopped.
Block *takeBranch(Operation *branch, Frame &frame, Values &values);

/// Runs a `dim` op on a tensor or memref.
void readSize(Operation *op, Value source, Value index, Frame &frame);

/// Fills `cells` from a constant. Fails if its data is missing or in an unknown
/// form.
bool readElements(Attribute attribute, Storage &cells, Operation *writer);

/// The end of a message about poison: ` from 'ub.poison': it is...`.
std::string describeOrigin(const RuntimeValue &poison);
std::string describeOrigin(const Element &poison);

/// The first element of `value`, which is no invalid view, that `matches`.
std::optional<Element> findElement(const RuntimeValue &value,
                                   bool (*matches)(const Element &));
inline bool isPoisonElement(const Element &element) { return element.poison; }

/// A shape for a message: `2x3`, or `rank 0`.
std::string describeShape(ArrayRef<int64_t> shape);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_FRAME_H
