//===- Finding.h - What became of one case ----------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_FINDING_H
#define KERF_TOOLS_KERF_FUZZ_FINDING_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <array>

namespace mlir::kerf::fuzz {

enum class Fault : uint8_t {
  None,
  /// The program is invalid, or not defined on an input that should be valid.
  Generator,
  Crash,
  Timeout,
  /// The pipeline failed, or its output does not verify.
  Invalid,
  Wrong,
  /// The solver found an input that shows a difference.
  Refuted,
  /// The solver proved a rewrite that the interpreter shows to be wrong.
  FalseProof,
  Loss,
  Unstable,
  Unbufferizable,
  Bytes,
  /// Compiled, the output gives other results or events than the original.
  Differs,
  /// Compiled, only the output touches memory outside its buffers.
  Stray,
  /// Compiled, only the output traps.
  Trap,
  /// One of those three, but by the fault of upstream's bufferization.
  Miscompiled,
  /// Upstream compiles the original, and not the output.
  Uncompilable,
  /// Upstream's deallocation refuses an output on buffers, or breaks it.
  Deallocation,
  /// After that deallocation, a buffer is neither released nor returned.
  Leak,
  /// The interpreter and compiled code disagree on the original.
  Interpreter,
};

inline constexpr size_t kNumFaults =
    static_cast<size_t>(Fault::Interpreter) + 1;

StringRef getName(Fault fault);

/// Text that can live in memory which processes share.
template <size_t Size>
class FixedText {
public:
  void set(StringRef text) {
    length = std::min(text.size(), Size);
    std::copy_n(text.begin(), length, characters.begin());
  }
  StringRef get() const { return {characters.data(), length}; }

private:
  size_t length = 0;
  std::array<char, Size> characters;
};

/// Says who is to blame for a crash or a hang.
enum class Stage : uint8_t {
  Checking,
  /// Upstream is at work on the original's bytes, or on a second opinion.
  Excused,
  BufferizingOutput,
  CompilingOriginal,
  CompilingOutput,
  Deallocating,
};

/// What a campaign counts besides faults. Each is a number of programs, unless
/// it is named for runs.
enum class Tally : uint8_t {
  /// The witness gives a specified result element.
  Defined,
  Changed,
  Proved,
  LeftOpen,
  ComparedBytes,
  SavedBytes,
  CompiledOriginal,
  /// Upstream's code for the original is wrong on some input.
  MiscompiledOriginal,
  /// Compiled code strays on an input that gives an invalid view.
  CopiedInvalidView,
  /// Upstream's lowering gets a subview wrong, or crashes on one.
  Mislowered,
  /// Upstream's deallocation is right only without its simplifying passes.
  Miscanonicalized,
  /// A compiled output was compared on some input.
  Judged,
  OutputRuns,
  /// Those on a valid input other than the witness.
  GuardedOffRuns,
  /// The interpreter ran beside compiled code.
  InterpreterRuns,
};

class Tallies {
public:
  uint64_t &operator[](Tally tally) {
    return counts[static_cast<size_t>(tally)];
  }
  uint64_t operator[](Tally tally) const {
    return counts[static_cast<size_t>(tally)];
  }
  Tallies &operator+=(const Tallies &other);

private:
  std::array<uint64_t, static_cast<size_t>(Tally::InterpreterRuns) + 1>
      counts{};
};

/// What became of one case. It is written as the check goes, so that it still
/// tells how far a check came that crashed.
struct Finding {
  void note(Tally tally) { tallies[tally] = 1; }

  Fault fault = Fault::None;
  FixedText<2000> message;
  /// The position of the input that shows the fault.
  size_t input = 0;
  /// The position of the pipeline that is being checked.
  size_t pipeline = 0;
  /// The names of the `passed` remarks of each first run, each with a space
  /// after it.
  FixedText<4000> rules;
  /// Why upstream does not compile the original.
  FixedText<120> compileError;
  Tallies tallies;
  Stage stage = Stage::Checking;
};

/// Returns false, so that a check can end with it.
bool blame(Finding &finding, Fault fault, const Twine &message);

/// Takes a fault back, and returns true. A fault is recorded before second
/// opinions are asked, since they may crash.
bool acquit(Finding &finding);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_FINDING_H
