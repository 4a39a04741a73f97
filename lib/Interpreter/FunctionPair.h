//===- FunctionPair.h - Run a function beside its bufferized form -*- C++ -*-=//

#ifndef KERF_LIB_INTERPRETER_FUNCTIONPAIR_H
#define KERF_LIB_INTERPRETER_FUNCTIONPAIR_H

#include "ResultMatcher.h"
#include "kerf/Interpreter/Refinement.h"
#include "llvm/Support/Error.h"

namespace mlir::kerf::interpreter {
class MemoryObserver;

/// What both functions did on one input.
struct PairedRuns {
  Outcome before, after;
  /// Its difference numbers results as the original does.
  Comparison comparison;
};

/// A value that was overwritten in memory while it was still needed.
struct Clobber {
  /// The op that needed it, which is the return if the caller does.
  Operation *read = nullptr;
  /// The op that destroyed it.
  Operation *write = nullptr;
  /// The op that had written it. Null if it was there from the start.
  Operation *earlierWrite = nullptr;
};

/// A function and a rewritten form of it, which may take and return a memref
/// for a tensor, change layouts, and leave results in arguments or in
/// out-parameters at the end of its arguments. Arguments do not alias.
class FunctionPair {
public:
  /// Fails if the signatures cannot correspond.
  static llvm::Expected<FunctionPair> match(FunctionOpInterface original,
                                            FunctionOpInterface rewritten);
  FunctionPair(FunctionPair &&) noexcept;
  FunctionPair &operator=(FunctionPair &&) noexcept;
  ~FunctionPair();

  /// Runs both on the original's `arguments`, and checks refinement of effects,
  /// results, and what is left in memref arguments and globals. The rewritten
  /// function may overwrite a tensor argument unless it `mustKeep` it, and may
  /// never free one.
  PairedRuns compare(ArrayRef<RuntimeValue> arguments,
                     const RunOptions &options = {});

  /// Where the rewritten function leaves each result of the original. Types do
  /// not settle that, so each `compare` may correct it. Results differ only if
  /// no choice of places fits all inputs so far.
  ArrayRef<ResultPlace> getResultPlaces() const { return results.getPlaces(); }

  /// Whether `argument` is a tensor that is marked as not writable.
  bool mustKeep(unsigned argument) const;

  /// For an input on which the functions differ, a read and a write such that
  /// the difference is gone if the read sees what the write replaced. Makes at
  /// most `maxRuns` runs to find them.
  std::optional<Clobber> explain(ArrayRef<RuntimeValue> arguments,
                                 const RunOptions &options = {},
                                 unsigned maxRuns = 400);

private:
  FunctionPair(FunctionOpInterface original, FunctionOpInterface rewritten,
               ResultMatcher results);

  Outcome runRewritten(ArrayRef<RuntimeValue> arguments, const Outcome &before,
                       const RunOptions &options,
                       MemoryObserver *observer = nullptr);
  Comparison judge(ArrayRef<RuntimeValue> arguments, const Outcome &before,
                   const Outcome &after) const;

  FunctionOpInterface original, rewritten;
  ResultMatcher results;
  std::unique_ptr<Program> program;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_FUNCTIONPAIR_H
