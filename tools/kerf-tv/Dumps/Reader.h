//===- Reader.h - Find the dumps in a log or a folder -----------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_DUMPS_READER_H
#define KERF_TOOLS_TV_DUMPS_READER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlir::kerf::tv {

/// One op, as a pass manager printed it.
struct Dump {
  enum class Moment { Before, After, AfterFailure };
  /// The pass of a dump whose heading cannot be read.
  static constexpr StringLiteral kDamaged = "<unknown>";

  /// As in `build.log:12`, of the heading.
  std::string getPlace() const { return file + ":" + std::to_string(line); }
  /// The name of the op's symbol, if its first line shows one. This needs no
  /// parser, so it serves for a dump that is cut short too.
  StringRef guessSymbolName() const;

  Moment moment = Moment::After;
  std::string pass;
  /// Whether this is the top-level op, whatever the pass ran on.
  bool hasModuleScope = false;
  /// In a tree, the folders of the op and of those around it, outermost first.
  SmallVector<std::string, 2> folders;
  std::string file;
  unsigned line = 0;
  /// What follows the heading, without colours and carriage returns.
  std::string text;
};

/// The dumps at `path` in the order of the pipeline. Prints an error if there
/// is none, or a file cannot be read.
FailureOr<std::vector<Dump>> readDumps(StringRef path);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_DUMPS_READER_H
