//===- Flags.h - kerf-tv's command line -------------------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_FLAGS_H
#define KERF_TOOLS_TV_FLAGS_H

#include "Tool/Plugins.h"
#include "Tool/Tool.h"
#include "kerf/Validate/Validator.h"

namespace mlir::kerf::tv {
namespace cl = llvm::cl;

struct Flags {
  /// Empty if files are not split.
  StringRef getSplitMarker() const;
  ValidationOptions getValidationOptions() const;

  cl::cat category{getToolCategory()};
  cl::list<std::string> paths{
      cl::Positional, category,
      cl::desc("<before> <after> | <file> --passes=... | [file] --dumps=...")};
  cl::opt<std::string> passes{
      "passes", cl::value_desc("pipeline"), category,
      cl::desc("Run these passes on the file, and check after each")};
  cl::alias passPipeline{"pass-pipeline", cl::aliasopt(passes), cl::NotHidden,
                         category, cl::desc("The same as --passes")};
  cl::opt<std::string> dumps{
      "dumps", cl::value_desc("path"), category,
      cl::desc("Check each pass in a log of --mlir-print-ir-after-all, or a "
               "folder from --mlir-print-ir-tree-dir")};
  cl::opt<unsigned> extract{
      "extract", cl::value_desc("count"), category,
      cl::desc("Only print the module as that many of the dumps leave it")};
  cl::opt<bool> reduce{
      "reduce", category,
      cl::desc("Print a small file on which --passes is still refuted")};
  cl::opt<std::string> function{"function", cl::value_desc("name"), category,
                                cl::desc("Check only this function")};
  cl::opt<bool> json{"json", category,
                     cl::desc("Print one JSON object for each function")};
  cl::opt<bool> solverOnly{"solver-only", category,
                           cl::desc("Skip random testing")};
  cl::opt<bool> noNormalize{"no-normalize", category,
                            cl::desc("Leave all simplifying of terms to Z3")};
  cl::opt<InvalidAccess> invalidAccess{
      "invalid-access", category, cl::init(InvalidAccess::Undefined),
      cl::desc("What an invalid access of elements does"),
      cl::values(
          clEnumValN(InvalidAccess::Undefined, "undefined",
                     "It has undefined behaviour"),
          clEnumValN(InvalidAccess::Poison, "poison", "It gives poison"))};
  cl::opt<FloatOrder> floatOrder{
      "float", category, cl::init(FloatOrder::Exact),
      cl::desc("What may happen to a reduction of floats"),
      cl::values(
          clEnumValN(FloatOrder::Exact, "exact", "It must keep its order"),
          clEnumValN(FloatOrder::Reassociate, "reassociate",
                     "It may be reordered and padded"))};
  cl::opt<Verdict> accept{
      "accept", category, cl::init(Verdict::Proved),
      cl::desc("The weakest verdict that gives exit status 0"),
      cl::values(
          clEnumValN(Verdict::Proved, "proved", "Only a proof"),
          clEnumValN(Verdict::Bounded, "bounded", "Also bounded and vacuous"))};
  cl::opt<std::string> split{
      "split-input-file", cl::ValueOptional, cl::value_desc("marker"), category,
      cl::desc("Check each part between markers (default: '// -----')")};
  PassPluginFlag passPlugins;
  DialectPluginFlag dialectPlugins;
  cl::opt<bool> allowUnregistered{"allow-unregistered-dialect", category,
                                  cl::desc("Allow ops of unknown dialects")};
  cl::opt<double> timeout{"timeout", cl::value_desc("seconds"), category,
                          cl::init(ValidationOptions().timeout),
                          cl::desc("The time limit for a function and a pass")};
  cl::opt<unsigned> resourceLimit{
      "resource-limit", cl::init(ValidationOptions().resourceLimit), category,
      cl::desc("The limit on Z3's steps for one query, or 0 for none")};
  cl::opt<unsigned> unroll{
      "unroll", cl::init(ValidationOptions().unrolledTrips), category,
      cl::desc("The trips to unroll where induction finds no proof")};
  cl::opt<uint64_t> seed{"seed", category,
                         cl::desc("The first seed for random inputs")};
  cl::opt<unsigned> threads{
      "j", cl::Prefix, cl::init(1), category,
      cl::desc("The functions to check at once, or 0 for one on each core")};
  cl::opt<std::string> smtDump{"dump-smt", cl::value_desc("file"), category,
                               cl::desc("Write every solver query to a file")};
  cl::opt<std::string> output{"o", cl::value_desc("file"), cl::init("-"),
                              category,
                              cl::desc("Where to write the verdicts")};
};

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_FLAGS_H
