#include "worker/cores.h"

#include "absl/cleanup/cleanup.h"

namespace ice {

bool Cores::RunTurn(int cores, const std::stop_token& stop, absl::FunctionRef<void()> turn) {
  if (stop.stop_requested() || !Take(cores, stop)) return false;
  const absl::Cleanup give_back = [this, cores] { GiveBack(cores); };
  turn();
  return true;
}

bool Cores::Wanted() const {
  const std::scoped_lock lock(mutex_);
  return !queue_.empty();
}

bool Cores::Take(int cores, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!queue_.empty() || free_ < cores) {
    const auto place = queue_.emplace(queue_.end());
    const bool served =
        place->wait(lock, stop, [&] { return place == queue_.begin() && free_ >= cores; });
    queue_.erase(place);
    WakeFirst();
    if (!served) return false;
  }
  free_ -= cores;
  return true;
}

void Cores::GiveBack(int cores) {
  const std::scoped_lock lock(mutex_);
  free_ += cores;
  WakeFirst();
}

void Cores::WakeFirst() {
  if (!queue_.empty()) queue_.front().notify_one();
}

}  // namespace ice
