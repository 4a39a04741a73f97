//===- Bytes.h - Sizes for people to read -----------------------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERS_BYTES_H
#define KERF_LIB_BUFFERS_BYTES_H

#include <string>

namespace mlir::kerf {

/// As in `512 bytes` or `1.5 MiB`, to four digits.
std::string formatBytes(double bytes);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_BYTES_H
