//===- Interpreter.h - Run a function on concrete values --------*- C++ -*-===//
//
// The executable form of docs/semantics.md.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_INTERPRETER_INTERPRETER_H
#define KERF_INTERPRETER_INTERPRETER_H

#include "kerf/Interpreter/RuntimeValue.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <chrono>
#include <optional>
#include <vector>

namespace mlir::kerf {
namespace interpreter {
class Expansion;
class Program;
} // namespace interpreter

/// What an op that touches elements does if it is used invalidly.
enum class InvalidAccess {
  /// It has undefined behaviour, as it does once it is bufferized.
  Undefined,
  /// Its results are poison as a whole.
  Poison,
};

struct RunOptions {
  /// Elements that the run may hold at once, its arguments aside. One that is
  /// wider than 64 bits counts once for each 64.
  int64_t maxElements = int64_t(1) << 26;
  /// A step is an op run, a loop trip, or an element made or written.
  int64_t maxSteps = 1'000'000'000;
  unsigned maxCallDepth = 200;
  /// Whether to fill in `Element::writer`.
  bool trackWriters = false;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
  /// A run that is still going then stops with `Outcome::Kind::LimitReached`.
  std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt;
  /// Draws the offsets and strides that the types of memref arguments leave
  /// open. With 0 they are the most compact.
  uint64_t layoutSeed = 0;
  /// For one `scf.while`, which need not end.
  int64_t maxWhileTrips = INT64_MAX;
};

/// Something that a run did which can be seen from outside.
struct Effect {
  Operation *op = nullptr;
  /// What two runs must agree on besides the operands, such as `call @f`.
  std::string name;
  SmallVector<RuntimeValue, 1> operands;
  /// Whether the run might have ended here, so that what follows excuses
  /// nothing up to here.
  bool mayNotReturn = false;
  /// Whether it comes from a parallel loop in which several iterations have
  /// effects.
  bool isConcurrent = false;
  /// Whether it and the effect before it come from two such iterations, and so
  /// may change places.
  bool mayOvertake = false;
};

/// The buffers of one op that were neither freed nor returned.
struct Leak {
  Operation *allocation = nullptr;
  int64_t count = 0;
  int64_t bytes = 0;
};

/// What a run did with buffers. Only those that it allocates, on the heap or on
/// the stack, count as allocated.
struct MemoryUse {
  int64_t peakBytes = 0;
  int64_t allocatedBytes = 0;
  /// By `memref.copy`, `memref.realloc` and `bufferization.clone`.
  int64_t copiedBytes = 0;
  /// Empty unless the function returned.
  std::vector<Leak> leaks = {};
  /// The first access that a race left with an unspecified element.
  Operation *race = nullptr;
};

/// What a `memref.global` that is not constant holds after a run.
struct GlobalContents {
  std::string name;
  RuntimeValue value;
  /// Whether the run took its address.
  bool isReached = false;
};

/// How a run ended.
struct Outcome {
  enum class Kind {
    /// The function returned `results`, of which any may be poison.
    Returned,
    /// A `cf.assert` failed. That is defined, and is the last effect.
    Aborted,
    UndefinedBehavior,

    // The rest say nothing about what the function means.

    /// The interpreter does not know `op`.
    Unsupported,
    /// A limit in `RunOptions` was reached.
    LimitReached,
    /// `index` arithmetic left 64 bits, which programs are assumed not to do.
    IndexOverflow,
    /// An unspecified element decided a branch, a size or a position.
    Indeterminate,
    /// The arguments do not fit the function's signature.
    InvalidArguments,
  };

  Kind kind = Kind::Returned;
  SmallVector<RuntimeValue, 2> results;
  /// In order, up to the end of the run.
  std::vector<Effect> effects;
  /// Where and why the run stopped, unless it returned.
  Operation *op = nullptr;
  std::string reason;
  int64_t steps = 0;
  /// Whether a choice that the semantics leaves open steered the run, such as a
  /// branch on an element with leeway. Then it is one of several right runs.
  bool isOneOfSeveral = false;
  /// After a return, one entry for each argument: what is left in a memref, or
  /// an invalid view if it was freed. Other entries have no type.
  SmallVector<RuntimeValue, 0> arguments = {};
  /// After a return, the globals beside the function.
  std::vector<GlobalContents> globals = {};
  MemoryUse memory = {};
  /// An op that set up the fault in `op`, if one did: what freed the buffer,
  /// made it, or made the invalid view.
  Operation *cause = nullptr;

  bool isDefined() const {
    return kind == Kind::Returned || kind == Kind::Aborted;
  }
  /// Whether the run found what the function means on its input.
  bool isConclusive() const {
    return isDefined() || kind == Kind::UndefinedBehavior;
  }
  /// One line, such as `undefined behaviour in 'arith.divsi': division by
  /// zero`.
  std::string describe() const;
};

/// Runs one function, any number of times. The IR must verify, and must not
/// change while the interpreter lives. Use one interpreter for each thread.
/// An op with an `ExpandOpInterface` means its expansion, and takes the blame
/// for it.
class Interpreter {
public:
  explicit Interpreter(FunctionOpInterface function);
  Interpreter(Interpreter &&) noexcept;
  Interpreter &operator=(Interpreter &&) noexcept;
  ~Interpreter();

  /// A memref is given as its contents, and gets a buffer of its own.
  Outcome run(ArrayRef<RuntimeValue> arguments, const RunOptions &options = {});

private:
  std::unique_ptr<interpreter::Expansion> expansion;
  std::unique_ptr<interpreter::Program> program;
};

} // namespace mlir::kerf

#endif // KERF_INTERPRETER_INTERPRETER_H
