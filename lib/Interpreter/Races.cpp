//===- Races.cpp - Iterations that meet in memory -------------------------===//

#include "Races.h"

#include "Memory.h"

using namespace mlir;
using namespace mlir::kerf::interpreter;

bool RaceWatch::watches(const Buffer &buffer) const {
  return !loops.empty() && !buffer.isConstant &&
         buffer.birth < loops.back().iterationStart;
}

bool RaceWatch::isConcurrent(uint64_t time) const {
  return llvm::any_of(loops, [&](const Loop &loop) {
    return loop.start <= time && time < loop.iterationStart;
  });
}

static AccessTimes &getTimes(Buffer &buffer, int64_t number) {
  if (buffer.times.empty())
    buffer.times.resize(buffer.cells->size());
  return buffer.times[number];
}

bool RaceWatch::noteRead(Buffer &buffer, int64_t number) {
  AccessTimes &times = getTimes(buffer, number);
  if (!isConcurrent(times.read))
    times.read = now;
  if (isConcurrent(times.write))
    return true;
  auto early = known.find({buffer.serial, number});
  return early != known.end() && early->second.contains(now);
}

bool RaceWatch::noteWrite(Buffer &buffer, int64_t number, bool keepsBits) {
  AccessTimes &times = getTimes(buffer, number);
  if (!keepsBits && isConcurrent(times.read))
    for (const Loop &loop : loops)
      found[{buffer.serial, number}].insert({loop.start, loop.iterationStart});
  if (isConcurrent(times.write))
    return !keepsBits;
  times.write = now;
  return false;
}
