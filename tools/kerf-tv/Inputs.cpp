//===- Inputs.cpp - From the command line to jobs -------------------------===//

#include "Inputs.h"

#include "Dumps/History.h"
#include "Report.h"
#include "Tool/Output.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

static bool isGiven(const cl::Option &flag) {
  return flag.getNumOccurrences() != 0;
}

/// Empty if the flags go together.
static StringRef findMisuse(const Flags &flags) {
  bool hasPasses = isGiven(flags.passes), hasDumps = isGiven(flags.dumps);
  size_t markerSize = flags.getSplitMarker().size();
  if (hasDumps && (hasPasses || markerSize != 0 || flags.paths.size() > 1))
    return "--dumps takes at most the input file, and neither --passes nor "
           "--split-input-file";
  if (!hasDumps && flags.paths.size() != (hasPasses ? 1 : 2))
    return "expected two files, or one file and --passes, or --dumps";
  if (flags.reduce && !hasPasses)
    return "--reduce needs --passes, which it runs on each smaller file";
  if (isGiven(flags.extract) && !hasDumps)
    return "--extract needs --dumps";
  if (!(flags.timeout > 0))
    return "--timeout must be above 0";
  // MLIR looks for all but the last two characters first.
  if (markerSize == 1 || markerSize == 2)
    return "--split-input-file needs a marker of at least 3 characters";
  return "";
}

LogicalResult tv::prepare(const Flags &flags, ModuleLoader &loader) {
  if (StringRef misuse = findMisuse(flags); !misuse.empty())
    return reportToolError(misuse);
  return success(succeeded(flags.passPlugins.load()) &&
                 succeeded(flags.dialectPlugins.load(loader.getContext())));
}

static Source getSource(const Flags &flags, unsigned file, unsigned part) {
  Source source;
  source.path = flags.paths[file];
  if (!flags.getSplitMarker().empty())
    source.part = part;
  return source;
}

static LogicalResult addPipelineJobs(const Flags &flags, ModuleLoader &loader,
                                     JobList &list) {
  auto steps = parsePipeline(flags.passes, loader.getContext());
  if (failed(steps))
    return failure();
  auto parts = loader.loadParts(flags.paths[0], flags.getSplitMarker());
  for (auto [number, part] : llvm::enumerate(parts)) {
    list.hadError |= !part;
    if (part)
      list.addPipeline(std::move(part), getSource(flags, 0, number), *steps);
  }
  return success();
}

static LogicalResult addPairJobs(const Flags &flags, ModuleLoader &loader,
                                 JobList &list) {
  loader.unifyResources(/*sharesData=*/false);
  auto before = loader.loadParts(flags.paths[0], flags.getSplitMarker());
  auto after = loader.loadParts(flags.paths[1], flags.getSplitMarker());
  if (before.size() != after.size())
    return reportToolError(llvm::formatv("{0} has {1} parts, but {2} has {3}",
                                         flags.paths[0], before.size(),
                                         flags.paths[1], after.size()));
  for (auto [number, first, second] : llvm::enumerate(before, after)) {
    list.hadError |= !first || !second;
    if (first && second)
      list.addPair(std::move(first), getSource(flags, 0, number),
                   std::move(second), getSource(flags, 1, number));
  }
  return success();
}

/// Calls `use` with the dumps, and the module as it is before them.
static LogicalResult
withDumps(const Flags &flags, ModuleLoader &loader,
          function_ref<LogicalResult(ArrayRef<Dump>, Replay &)> use) {
  // A dump of one function leaves out the data of its resources.
  loader.unifyResources(/*sharesData=*/true);
  OwningOpRef<ModuleOp> input =
      flags.paths.empty() ? nullptr : loader.load(flags.paths[0]);
  if (!flags.paths.empty() && !input)
    return failure();
  FailureOr<std::vector<Dump>> dumps = readDumps(flags.dumps);
  if (failed(dumps))
    return failure();
  Replay replay(loader, std::move(input));
  return use(*dumps, replay);
}

static LogicalResult addGivenJobs(const Flags &flags, ModuleLoader &loader,
                                  JobList &list) {
  if (isGiven(flags.passes))
    return addPipelineJobs(flags, loader, list);
  if (!isGiven(flags.dumps))
    return addPairJobs(flags, loader, list);
  return withDumps(flags, loader, [&](ArrayRef<Dump> dumps, Replay &replay) {
    addDumpJobs(list, replay, dumps, flags.dumps);
    return success();
  });
}

LogicalResult tv::addJobs(const Flags &flags, ModuleLoader &loader,
                          JobList &list) {
  if (failed(addGivenJobs(flags, loader, list)))
    return failure();
  if (list.jobs.empty() && !list.hadError && !flags.function.empty())
    return reportToolError("there is no function " +
                           formatName(flags.function));
  return failure(list.jobs.empty() && list.hadError);
}

LogicalResult tv::extractDump(const Flags &flags, ModuleLoader &loader) {
  return withDumps(flags, loader, [&](ArrayRef<Dump> dumps, Replay &replay) {
    if (flags.extract > dumps.size())
      return reportToolError("--extract: there are only " +
                             Twine(dumps.size()) + " dumps");
    for (const Dump &dump : dumps.take_front(flags.extract))
      replay.apply(dump);
    OwningOpRef<ModuleOp> module = replay.getModule().clone();
    // Later dumps may have the data of its resources.
    ScopedDiagnosticHandler silence(&loader.getContext(), [](Diagnostic &) {});
    for (const Dump &dump : dumps.drop_front(flags.extract))
      if (StringRef(dump.text).contains("dialect_resources"))
        replay.apply(dump);
    return writeOutput(flags.output, [&](raw_ostream &os) {
      module->print(os);
      return success();
    });
  });
}
