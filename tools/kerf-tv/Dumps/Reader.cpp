//===- Reader.cpp - Find the dumps in a log or a folder -------------------===//
//
// Nothing marks the end of a dump. But MLIR indents all of an op that follows
// its first line, except for block labels and closing braces.
//
//===----------------------------------------------------------------------===//

#include "Reader.h"

#include "Tool/Input.h"
#include "Tool/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <map>
#include <optional>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
namespace fs = llvm::sys::fs;

static constexpr StringLiteral kHeading = "// -----// IR Dump ";

StringRef Dump::guessSymbolName() const {
  StringRef rest = text;
  while (rest.starts_with("#") || rest.starts_with("!"))
    rest = rest.split('\n').second;
  StringRef first = rest.split('\n').first;
  if (first.starts_with("\""))
    return first.split("sym_name = \"").second.split('"').first;
  StringRef name = first.split('{').first.split('@').second;
  return name.consume_front("\"") ? name.split('"').first
                                  : name.substr(0, name.find_first_of("( "));
}

/// `text` without carriage returns and a terminal's control sequences.
static std::string clean(StringRef text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    StringRef kept = text.substr(0, text.find_first_of("\r\033"));
    plain += kept;
    text = text.drop_front(kept.size());
    if (text.consume_front("\033["))
      text = text.drop_until([](char c) { return c >= '@' || c == '\n'; });
    if (!text.starts_with("\n"))
      text = text.substr(1);
  }
  return plain;
}

/// Reads `After CSE Failed (cse) ('func.func' operation: @f) //----- //`. Other
/// output may come first, if it does not end its line.
static std::optional<Dump> readHeading(StringRef line) {
  Dump dump;
  StringRef rest = line.split(kHeading).second.rtrim();
  if (rest.consume_front("Before "))
    dump.moment = Dump::Moment::Before;
  else if (!rest.consume_front("After "))
    return std::nullopt;
  if (!rest.consume_back(" //----- //"))
    return std::nullopt;
  if (size_t scope = rest.rfind(" ('");
      scope != StringRef::npos && rest.substr(scope).contains("' operation")) {
    dump.hasModuleScope = true;
    rest = rest.take_front(scope);
  }
  // Releases differ in whether the pass's argument is in brackets, follows a
  // colon, or is left out.
  StringRef name = rest.substr(0, rest.find(": ")), argument;
  if (name.size() != rest.size())
    argument = rest.drop_front(name.size() + 2);
  else if (name.consume_back(")"))
    std::tie(name, argument) = name.rsplit(" (");
  if (name.consume_back(" Failed"))
    dump.moment = Dump::Moment::AfterFailure;
  dump.pass = (argument.empty() ? name : argument).str();
  return dump;
}

/// The dump that `text` starts with: aliases, the op, more aliases, resources.
static StringRef takeDump(StringRef text) {
  StringRef rest = text;
  auto skipLine = [&] { rest = rest.split('\n').second; };
  auto skipLinesWith = [&](StringRef firstCharacters) {
    while (!rest.empty() && firstCharacters.contains(rest.front()))
      skipLine();
  };
  skipLinesWith("#!");
  // A line that leaves a region open ends in a brace. Other output within the
  // op may have damaged it, so the dump ends there and will not parse.
  for (bool isOpen = true; isOpen && !rest.starts_with(kHeading);) {
    isOpen = rest.split('\n').first.rtrim().ends_with("{");
    skipLine();
    if (isOpen)
      skipLinesWith(" ^\n");
    isOpen &= rest.starts_with("}");
  }
  skipLinesWith("#");
  if (rest.ltrim('\n').starts_with("{-#")) {
    rest = rest.ltrim('\n');
    skipLine();
    skipLinesWith(" ");
    if (rest.starts_with("#-}"))
      skipLine();
  }
  return text.drop_back(rest.size());
}

static LogicalResult readLog(StringRef path, std::vector<Dump> &dumps) {
  std::unique_ptr<llvm::MemoryBuffer> buffer = readText(path);
  if (!buffer)
    return failure();
  std::string log = clean(buffer->getBuffer());
  unsigned number = 0;
  for (StringRef rest = log, line; !rest.empty();) {
    std::tie(line, rest) = rest.split('\n');
    ++number;
    std::optional<Dump> dump = readHeading(line);
    // To pass over a damaged heading would blame the next pass, or check none.
    if (!dump && ((line.contains("IR Dump") && line.contains("-----//")) ||
                  line.ends_with("//----- //")))
      dump.emplace().pass = Dump::kDamaged.str();
    if (!dump)
      continue;
    StringRef text = takeDump(rest);
    dump->file = buffer->getBufferIdentifier().str();
    dump->line = number;
    dump->text = text.str();
    dumps.push_back(std::move(*dump));
    number += text.count('\n');
    rest = rest.drop_front(text.size());
  }
  return success();
}

/// A file in a tree is named `1_0_cse.mlir`: the count of the dumps of each op
/// from the top down, and the pass. Empty for any other file.
static std::vector<unsigned> readCounts(StringRef path) {
  std::vector<unsigned> counts;
  StringRef name = llvm::sys::path::filename(path);
  unsigned count = 0;
  while (name.ends_with(".mlir") && !name.consumeInteger(10, count) &&
         name.consume_front("_"))
    counts.push_back(count);
  return counts;
}

static LogicalResult readTree(StringRef root, std::vector<Dump> &dumps) {
  using Folders = SmallVector<std::string, 2>;
  std::map<std::pair<std::vector<unsigned>, Folders>, std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, error), end;
       entry != end && !error; entry.increment(error)) {
    const std::string &path = entry->path();
    std::vector<unsigned> counts = readCounts(path);
    if (counts.empty())
      continue;
    SmallString<128> folder(llvm::sys::path::parent_path(path));
    (void)fs::make_absolute(folder);
    llvm::sys::path::remove_dots(folder, /*remove_dot_dot=*/true);
    Folders folders(llvm::sys::path::begin(folder),
                    llvm::sys::path::end(folder));
    folders.erase(folders.begin(),
                  folders.end() - std::min(counts.size(), folders.size()));
    auto [other, isNew] = files.try_emplace({counts, folders}, path);
    if (!isNew)
      return reportToolError(
          "'" + std::min(path, other->second) + "' and '" +
          std::max(path, other->second) +
          "' are from two runs; empty the folder before each");
  }
  if (error)
    return reportToolError("cannot read '" + root + "': " + error.message());
  for (const auto &[key, path] : files) {
    size_t first = dumps.size();
    if (failed(readLog(path, dumps)))
      return failure();
    if (dumps.size() != first + 1)
      return reportToolError("'" + path + "' does not hold one dump");
    dumps.back().folders = key.second;
  }
  return success();
}

FailureOr<std::vector<Dump>> tv::readDumps(StringRef path) {
  std::vector<Dump> dumps;
  if (failed(fs::is_directory(path) ? readTree(path, dumps)
                                    : readLog(path, dumps)))
    return failure();
  if (dumps.empty())
    return reportToolError("'" + path +
                           "' holds no dump of --mlir-print-ir-after-all, "
                           "which writes them to standard error");
  return dumps;
}
