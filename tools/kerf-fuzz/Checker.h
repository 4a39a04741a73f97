//===- Checker.h - Hold a pipeline to the laws of a rule --------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CHECKER_H
#define KERF_TOOLS_KERF_FUZZ_CHECKER_H

#include "Case.h"
#include "Prover.h"
#include "mlir/Pass/PassManager.h"

#include <array>

namespace mlir::kerf::fuzz {

enum class Fault : uint8_t {
  None,
  /// The generated program is invalid, or poison on its witness.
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
};

inline constexpr size_t kNumFaults = static_cast<size_t>(Fault::Bytes) + 1;

StringRef getName(Fault fault);

struct Checks {
  bool verifies = true;
  bool refines = true;
  bool losesNothing = true;
  bool fixedPoint = true;
  bool bytes = false;
  /// The seconds that the solver gets for one program; 0 leaves it out.
  double proofSeconds = 0;
};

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

/// What became of one case. It is written as the check goes, so that it still
/// tells how far a check came that crashed.
struct Finding {
  Fault fault = Fault::None;
  FixedText<2000> message;
  /// The position of the input that shows the fault.
  size_t input = 0;
  /// The names of the `passed` remarks of the first run, each with a space
  /// after it.
  FixedText<4000> rules;
  /// Whether the witness gives a specified result element.
  bool defined = false;
  bool changed = false;
  Proof proof = Proof::NotTried;
  bool comparedBytes = false;
  bool savedBytes = false;
  /// A crash while this is set is upstream's, on the input as it was generated.
  bool bufferizingInput = false;
};

class Checker {
public:
  Checker(MLIRContext &context, Checks checks);

  LogicalResult setPipeline(StringRef pipeline);

  /// Stops at the first fault, and then returns false. Gives each op of
  /// `subject` a new location.
  bool check(const Case &subject, Finding &finding);

  /// What the pipeline makes of `input`, even if that does not verify.
  OwningOpRef<ModuleOp> transform(ModuleOp input);

private:
  bool checkValues(const Case &subject, ModuleOp output, Finding &finding);
  bool checkProof(const Case &subject, ModuleOp output, Finding &finding);
  bool checkBytes(const Case &subject, ModuleOp output, Finding &finding);

  Checks checks;
  PassManager passes;
  /// Of the latest run of the pipeline.
  std::string firstError, firedRules;
};

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CHECKER_H
