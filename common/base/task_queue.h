// One queue for all work that is dealt out in tasks: batches of pieces, and the parts of a puzzle.
//
// A runner is a function with a thread of its own. It may work on that thread, or stand for a
// worker on another machine. Runners take tasks as they become free, and the results come out in
// the order of the tasks, each exactly once. A runner that fails leaves, and its task goes to
// another; one that is added later just takes the next task.

#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <set>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/threads.h"

namespace ice {

struct TaskRules {
  // The tasks that may be handed out and not yet collected. A higher number keeps the other runners
  // busy during a slow task, but more results then wait in memory.
  size_t lead = std::numeric_limits<size_t>::max();

  // When no task is waiting, idle runners race on those that are running, with up to this many
  // copies of each. The first result counts.
  int most_copies = 1;
};

// What a runner does when no task is waiting, if the rules allow copies.
enum class WhenIdle : uint8_t { kRace, kWait };

// One runner's try at a task.
struct TaskCopy {
  int number = 0;  // 0 unless it is a racer. No two copies of a task that run at once share one.

  // Requested when another copy has won, when the queue ends, and when a racer is needed for a task
  // that has lost its runner.
  std::stop_token stop = {};
};

// Call the methods from one thread.
template <typename Task, typename Result>
class TaskQueue {
 public:
  // Gives the tasks one by one, and then nothing. Called from one thread at a time.
  using Source = std::function<std::optional<Task>()>;

  // Returns nothing to decline a task, which then goes only to other runners. After an error it is
  // not called again.
  using Runner = std::function<absl::StatusOr<std::optional<Result>>(const Task&, const TaskCopy&)>;

  struct Finished {
    Task task;
    std::optional<Result> result;  // Nothing if every runner has declined the task.
  };

  TaskQueue(Source source, TaskRules rules) : source_(std::move(source)), rules_(rules) {}
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;

  // Stops the runners, and waits for them.
  ~TaskQueue() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    for (auto& [runner, claim] : claims_) claim.stop.request_stop();
    work_appeared_.notify_all();
  }

  // The runner has taken its first task when this returns, so those added first get the first
  // tasks. Fails when the system has no thread to spare for it.
  absl::Status AddRunner(Runner run, WhenIdle when_idle = WhenIdle::kRace) {
    const std::scoped_lock lock(mutex_);
    const int runner = threads_.size();
    const auto serve = [this, runner, run = std::move(run)] { Serve(runner, run); };
    if (runners_.empty()) {
      if (absl::Status started = threads_.Start(serve); !started.ok()) return started;
    } else if (!threads_.StartHelper(serve)) {
      return absl::ResourceExhaustedError("no thread is left for another runner");
    }
    runners_.insert(runner);
    if (when_idle == WhenIdle::kRace && rules_.most_copies > 1) racers_.insert(runner);
    TryToClaim(runner);
    return absl::OkStatus();
  }

  // For when runners have been added.
  void SetLead(size_t lead) {
    const std::scoped_lock lock(mutex_);
    rules_.lead = lead;
  }

  // Waits for the next task to finish; nothing when all have. The error is the last runner's when
  // none is left, or DeadlineExceeded after `patience`. The queue can go on after either.
  absl::StatusOr<std::optional<Finished>> Next(absl::Duration patience = absl::InfiniteDuration()) {
    std::unique_lock lock(mutex_);
    if (slots_.empty() && !AddSlot()) return std::nullopt;
    work_appeared_.notify_one();
    const std::shared_ptr<Slot> slot = slots_.front();
    const auto ready = [&] { return slot->result || !AnyoneAccepts(*slot); };
    if (patience == absl::InfiniteDuration()) {
      front_changed_.wait(lock, ready);
    } else if (!front_changed_.wait_for(lock, absl::ToChronoNanoseconds(patience), ready)) {
      return absl::DeadlineExceededError("the task is still running");
    }
    if (!slot->result && runners_.empty()) return last_failure_;
    slots_.pop_front();
    std::erase(waiting_, slot);
    work_appeared_.notify_one();
    return Finished{slot->task, std::move(slot->result)};
  }

 private:
  struct Slot {
    Task task;
    std::optional<Result> result = {};
    std::set<int> copies = {};  // The numbers of those that are running.
    std::set<int> declined_by = {};
  };

  struct Claim {
    std::shared_ptr<Slot> slot;
    int copy = 0;
    std::stop_source stop = {};
  };

