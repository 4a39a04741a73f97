//===- Executable.cpp - Call compiled code, and read what it gives --------===//

#include "Runtime.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using Ending = Behavior::Ending;

static constexpr int64_t kMaxResultElements = int64_t{1} << 24;

// A memref is passed as two pointers, an offset, its sizes and its strides.
static constexpr size_t kDataWord = 1, kOffsetWord = 2, kSizeWords = 3;

static size_t countWords(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return kSizeWords + 2 * memref.getRank();
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

static size_t countWords(TypeRange types) {
  size_t count = 0;
  for (Type type : types)
    count += countWords(type);
  return count;
}

static unsigned getWidth(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static size_t getElementBytes(Type type) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(getWidth(type), 8));
}

static void pass(const Datum &datum, Type type, uint64_t *words) {
  if (!isa<MemRefType>(type)) {
    for (Bits bits : datum.elements)
      *words++ = *bits;
    return;
  }
  size_t bytes = getElementBytes(type);
  char *data = allocateBuffer(datum.elements.size() * bytes);
  for (auto [number, bits] : llvm::enumerate(datum.elements))
    std::memcpy(data + number * bytes, &*bits, bytes);
  if (datum.isReadOnly)
    getHeap().protect(data);
  words[0] = words[kDataWord] = reinterpret_cast<uintptr_t>(data);
  words[kOffsetWord] = 0;
  size_t rank = datum.shape.size();
  int64_t stride = 1;
  for (size_t dim = rank; dim-- > 0; stride *= datum.shape[dim]) {
    words[kSizeWords + dim] = datum.shape[dim];
    words[kSizeWords + rank + dim] = stride;
  }
}

/// The address comes from compiled code, and may be anything.
LLVM_NO_SANITIZE("address")
LLVM_NO_SANITIZE("undefined")
static uint64_t loadElement(uintptr_t address, size_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *data = reinterpret_cast<const volatile uint8_t *>(address);
  uint64_t bits = 0;
  while (bytes-- > 0)
    bits = bits << 8 | data[bytes];
  return bits;
}

static void receiveMemRef(const uint64_t *words, MemRefType type,
                          Datum &datum) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  getHeap().handOver(reinterpret_cast<const void *>(words[0]));
  const uint64_t *sizes = words + kSizeWords, *strides = sizes + type.getRank();
  datum.shape.assign(sizes, strides);
  int64_t count = 1;
  for (int64_t size : datum.shape) {
    if (size < 0)
      stop(Ending::StrayAccess, "a result of negative size");
    if (llvm::MulOverflow(count, size, count) || count > kMaxResultElements)
      stop(Ending::LimitReached, "too large a result");
  }
  size_t bytes = getElementBytes(type);
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(getWidth(type));
  for (int64_t number = 0; number < count; ++number) {
    uint64_t position = words[kOffsetWord], rest = number;
    for (int64_t dim = type.getRank(); dim-- > 0; rest /= sizes[dim])
      position += rest % sizes[dim] * strides[dim];
    datum.elements.emplace_back(
        loadElement(words[kDataWord] + position * bytes, bytes) & mask);
  }
}

static void receive(const uint64_t *words, TypeRange types,
                    std::vector<Datum> &data) {
  for (Type type : types) {
    Datum &datum = data.emplace_back();
    if (auto memref = dyn_cast<MemRefType>(type))
      receiveMemRef(words, memref, datum);
    else
      datum.elements.assign(words, words + countWords(type));
    if (auto vector = dyn_cast<VectorType>(type))
      datum.shape = llvm::to_vector(vector.getShape());
    Type scalar = getElementTypeOrSelf(type);
    for (Bits &bits : datum.elements)
      bits = unifyNaNs(*bits, scalar);
    words += countWords(type);
  }
}

/// Leaves bits only where both agree. False if their shapes differ.
static bool intersect(Datum &datum, const Datum &other) {
  for (auto [bits, otherBits] : llvm::zip(datum.elements, other.elements))
    if (bits != otherBits)
      bits.reset();
  return datum.shape == other.shape;
}

static bool intersect(Behavior &behavior, const Behavior &other) {
  bool agree = behavior.ending == other.ending &&
               behavior.events.size() == other.events.size();
  for (auto [event, otherEvent] : llvm::zip(behavior.events, other.events))
    agree &= event.callee == otherEvent.callee &&
             intersect(event.operands, otherEvent.operands);
  for (auto data : {&Behavior::results, &Behavior::arguments})
    for (auto [datum, otherDatum] : llvm::zip(behavior.*data, other.*data))
      agree &= intersect(datum, otherDatum);
  return agree;
}

Behavior Executable::run(ArrayRef<Datum> arguments) const {
  std::vector<uint64_t> given(countWords(type.getInputs()));
  std::vector<uint64_t> returned(countWords(type.getResults()));
  auto runOnce = [&](Placement placement) {
    Behavior behavior;
    watch(placement, behavior, [&] {
      uint64_t *words = given.data();
      for (auto [datum, input] : llvm::zip_equal(arguments, type.getInputs())) {
        pass(datum, input, words);
        words += countWords(input);
      }
      entry(given.data(), returned.data());
      receive(returned.data(), type.getResults(), behavior.results);
      receive(given.data(), type.getInputs(), behavior.arguments);
      behavior.leakedBuffers = getHeap().countLeaks();
    });
    return behavior;
  };
  Behavior first = runOnce(Placement::BeforeGuard);
  if (!first.isClean())
    return first;
  Behavior second = runOnce(Placement::AfterGuard);
  if (!second.isClean())
    return second;
  if (!intersect(first, second)) {
    first.ending = Ending::Erratic;
    first.reason = "a run that depends on unwritten memory";
  }
  return first;
}
