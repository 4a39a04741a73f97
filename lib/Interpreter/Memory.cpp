//===- Memory.cpp - The buffers of a run ----------------------------------===//

#include "Memory.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static bool isCounted(const Buffer &buffer) {
  return buffer.kind == Buffer::Kind::Heap ||
         buffer.kind == Buffer::Kind::Stack;
}

std::shared_ptr<Buffer> Memory::add(Buffer buffer) {
  ++version;
  buffer.serial = ++numBuffers;
  // A global was there before the loop that first reaches it.
  buffer.birth = buffer.kind == Buffer::Kind::Global ? 0 : races.getTime();
  buffer.bytes =
      buffer.cells->getNumCells() * getSizeInBytes(buffer.elementType);
  if (isCounted(buffer)) {
    use.allocatedBytes += buffer.bytes;
    liveBytes += buffer.bytes;
    use.peakBytes = std::max(use.peakBytes, liveBytes);
  }
  if (buffer.kind == Buffer::Kind::Heap) {
    Leak &live = heap[buffer.origin];
    live = {buffer.origin, live.count + 1, live.bytes + buffer.bytes};
  }
  auto shared = std::make_shared<Buffer>(std::move(buffer));
  if (shared->kind == Buffer::Kind::Stack)
    stack.push_back(shared);
  return shared;
}

void Memory::handOver(Buffer &buffer) {
  if (buffer.kind != Buffer::Kind::Heap)
    return;
  Leak &live = heap[buffer.origin];
  --live.count;
  live.bytes -= buffer.bytes;
  buffer.kind = Buffer::Kind::Foreign;
}

void Memory::free(Buffer &buffer, Operation *op) {
  ++version;
  if (isCounted(buffer))
    liveBytes -= buffer.bytes;
  handOver(buffer);
  buffer.freedBy = op;
  buffer.cells.reset();
  buffer.times = std::vector<AccessTimes>();
}

void Memory::unwindStack(Operation *scope, size_t height) {
  if (!scope->hasTrait<OpTrait::AutomaticAllocationScope>())
    return;
  for (; stack.size() > height; stack.pop_back())
    free(*stack.back(), scope);
}

void Memory::noteCopy(int64_t bytes) { use.copiedBytes += bytes; }

MemoryUse Memory::getUse() const {
  MemoryUse totals = use;
  for (const auto &[origin, live] : heap)
    if (live.count != 0)
      totals.leaks.push_back(live);
  return totals;
}
