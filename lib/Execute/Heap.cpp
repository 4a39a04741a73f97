//===- Heap.cpp - Buffers between guard pages -----------------------------===//

#include "Heap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Process.h"

#include <sys/mman.h>

using namespace mlir;
using namespace mlir::kerf::execute;

/// Wide, since a stray row or stride jumps over many elements.
static constexpr size_t kMinGuardBytes = size_t{1} << 17;
static constexpr size_t kMaxBufferBytes = size_t{1} << 28;
static constexpr size_t kMaxBytes = size_t{1} << 30;
/// Each takes two of the mappings that a process may have.
static constexpr size_t kMaxBuffers = 8192;
static constexpr char kCanary = 0x5A;

void Heap::reset(Placement next) {
  for (const Buffer &buffer : buffers) {
    if (buffer.released || buffer.readOnly)
      mprotect(buffer.pages.data(), buffer.pages.size(),
               PROT_READ | PROT_WRITE);
    spare[buffer.pages.size()].push_back(buffer.pages.data());
  }
  buffers.clear();
  bytesInUse = 0;
  placement = next;
  random.seed();
}

bool Heap::isFull() const {
  return buffers.size() >= kMaxBuffers || bytesInUse >= kMaxBytes;
}

MutableArrayRef<char> Heap::takePages(size_t size) {
  size = std::max<size_t>(llvm::PowerOf2Ceil(size),
                          llvm::sys::Process::getPageSizeEstimate());
  std::vector<char *> &unused = spare[size];
  if (!unused.empty()) {
    char *pages = unused.back();
    unused.pop_back();
    return {pages, size};
  }
  size_t guardBytes = std::max(size, kMinGuardBytes);
  void *reserved = mmap(nullptr, size + 2 * guardBytes, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (reserved == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot map a buffer");
  char *pages = static_cast<char *>(reserved) + guardBytes;
  if (mprotect(pages, size, PROT_READ | PROT_WRITE) != 0)
    llvm::report_bad_alloc_error("cannot map a buffer");
  return {pages, size};
}

char *Heap::allocate(size_t size) {
  if (size > kMaxBufferBytes)
    return nullptr;
  MutableArrayRef<char> pages = takePages(size), bytes;
  llvm::fill(pages, kCanary);
  if (placement == Placement::BeforeGuard) {
    // NaNs, which no arithmetic on floats gets rid of.
    bytes = pages.take_back(size);
    llvm::fill(bytes, static_cast<char>(0xFF));
  } else {
    // Finite floats, and integers that do not cancel each other.
    bytes = pages.take_front(size);
    for (char &byte : bytes)
      byte = static_cast<char>(0x30 + random() % 32);
  }
  buffers.push_back({pages, bytes});
  bytesInUse += pages.size();
  return bytes.data();
}

static bool isCanary(const char *begin, const char *end) {
  return begin == end ||
         (*begin == kCanary && std::equal(begin + 1, end, begin));
}

static bool isIntact(ArrayRef<char> pages, ArrayRef<char> bytes) {
  return isCanary(pages.begin(), bytes.begin()) &&
         isCanary(bytes.end(), pages.end());
}

Heap::Buffer *Heap::findLive(const void *start) {
  for (Buffer &buffer : llvm::reverse(buffers))
    if (buffer.bytes.data() == start && !buffer.released)
      return &buffer;
  return nullptr;
}

bool Heap::release(void *start) {
  Buffer *buffer = findLive(start);
  if (!buffer)
    return false;
  // A broken canary stays readable, to be found at the end.
  buffer->released = isIntact(buffer->pages, buffer->bytes);
  if (buffer->released)
    mprotect(buffer->pages.data(), buffer->pages.size(), PROT_NONE);
  return true;
}

void Heap::protect(const void *start) {
  if (Buffer *buffer = findLive(start)) {
    buffer->readOnly = true;
    mprotect(buffer->pages.data(), buffer->pages.size(), PROT_READ);
  }
}

bool Heap::isProtected(const void *address) const {
  return llvm::any_of(buffers, [&](const Buffer &buffer) {
    return buffer.readOnly && !buffer.released &&
           address >= buffer.bytes.begin() && address < buffer.bytes.end();
  });
}

void Heap::handOver(const void *start) {
  if (Buffer *buffer = findLive(start))
    buffer->handedOver = true;
}

size_t Heap::countLeaks() const {
  return llvm::count_if(buffers, [](const Buffer &buffer) {
    return !buffer.released && !buffer.handedOver;
  });
}

bool Heap::hasIntactCanaries() const {
  return llvm::all_of(buffers, [](const Buffer &buffer) {
    return buffer.released || isIntact(buffer.pages, buffer.bytes);
  });
}
