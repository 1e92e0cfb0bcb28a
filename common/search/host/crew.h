#pragma once

#include <condition_variable>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "common/base/threads.h"

namespace ice {

// Threads that are started when first needed, and sleep between calls. One caller at a time.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // Runs `body` on this thread and on up to `threads` - 1 others, and waits for those that began.
  // A thread that wakes late, or that the system refuses to start, is left out, so any one run must
  // be able to do all the work. It must not throw.
  void Run(int threads, absl::FunctionRef<void()> body);

 private:
  void Serve();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const absl::FunctionRef<void()>* body_ = nullptr;
  int vacancies_ = 0;
  int running_ = 0;
  bool dismissed_ = false;
  ThreadGroup threads_;
};

}  // namespace ice