  // The life of one runner's thread. It stays while any task may yet need another runner.
  void Serve(int runner, const Runner& run) {
    std::unique_lock lock(mutex_);
    while (runners_.contains(runner)) {
      work_appeared_.wait(lock, [&] { return closed_ || TryToClaim(runner); });
      if (closed_) return;
      const Claim claim = claims_.at(runner);
      lock.unlock();
      absl::StatusOr<std::optional<Result>> outcome = TryToRun(run, claim);
      lock.lock();
      claims_.erase(runner);
      if (!closed_) Release(runner, claim, std::move(outcome));
    }
  }

  // An exception that left a runner's thread would end a daemon, and everybody's jobs with it.
  static absl::StatusOr<std::optional<Result>> TryToRun(const Runner& run, const Claim& claim) {
    try {
      return run(claim.slot->task, {claim.copy, claim.stop.get_token()});
    } catch (const std::bad_alloc&) {
      return absl::ResourceExhaustedError("out of memory");
    }
  }

  // The rest need the mutex.

  bool AddSlot() {
    std::optional<Task> task = slots_.size() < rules_.lead ? source_() : std::nullopt;
    if (!task) return false;
    waiting_.push_back(slots_.emplace_back(std::make_shared<Slot>(Slot{*std::move(task)})));
    return true;
  }

  bool AnyoneAccepts(const Slot& slot) const {
    return !std::ranges::includes(slot.declined_by, runners_);
  }

  bool TryToClaim(int runner) {
    if (claims_.contains(runner)) return true;
    std::shared_ptr<Slot> slot = TakeWaiting(runner);
    if (slot == nullptr && racers_.contains(runner)) slot = LeastRaced(runner);
    if (slot == nullptr) return false;
    int copy = 0;
    while (!slot->copies.insert(copy).second) ++copy;
    claims_[runner] = {std::move(slot), copy};
    return true;
  }

  std::shared_ptr<Slot> TakeWaiting(int runner) {
    const auto suits = [runner](const auto& slot) { return !slot->declined_by.contains(runner); };
    if (std::ranges::none_of(waiting_, suits) && !AddSlot()) return nullptr;
    const auto found = std::ranges::find_if(waiting_, suits);
    std::shared_ptr<Slot> slot = *found;
    waiting_.erase(found);
    return slot;
  }

  std::shared_ptr<Slot> LeastRaced(int runner) const {
    std::shared_ptr<Slot> best;
    auto fewest = static_cast<size_t>(rules_.most_copies);
    for (const auto& [other, claim] : claims_) {
      const Slot& slot = *claim.slot;
      if (slot.result || slot.declined_by.contains(runner) || slot.copies.size() >= fewest)
        continue;
      best = claim.slot;
      fewest = slot.copies.size();
    }
    return best;
  }

  void Release(int runner, const Claim& claim, absl::StatusOr<std::optional<Result>> outcome) {
    Slot& slot = *claim.slot;
    slot.copies.erase(claim.copy);
    if (slot.result) return;
    if (outcome.ok() && outcome->has_value()) {
      slot.result = *std::move(outcome);
      std::erase(waiting_, claim.slot);
      for (auto& [other, rival] : claims_) {
        if (rival.slot == claim.slot) rival.stop.request_stop();
      }
      if (claim.slot == slots_.front()) front_changed_.notify_one();
      return;
    }
    if (claim.stop.stop_requested()) return;
    if (outcome.ok()) {
      slot.declined_by.insert(runner);
    } else {
      runners_.erase(runner);
      last_failure_ = outcome.status();
    }
    if (claim.copy == 0) Requeue(claim.slot);
    work_appeared_.notify_all();
    front_changed_.notify_one();
  }

  // Racers may never finish, so one of them makes way for the task.
  void Requeue(const std::shared_ptr<Slot>& slot) {
    waiting_.push_front(slot);
    for (auto& [runner, claim] : claims_) {
      if (claim.copy > 0 && !slot->declined_by.contains(runner) && claim.stop.request_stop()) break;
    }
  }

  const Source source_;
  TaskRules rules_;
  std::mutex mutex_;
  std::condition_variable work_appeared_;
  std::condition_variable front_changed_;
  std::deque<std::shared_ptr<Slot>> slots_;    // Not yet collected, in order.
  std::deque<std::shared_ptr<Slot>> waiting_;  // Those of them whose copy 0 is not running.
  std::set<int> runners_;                      // That have not failed.
  std::set<int> racers_;                       // That may race.
  std::map<int, Claim> claims_;                // By runner.
  absl::Status last_failure_ = absl::FailedPreconditionError("there is no runner");
  bool closed_ = false;
  ThreadGroup threads_;  // Last, so that they are joined first.
};

}  // namespace ice
