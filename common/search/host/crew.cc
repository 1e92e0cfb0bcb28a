#include "common/search/host/crew.h"

#include <system_error>

namespace ice {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  posted_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::Run(int threads, absl::FunctionRef<void()> task) {
  if (threads <= 1) return task();
  Hire(threads - 1);
  std::unique_lock lock(mutex_);
  task_ = &task;
  vacancies_ = threads - 1;
  lock.unlock();
  posted_.notify_all();
  task();
  lock.lock();
  vacancies_ = 0;
  finished_.wait(lock, [&] { return running_ == 0; });
  task_ = nullptr;
}

void Crew::Hire(int helpers) {
  try {
    while (std::ssize(helpers_) < helpers) helpers_.emplace_back([this] { Serve(); });
  } catch (const std::system_error&) {
    return;  // The threads that exist share the work.
  }
}

void Crew::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    posted_.wait(lock, [&] { return vacancies_ > 0 || dismissed_; });
    if (dismissed_) return;
    --vacancies_;
    ++running_;
    const absl::FunctionRef<void()> task = *task_;
    lock.unlock();
    task();
    lock.lock();
    if (--running_ == 0) finished_.notify_one();
  }
}

}  // namespace ice
