//===- Runtime.cpp - What compiled code calls, and how it ends ------------===//

#include "Runtime.h"
#include "mlir/ExecutionEngine/CRunnerUtils.h"

#include <csetjmp>
#include <csignal>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using Ending = Behavior::Ending;

static constexpr size_t kMaxEvents = size_t{1} << 16;
static constexpr std::array<int, 5> kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL,
                                                SIGTRAP};

namespace {
/// Neither compiled code nor a signal handler takes an argument of ours.
struct Run {
  Heap heap;
  Behavior *behavior = nullptr;
  const char *reason = nullptr;
  sigjmp_buf exit;
};
} // namespace

static Run run;

void execute::stop(Ending ending, const char *reason) {
  run.behavior->ending = ending;
  run.reason = reason;
  siglongjmp(run.exit, 1);
}

Heap &execute::getHeap() { return run.heap; }

char *execute::allocateBuffer(size_t size) {
  if (run.heap.isFull())
    stop(Ending::LimitReached, "too many buffers");
  return run.heap.allocate(size);
}

static void releaseBuffer(void *start) {
  if (start && !run.heap.release(start))
    stop(Ending::StrayAccess, "a release of no live buffer");
}

/// A sanitizer's own copy would take a stray access for a fault of the tool.
LLVM_NO_SANITIZE("address")
static void *copyBytes(char *to, const volatile char *from, size_t size) {
  for (size_t i = 0; i < size; ++i)
    to[i] = from[i];
  return to;
}

static void recordEvent(const char *callee, const uint64_t *operands,
                        uint64_t count, uint64_t returns) {
  if (run.behavior->events.size() == kMaxEvents)
    stop(Ending::LimitReached, "too many events");
  run.behavior->events.push_back(
      {callee, {{static_cast<int64_t>(count)}, {operands, operands + count}}});
  if (!returns)
    stop(Ending::Exited, "an exit");
}

static void ignoreMessage(const char *) {}
static void failAssertion() { stop(Ending::Exited, "a failed assertion"); }

template <typename Function>
static RuntimeFunction define(StringLiteral name, Function *address) {
  return {name, reinterpret_cast<void (*)()>(address)};
}

ArrayRef<RuntimeFunction> execute::getRuntimeFunctions() {
  static const RuntimeFunction functions[] = {
      define("malloc", allocateBuffer),   define("free", releaseBuffer),
      define("memcpy", copyBytes),        define("memrefCopy", memrefCopy),
      define("puts", ignoreMessage),      define("abort", failAssertion),
      define(kEventFunction, recordEvent)};
  return functions;
}

static void handleSignal(int number, siginfo_t *info, void *) {
  if (number == SIGFPE)
    stop(Ending::Trapped, "a division that traps");
  if (number == SIGSEGV && run.heap.isProtected(info->si_addr))
    stop(Ending::StrayAccess, "a write to a read-only argument");
  if (number == SIGSEGV || number == SIGBUS)
    stop(Ending::StrayAccess, "an access outside every buffer");
  stop(Ending::Trapped, "a trap");
}

void execute::watch(Placement placement, Behavior &behavior,
                    function_ref<void()> work) {
  run.heap.reset(placement);
  run.behavior = &behavior;

  struct sigaction action = {};
  action.sa_sigaction = handleSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  std::array<struct sigaction, kSignals.size()> previous;
  for (auto [number, saved] : llvm::zip(kSignals, previous))
    sigaction(number, &action, &saved);
  if (sigsetjmp(run.exit, /*savemask=*/0) == 0)
    work();
  else
    behavior.reason = run.reason;
  for (auto [number, saved] : llvm::zip(kSignals, previous))
    sigaction(number, &saved, nullptr);

  if (behavior.isClean() && !run.heap.hasIntactCanaries()) {
    behavior.ending = Ending::StrayAccess;
    behavior.reason = "a write beside a buffer";
  }
}
