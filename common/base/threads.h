#pragma once

#include <functional>
#include <stop_token>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Starting threads where the system may refuse, as under `ulimit -u` and `ulimit -v`. The
// constructors of std::thread and std::jthread throw then, so the project starts threads only here.

namespace ice {

// Starts one thread, or fails with ResourceExhausted and a message that names the limit.
absl::StatusOr<std::jthread> StartThread(std::function<void(std::stop_token)> body);

// Threads that are joined together, at the latest on destruction. Not thread-safe.
class ThreadGroup {
 public:
  // Starts a thread that the work cannot do without. Fails as StartThread() does.
  absl::Status Start(std::function<void()> body);

  // Starts a thread that only makes the work faster. False if the system refuses, or if its stack
  // would take address space that the work needs.
  bool StartHelper(std::function<void()> body);

  // Starts helpers that each run `body`, until the group has `total` threads or one is refused.
  void GrowTo(int total, const std::function<void()>& body);

  // Runs `body` on a new thread, or else on this one before returning.
  void StartOrRun(const std::function<void()>& body);

  int size() const { return static_cast<int>(threads_.size()); }

  void Join() { threads_.clear(); }

 private:
  std::vector<std::jthread> threads_;
};

// Where address space is limited, gives later threads small stacks and one shared heap. By default
// each reserves 72 MiB. StartThread() sees to this; call it before a library starts threads.
void FitThreadsToAddressSpace();

}  // namespace ice
