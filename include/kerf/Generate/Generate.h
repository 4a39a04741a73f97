//===- Generate.h - Seeded random slice programs ----------------*- C++ -*-===//

#ifndef KERF_GENERATE_GENERATE_H
#define KERF_GENERATE_GENERATE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <cstdint>
#include <vector>

namespace mlir::kerf {

/// Which programs to draw from. Each profile is a subset of the one before.
enum class GeneratorProfile : uint8_t {
  /// Any program that verifies.
  Any,
  /// Programs that one-shot bufferization nearly always accepts.
  Bufferizable,
  /// Programs that also run under `mlir-runner`: they take static f32 tensors
  /// and indices, return static f32 tensors, and specify every element.
  Runnable,
};

/// The witness value of every index argument under the runnable profile.
inline constexpr int64_t kRunnableIndex = 2;

struct GeneratorOptions {
  GeneratorProfile profile = GeneratorProfile::Any;
  /// The most steps in a program. A step is one to a few tensor ops.
  unsigned maxSteps = 6;
  /// Whether to draw ops that are valid only under a branch, a loop bound, an
  /// assertion or a call. The runnable profile has none.
  bool guards = true;
  /// Whether to draw `scf.while`, `scf.index_switch`, calls, narrow integers
  /// and the `index` dialect. The runnable profile has none.
  bool frontEnd = true;
};

/// The part of one argument that decides whether a program is defined: the
/// sizes of a tensor, or the one value of an `index` or `i1`. It is empty for
/// an element, since no program branches on or indexes by an element.
using ArgumentSketch = SmallVector<int64_t, 4>;

/// One sketch for each argument of a function.
using InputSketch = SmallVector<ArgumentSketch, 0>;

struct GeneratedProgram {
  /// Holds the function `@seed_N`, and after it the private ones that it calls.
  OwningOpRef<ModuleOp> module;
  /// An input on which no result is poison.
  InputSketch witness;
  /// Inputs near the witness whose sizes still agree with each other. A slice
  /// may be out of bounds on them.
  std::vector<InputSketch> neighbours;
  /// Inputs on which some guards fail, which all hold on the witness. No op
  /// that runs on them is invalid, given that a function without a body does
  /// not return when it is passed `false`.
  std::vector<InputSketch> guardedOff;
};

/// Builds a program that depends only on `seed` and `options`. Loads the
/// dialects that it needs into `context`.
GeneratedProgram generateProgram(MLIRContext &context, uint64_t seed,
                                 const GeneratorOptions &options = {});

/// Spells `input` as in `3,4x5,_`, where `_` is an empty sketch.
std::string formatInputSketch(const InputSketch &input);

} // namespace mlir::kerf

#endif // KERF_GENERATE_GENERATE_H
