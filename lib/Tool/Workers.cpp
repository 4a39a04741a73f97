//===- Workers.cpp - Run tasks in processes that may die ------------------===//

#include "Tool/Workers.h"

#include "Tool/Tool.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <chrono>
#include <csignal>
#include <list>
#include <map>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::kerf;
using llvm::sys::RetryAfterSignal;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

namespace {
/// A worker sends this, or the number of strings that its task returned.
constexpr size_t stepMark = SIZE_MAX;

/// One end of a socket. A transfer fails if the other end is gone.
struct Channel {
  bool sendBytes(const void *data, size_t size) const {
    return RetryAfterSignal(-1, ::send, socket, data, size, MSG_NOSIGNAL) ==
           ssize_t(size);
  }
  bool receiveBytes(void *data, size_t size) const {
    return size == 0 || RetryAfterSignal(-1, ::recv, socket, data, size,
                                         MSG_WAITALL) == ssize_t(size);
  }
  bool send(size_t number) const { return sendBytes(&number, sizeof(number)); }
  bool receive(size_t &number) const {
    return receiveBytes(&number, sizeof(number));
  }
  bool send(StringRef text) const {
    return send(text.size()) && sendBytes(text.data(), text.size());
  }
  bool receive(std::string &text) const {
    size_t size = 0;
    if (!receive(size))
      return false;
    text.resize(size);
    return receiveBytes(text.data(), size);
  }

  int socket;
};

/// A child process that does one task after another.
class Worker {
public:
  Worker(pid_t process, Channel channel) : channel(channel), process(process) {}
  Worker(const Worker &) = delete;
  ~Worker() { stop(); }

  void begin(size_t number);
  /// Reads one message. Returns whether the task is over.
  bool receive();
  /// Ends the process, and returns its wait status.
  int stop();

  bool isAlive() const { return process != 0; }
  double getSecondsInStep() const {
    return Seconds(Clock::now() - stepStart).count();
  }

  Channel channel;
  size_t task = 0;
  TaskResult result;
  Clock::time_point start, stepStart;

private:
  pid_t process;
};
} // namespace

void Worker::begin(size_t number) {
  task = number;
  result = {};
  start = stepStart = Clock::now();
  // If the process is gone, the next read shows that.
  channel.send(number);
}

int Worker::stop() {
  int status = 0;
  if (!isAlive())
    return status;
  kill(process, SIGKILL);
  RetryAfterSignal(-1, waitpid, std::exchange(process, 0), &status, 0);
  close(channel.socket);
  return status;
}

bool Worker::receive() {
  size_t count = 0;
  if (channel.receive(count)) {
    if (count == stepMark) {
      ++result.steps;
      stepStart = Clock::now();
      return false;
    }
    result.output.resize(count);
    if (llvm::all_of(result.output,
                     [&](std::string &text) { return channel.receive(text); }))
      return true;
  }
  int status = stop();
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (result.signal == SIGKILL)
    (void)reportToolError("a process was killed, as for a lack of memory");
  result.ending = result.signal == 0 || result.signal == SIGKILL
                      ? TaskResult::Ending::Exhausted
                      : TaskResult::Ending::Crashed;
  return true;
}

[[noreturn]] static void serve(Channel channel, Task task) {
  // LLVM's handlers would remove the output that the parent is writing.
  llvm::sys::unregisterHandlers();
  llvm::sys::Process::PreventCoreFiles();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (size_t number = 0; channel.receive(number);) {
    std::vector<std::string> output =
        task(number, [&] { channel.send(stepMark); });
    channel.send(output.size());
    for (const std::string &text : output)
      channel.send(text);
  }
  std::_Exit(EXIT_SUCCESS);
}

static LogicalResult addWorker(std::list<Worker> &workers, Task task) {
  int ends[2];
  pid_t process = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
  if (process < 0)
    return reportToolError("out of processes, files or memory: " +
                           llvm::sys::StrError());
  close(ends[process == 0 ? 0 : 1]);
  if (process == 0)
    serve({ends[1]}, task);
  workers.emplace_back(process, Channel{ends[0]});
  return success();
}

/// Waits for a message or a deadline. Returns the workers whose tasks are over.
static SmallVector<Worker *> await(std::list<Worker> &workers, double limit) {
  SmallVector<pollfd> sockets;
  // A longer wait might not fit in an `int` of milliseconds.
  double wait = 3600;
  for (const Worker &worker : workers) {
    sockets.push_back({worker.channel.socket, POLLIN, 0});
    wait = std::clamp(limit - worker.getSecondsInStep(), 0.0, wait);
  }
  poll(sockets.data(), sockets.size(), int(wait * 1000) + 1);

  SmallVector<Worker *> over;
  for (auto [worker, socket] : llvm::zip_equal(workers, sockets)) {
    if (socket.revents != 0) {
      if (worker.receive())
        over.push_back(&worker);
    } else if (worker.getSecondsInStep() > limit) {
      worker.stop();
      worker.result.ending = TaskResult::Ending::TimedOut;
      over.push_back(&worker);
    }
  }
  return over;
}

LogicalResult kerf::runTasks(size_t count, const WorkerOptions &options,
                             Task task,
                             function_ref<void(size_t, TaskResult)> take) {
  std::list<Worker> workers;
  std::map<size_t, TaskResult> results;
  for (size_t begun = 0, taken = 0; taken < count;) {
    while (workers.size() < options.processes && begun < count) {
      if (failed(addWorker(workers, task)))
        return failure();
      workers.back().begin(begun++);
    }
    for (Worker *worker : await(workers, options.secondsPerStep)) {
      worker->result.seconds = Seconds(Clock::now() - worker->start).count();
      results[worker->task] = std::move(worker->result);
      if (worker->isAlive() && begun < count)
        worker->begin(begun++);
      else
        worker->stop();
    }
    workers.remove_if([](const Worker &worker) { return !worker.isAlive(); });
    while (auto next = results.extract(taken))
      take(taken++, std::move(next.mapped()));
  }
  return success();
}
