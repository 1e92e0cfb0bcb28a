#include "common/search/host/crew.h"

namespace ice {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  posted_.notify_all();
  threads_.Join();
}

void Crew::Run(int threads, absl::FunctionRef<void()> body) {
  if (threads <= 1) return body();
  threads_.GrowTo(threads - 1, [this] { Serve(); });
  std::unique_lock lock(mutex_);
  body_ = &body;
  vacancies_ = threads - 1;
  lock.unlock();
  posted_.notify_all();
  body();
  lock.lock();
  vacancies_ = 0;
  finished_.wait(lock, [&] { return running_ == 0; });
  body_ = nullptr;
}

void Crew::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    posted_.wait(lock, [&] { return vacancies_ > 0 || dismissed_; });
    if (dismissed_) return;
    --vacancies_;
    ++running_;
    const absl::FunctionRef<void()> body = *body_;
    lock.unlock();
    body();
    lock.lock();
    if (--running_ == 0) finished_.notify_one();
  }
}

}  // namespace ice
