//===- Workers.h - Run tasks in processes that may die ----------*- C++ -*-===//
//
// A process, unlike a thread, can be stopped in the middle of a solver's query,
// and takes nothing else with it when it crashes.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_TOOL_WORKERS_H
#define KERF_LIB_TOOL_WORKERS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>
#include <vector>

namespace mlir::kerf {

struct TaskResult {
  enum class Ending {
    Finished,
    TimedOut,
    Crashed,
    /// The process had no more memory or threads. An error has been printed.
    Exhausted,
  };

  Ending ending = Ending::Finished;
  /// What a task that finished returned.
  std::vector<std::string> output;
  /// The signal that ended a task that crashed.
  int signal = 0;
  /// How many steps the task began.
  size_t steps = 0;
  double seconds = 0;
};

struct WorkerOptions {
  unsigned processes = 1;
  double secondsPerStep = 0;
};

/// Does task number `task`, and calls `beginStep` before each of its steps.
using Task = function_ref<std::vector<std::string>(
    size_t task, function_ref<void()> beginStep)>;

/// Does `count` tasks in copies of this process, and hands their results to
/// `take` in order. A copy has only the calling thread. Prints an error and
/// fails if no copy can be made.
LogicalResult runTasks(size_t count, const WorkerOptions &options, Task task,
                       function_ref<void(size_t, TaskResult)> take);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_WORKERS_H
