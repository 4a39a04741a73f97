//===- Isolate.cpp - Survive a pass that crashes or hangs -----------------===//

#include "Isolate.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <fcntl.h>
#include <optional>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

Ending fuzz::runIsolated(function_ref<void()> work, bool silent) {
  llvm::outs().flush();
  pid_t child = fork();
  if (child == 0) {
    // A stack trace takes seconds, and the reduced program gives a better one.
    llvm::sys::unregisterHandlers();
    llvm::sys::Process::PreventCoreFiles();
    std::optional<Silence> silence;
    if (silent)
      silence.emplace();
    work();
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    llvm::reportFatalUsageError("cannot run a child process");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
    return Ending::TimedOut;
  return status == 0 ? Ending::Returned : Ending::Crashed;
}

void fuzz::limitTime(unsigned seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

Silence::Silence() : saved(dup(STDERR_FILENO)) {
  int null = open("/dev/null", O_WRONLY);
  dup2(null, STDERR_FILENO);
  close(null);
}

Silence::~Silence() {
  dup2(saved, STDERR_FILENO);
  close(saved);
}

void *fuzz::allocateShared(size_t bytes) {
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot map shared memory");
  return memory;
}
