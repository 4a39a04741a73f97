//===- Programs.h - Where cases come from -----------------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_PROGRAMS_H
#define KERF_TOOLS_KERF_FUZZ_PROGRAMS_H

#include "Case.h"

namespace mlir::kerf::fuzz {

/// A numbered sequence of cases.
class Programs {
public:
  virtual ~Programs() = default;

  virtual uint64_t size() const = 0;
  virtual Case get(uint64_t number) const = 0;
  /// What a report calls it, such as `seed 7` or `programs.mlir:120`.
  virtual std::string getName(uint64_t number) const = 0;
};

/// The program of each seed, with its valid inputs, its neighbours and a few
/// inputs that are drawn freely.
std::unique_ptr<Programs> generatePrograms(MLIRContext &context,
                                           const GeneratorOptions &options);

/// The parts between the `// -----` lines of some files, each with the inputs
/// that its comments give. Prints an error and returns null if a part does not
/// parse, or has no function or input that can be run.
std::unique_ptr<Programs> readPrograms(MLIRContext &context,
                                       ArrayRef<std::string> paths);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_PROGRAMS_H
