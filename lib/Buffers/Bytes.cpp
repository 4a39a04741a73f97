//===- Bytes.cpp - Sizes for people to read -------------------------------===//

#include "Bytes.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;

std::string kerf::formatBytes(double bytes) {
  const char *unit = bytes == 1 ? "byte" : "bytes";
  for (const char *larger : {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}) {
    if (bytes < 1024)
      break;
    bytes /= 1024;
    unit = larger;
  }
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.4g ", bytes) << unit;
  return text;
}
