//===- Output.cpp - Write a file whole or not at all ----------------------===//
//
// `llvm::writeToOutput` would replace links, pipes and devices with a file.
//
//===----------------------------------------------------------------------===//

#include "Tool/Output.h"

#include "Support/Compat.h"
#include "Tool/Tool.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>

using namespace mlir;
using namespace mlir::kerf;
namespace fs = llvm::sys::fs;

using Writer = function_ref<LogicalResult(raw_ostream &)>;

static LogicalResult checkWritten(StringRef name, std::error_code error) {
  if (!error)
    return success();
  return reportToolError("cannot write '" + name + "': " + error.message());
}

static LogicalResult writeStream(StringRef name, llvm::raw_fd_ostream &stream,
                                 Writer write) {
  LogicalResult result = write(stream);
  // Some file systems report a full disk only on closing.
  if (&stream == &llvm::outs())
    stream.flush();
  else
    stream.close();
  std::error_code error = stream.error();
  stream.clear_error();
  return failed(checkWritten(name, error)) ? failure() : result;
}

/// Returns the regular file, existing or not, that `path` leads to, or nothing
/// if it leads to something else.
static std::optional<std::filesystem::path> findRegularFile(StringRef path) {
  fs::file_status status;
  std::error_code error = fs::status(path, status);
  if (error ? error != std::errc::no_such_file_or_directory
            : !fs::is_regular_file(status))
    return std::nullopt;
  std::filesystem::path file = path.str();
  while (std::filesystem::is_symlink(file, error)) {
    // /dev/stdout and its kin name an open descriptor, whatever is behind it.
    std::filesystem::path folder = file.parent_path();
    if (folder == "/dev/fd" || folder == "/proc/self/fd")
      return std::nullopt;
    file = folder / std::filesystem::read_symlink(file, error);
  }
  return file;
}

static LogicalResult
replaceFile(StringRef name, const std::filesystem::path &file, Writer write) {
  llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(file.native());
  if (permissions &&
      failed(
          checkWritten(name, fs::access(file.native(), fs::AccessMode::Write))))
    return failure();

  // Only the file's name is a pattern: its folder may have a '%' in it.
  SmallString<32> unique;
  fs::createUniquePath(".kerf-%%%%%%%%%%%%.tmp", unique,
                       /*MakeAbsolute=*/false);
  std::string temporary = file.parent_path() / unique.c_str();
  llvm::sys::RemoveFileOnSignal(temporary);
  auto cleanUp = compat::onScopeExit([&] {
    (void)fs::remove(temporary);
    llvm::sys::DontRemoveFileOnSignal(temporary);
  });

  std::error_code error;
  llvm::raw_fd_ostream stream(temporary, error, fs::CD_CreateNew);
  if (!error && permissions)
    error = fs::setPermissions(temporary, *permissions);
  if (failed(checkWritten(name, error)) ||
      failed(writeStream(name, stream, write)))
    return failure();
  return checkWritten(name, fs::rename(temporary, file.native()));
}

LogicalResult kerf::writeOutput(StringRef path, Writer write) {
  if (path == "-")
    return writeStream("<stdout>", llvm::outs(), write);
  if (std::optional<std::filesystem::path> file = findRegularFile(path))
    return replaceFile(path, *file, write);

  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, fs::OF_Append);
  if (failed(checkWritten(path, error)))
    return failure();
  return writeStream(path, stream, write);
}
