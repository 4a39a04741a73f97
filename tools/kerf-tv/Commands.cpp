//===- Commands.cpp - Shell commands that repeat a refutation -------------===//

#include "Commands.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

std::string tv::quoteForShell(StringRef word) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("_-+=./:,").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

/// `path` as an argument that no tool takes for an option.
static std::string quotePath(StringRef path) {
  bool looksLikeOption =
      path != "-" && (path.starts_with("-") || path.starts_with("@"));
  return quoteForShell(((looksLikeOption ? "./" : "") + path).str());
}

static std::string repeatFlag(const cl::list<std::string> &flag) {
  std::string text;
  for (const std::string &value : flag)
    text += " " + quoteForShell(("--" + flag.ArgStr + "=" + value).str());
  return text;
}

/// What each tool must be told to read the input.
static std::string getParserFlags(const Flags &flags) {
  return (flags.allowUnregistered ? " --allow-unregistered-dialect" : "") +
         repeatFlag(flags.dialectPlugins);
}

/// A filter that prints part number `part` of its input.
static std::string getPartFilter(StringRef marker, unsigned part) {
  if (marker == kDefaultSplitMarker)
    return llvm::formatv(R"(awk '/^[ \t]*\/\/ -----/ {{n++} n == {0}')", part);
  return llvm::formatv(
      R"(MARKER={0} awk 'index($0, ENVIRON["MARKER"]) {{n++; next} n == {1}')",
      quoteForShell(marker), part);
}

static std::string getRunCommand(const Job &job, const Source &source,
                                 const Flags &flags) {
  std::string command, input = quotePath(source.path);
  if (source.numDumps) {
    command += llvm::formatv(
        "kerf-tv{0}{1} {2} --extract={3} | ",
        flags.paths.empty() ? "" : " " + quotePath(flags.paths[0]),
        getParserFlags(flags), quoteForShell("--dumps=" + source.path),
        *source.numDumps);
    input = "-";
  }
  if (source.part)
    command += getPartFilter(flags.getSplitMarker(), *source.part) + " < " +
               std::exchange(input, "-") + " | ";
  if (!source.passes.empty())
    command +=
        llvm::formatv("kerf-opt {0}{1}{2} {3} | ", std::exchange(input, "-"),
                      getParserFlags(flags), repeatFlag(flags.passPlugins),
                      quoteForShell("--pass-pipeline=builtin.module(" +
                                    llvm::join(source.passes, ",") + ")"));
  command += llvm::formatv("kerf-run {0}{1} {2}", input, getParserFlags(flags),
                           quoteForShell("--function=" + job.name));
  if (flags.invalidAccess == InvalidAccess::Poison)
    command += " --invalid-access=poison";
  for (const std::string &flag : getRunFlags(*job.result.counterexample))
    command += " " + quoteForShell(flag);
  return command;
}

std::array<std::string, 2> tv::getRunCommands(const Job &job,
                                              const Flags &flags) {
  Source before = job.versions[job.culprit - 1].source;
  const Source &after = job.versions[job.culprit].source;
  // The callees may have changed since the function last did.
  if (after.numDumps)
    before.numDumps = *after.numDumps - 1;
  return {getRunCommand(job, before, flags), getRunCommand(job, after, flags)};
}
