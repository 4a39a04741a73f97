//===- Input.cpp - Read a tool's input file -------------------------------===//

#include "Tool/Input.h"

#include "Support/Compat.h"
#include "Tool/Nesting.h"
#include "Tool/Tool.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace mlir;
using namespace mlir::kerf;
using llvm::Expected;
using llvm::MemoryBuffer;
namespace fs = llvm::sys::fs;

// LLVM's diagnostics count lines and columns in an `int`, hence the default.
static llvm::cl::opt<uint64_t> maxInputBytes(
    "max-input-bytes", llvm::cl::init(uint64_t{1} << 31),
    llvm::cl::desc("Refuse an input larger than this (default: 2 GiB)"),
    llvm::cl::value_desc("bytes"), llvm::cl::cat(getToolCategory()));

/// Resources in bytecode are used in place, so the buffer must be aligned at
/// least as they are. A mapped file has this alignment too.
constexpr size_t kBufferAlignment = 4096;

namespace {
/// Another buffer without its first bytes.
class BufferSuffix : public MemoryBuffer {
public:
  BufferSuffix(std::unique_ptr<MemoryBuffer> buffer, size_t dropped)
      : whole(std::move(buffer)) {
    init(whole->getBufferStart() + dropped, whole->getBufferEnd(),
         /*RequiresNullTerminator=*/true);
  }

  StringRef getBufferIdentifier() const override {
    return whole->getBufferIdentifier();
  }
  BufferKind getBufferKind() const override { return whole->getBufferKind(); }

private:
  std::unique_ptr<MemoryBuffer> whole;
};
} // namespace

static llvm::Error makeTooLargeError() {
  return llvm::createStringError(llvm::formatv(
      "it is larger than the limit on file size of {0:N} bytes, which "
      "--max-input-bytes sets",
      maxInputBytes.getValue()));
}

/// Unlike `MemoryBuffer::getSTDIN`, stops at the limit and holds one copy.
static Expected<std::unique_ptr<MemoryBuffer>> readStream(fs::file_t file,
                                                          StringRef name) {
  constexpr size_t kChunkSize = size_t{1} << 16;
  SmallVector<char, 0> bytes;
  size_t size = 0;
  while (true) {
    bytes.resize_for_overwrite(size + kChunkSize);
    Expected<size_t> count =
        fs::readNativeFile(file, MutableArrayRef(bytes).drop_front(size));
    if (!count)
      return count.takeError();
    if (*count == 0)
      break;
    size += *count;
    if (size > maxInputBytes)
      return makeTooLargeError();
  }
  // The last, empty chunk left room for the padding and the terminator.
  bytes.truncate(size);
  size_t padding =
      llvm::offsetToAlignedAddr(bytes.data(), llvm::Align(kBufferAlignment));
  bytes.insert(bytes.begin(), padding, '\0');
  return std::make_unique<BufferSuffix>(
      std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes), name),
      padding);
}

static Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef path) {
  Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  auto close = compat::onScopeExit([&] { (void)fs::closeFile(*file); });

  fs::file_status status;
  if (std::error_code error = fs::status(*file, status))
    return llvm::errorCodeToError(error);
  if (!fs::is_regular_file(status))
    return readStream(*file, path);
  if (status.getSize() > maxInputBytes)
    return makeTooLargeError();
  return llvm::errorOrToExpected(MemoryBuffer::getOpenFile(
      *file, path, status.getSize(), /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/false, llvm::Align(kBufferAlignment)));
}

static Expected<std::unique_ptr<MemoryBuffer>> readUtf8(StringRef path,
                                                        StringRef name) {
  Expected<std::unique_ptr<MemoryBuffer>> buffer =
      path == "-" ? readStream(fs::getStdinHandle(), name) : readFile(path);
  if (!buffer)
    return buffer;
  StringRef bytes = (*buffer)->getBuffer();
  if (llvm::hasUTF16ByteOrderMark(ArrayRef(bytes.data(), bytes.size())))
    return llvm::createStringError("it is UTF-16; save it as UTF-8");
  constexpr StringLiteral kByteOrderMark = "\xEF\xBB\xBF";
  if (!bytes.starts_with(kByteOrderMark))
    return buffer;
  return std::make_unique<BufferSuffix>(std::move(*buffer),
                                        kByteOrderMark.size());
}

std::unique_ptr<MemoryBuffer> kerf::readText(StringRef path) {
  StringRef name = path == "-" ? "<stdin>" : path;
  Expected<std::unique_ptr<MemoryBuffer>> buffer = readUtf8(path, name);
  if (!buffer) {
    (void)reportToolError("cannot read '" + name +
                          "': " + toString(buffer.takeError()));
    return nullptr;
  }
  return std::move(*buffer);
}

std::unique_ptr<MemoryBuffer> kerf::readInput(StringRef path,
                                              const DialectRegistry &registry) {
  std::unique_ptr<MemoryBuffer> buffer = readText(path);
  if (buffer && failed(checkNesting(*buffer, registry)))
    return nullptr;
  return buffer;
}
