#include "coordinator/part_tasks.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <utility>
#include <variant>
#include <vector>

#include "common/base/random.h"
#include "common/base/status_macros.h"
#include "common/base/task_queue.h"
#include "common/job/check_verdict.h"
#include "coordinator/finished_stages.h"

namespace ice {
namespace {

// How soon a newcomer to the team gets a task, at the latest.
constexpr absl::Duration kHireEvery = absl::Milliseconds(200);

// A small part keeps only a thread or two busy, so a worker with many takes several parts at once.
// Each is a call, which costs it one of its places for jobs.
constexpr int kMostTasksAtOnce = 16;

struct PartTask {
  size_t part = 0;
  EngineSet engines;
  int64_t differences = 0;  // Between its start and its end, which is the best guess at its length.
};

// A task's verdict goes straight to the SplitPuzzle, so the queue need only know that it is done.
using PartQueue = TaskQueue<PartTask, std::monostate>;
using TaskOutcome = absl::StatusOr<std::optional<std::monostate>>;
constexpr std::optional<std::monostate> kDone = std::monostate();
constexpr std::optional<std::monostate> kDeclined = std::nullopt;

// What the runners of one worker share.
struct HiredWorker {
  HiredWorker(std::shared_ptr<Hire> who, int how_many) : hire(std::move(who)), runners(how_many) {}

  const std::shared_ptr<Hire> hire;
  const int runners;
  std::shared_mutex memory;  // A task that did not fit beside the others holds it alone.
};

// Keeps runners in the queue for each worker of the job.
class PartDealer {
 public:
  PartDealer(const SolveRequest& request, SplitPuzzle& parts, const JobContext& context,
             std::vector<PartTask> tasks, int most_copies)
      : request_(request),
        parts_(parts),
        context_(context),
        tasks_(std::move(tasks)),
        queue_([this] { return NextTask(); }, {.most_copies = most_copies}) {}

  absl::Status Run() {
    for (bool nobody_left = true;;) {
      if (nobody_left) ICE_RETURN_IF_ERROR(context_.team.Assemble(ending_.token()).status());
      const absl::Status hired = HireNewcomers();
      if (nobody_left) ICE_RETURN_IF_ERROR(hired);
      const auto next = queue_.Next(kHireEvery);
      if (parts_.decided().stop_requested() || (next.ok() && !*next)) return absl::OkStatus();
      ICE_RETURN_IF_ERROR(context_.limits.Check());
      if (absl::IsResourceExhausted(next.status())) return next.status();  // In this process.
      nobody_left = !next.ok() && !absl::IsDeadlineExceeded(next.status());
    }
  }

 private:
  std::optional<PartTask> NextTask() {
    if (next_task_ == tasks_.size()) return std::nullopt;
    return std::move(tasks_[next_task_++]);
  }

  // The first tasks, and the first copy of each, go where the most memory is. Fails if there is no
  // thread for any newcomer.
  absl::Status HireNewcomers() {
    std::vector<std::shared_ptr<HiredWorker>> hired;
    for (const std::shared_ptr<Hire>& hire : context_.team.HireNewcomers()) {
      auto worker = std::make_shared<HiredWorker>(hire, RunnersFor(hire->member));
      if (absl::Status added = AddRunner(worker, WhenIdle::kRace); !added.ok()) {
        return hired.empty() ? added : absl::OkStatus();
      }
      hired.push_back(std::move(worker));
    }
    for (int round = 1; round < kMostTasksAtOnce; ++round) {
      for (const auto& worker : hired) {
        if (round < worker->runners) AddRunner(worker, WhenIdle::kWait).IgnoreError();
      }
    }
    return absl::OkStatus();
  }

  // Enough for its share of the tasks, by its threads.
  int RunnersFor(const Member& member) const {
    const int threads = member.info.threads;
    const int all_threads = std::max(CountThreads(context_.team.Present()), threads);
    const int64_t share = (std::ssize(tasks_) * threads + all_threads - 1) / all_threads;
    return static_cast<int>(std::min<int64_t>(share, std::min(threads, kMostTasksAtOnce)));
  }

  absl::Status AddRunner(const std::shared_ptr<HiredWorker>& worker, WhenIdle when_idle) {
    const auto run = [this, worker](const PartTask& task, const TaskCopy& copy) {
      return RunOn(*worker, task, copy);
    };
    return queue_.AddRunner(run, when_idle);
  }

  TaskOutcome RunOn(HiredWorker& worker, const PartTask& task, const TaskCopy& copy) {
    const std::stop_token closed = parts_.closed(task.part);
    if (closed.stop_requested()) return kDone;
    if (worker.hire->failed) return absl::UnavailableError("the worker failed");
    const Member& member = worker.hire->member;
    const ChildStop unwanted(closed, copy.stop);
    const ChildStop stop(unwanted.token(), context_.limits.stop);
    Verdict verdict = AskWithRoom(worker, task, copy.number, stop.token());
    const auto* gave_up = std::get_if<GaveUp>(&verdict);
    if (gave_up == nullptr) {
      parts_.Settle(task.part, std::move(verdict));
      return kDone;
    }
    if (closed.stop_requested()) return kDone;
    if (stop.token().stop_requested()) return absl::CancelledError("cancelled");
    if (absl::IsResourceExhausted(gave_up->why)) {
      parts_.Settle(task.part, GaveUp(gave_up->reason, NoRoomOn(member, gave_up->why)));
      // The first copy has every engine, so only more memory could do better.
      return copy.number == 0 && gave_up->reason != GaveUp::Reason::kOutOfMemory ? kDone
                                                                                 : kDeclined;
    }
    context_.team.NoteFailure(*worker.hire, gave_up->why);
    return absl::UnavailableError("the worker failed");
  }

  // A part that does not fit beside the worker's others gets a second try, once they have ended.
  // Nobody waits for a racer, which may never end.
  Verdict AskWithRoom(HiredWorker& worker, const PartTask& task, int copy,
                      const std::stop_token& stop) {
    if (copy > 0 || worker.runners == 1) return Ask(worker.hire->member, task, copy, stop);
    std::shared_lock beside_others(worker.memory);
    Verdict verdict = Ask(worker.hire->member, task, copy, stop);
    if (!GaveUpFor(GaveUp::Reason::kOutOfMemory, verdict)) return verdict;
    beside_others.unlock();
    const std::scoped_lock alone(worker.memory);
    return Ask(worker.hire->member, task, copy, stop);
  }

  // Gives up unless the worker's verdict passes its check.
  Verdict Ask(const Member& member, const PartTask& task, int copy, const std::stop_token& stop) {
    const auto workers = static_cast<int>(context_.team.Present().size());
    const JobRequest request = SolveRequest{
        .puzzle = parts_.part(task.part),
        .engines = NamesOf(task.engines),
        .shortest = request_.shortest,
        .seed = Scramble(request_.seed + 1 + copy),  // The client may be trying the seed itself.
        .share = {copy, copy == 0 ? 1 : std::max(copy + 1, workers)}};
    const JobReporter::Source source = {JobReporter::Source::kTask, calls_++};
    const EventSink record = [&](const JobEvent& event) {
      const auto* stats = std::get_if<JobStats>(&event);
      if (stats == nullptr) return absl::OkStatus();
      JobStats own = {.engines = stats->engines};
      for (const EngineStats& engine : own.engines) {
        own.workers.push_back({.address = member.endpoint.ToString(), .effort = engine.effort});
      }
      context_.reporter.Record(source, std::move(own));
      return absl::OkStatus();
    };
    Verdict verdict = context_.calls.RunEngines(member, request, record, &stages_, stop);
    ICE_RETURN_IF_ERROR(
        CheckVerdict(std::get<SolveRequest>(request), verdict, *context_.limits.memory));
    return verdict;
  }

  const SolveRequest& request_;
  SplitPuzzle& parts_;
  const JobContext& context_;
  const ChildStop ending_{context_.limits.stop, parts_.decided()};
  FinishedStages stages_{context_.snapshots};
  std::vector<PartTask> tasks_;
  size_t next_task_ = 0;
  std::atomic<int> calls_ = 0;
  PartQueue queue_;
};

}  // namespace

absl::Status RunPartTasks(const SolveRequest& request, SplitPuzzle& parts,
                          const std::function<EngineSet(const Puzzle&)>& engines_for,
                          const JobContext& context) {
  std::vector<PartTask> tasks;
  bool seeded = false;
  for (const size_t index : parts.OpenParts()) {
    const Puzzle& part = parts.part(index);
    EngineSet engines = engines_for(part);
    if (engines.empty()) continue;
    seeded |= std::ranges::count(engines, Copies::kOne, &EngineSpec::copies) < std::ssize(engines);
    tasks.push_back({index, std::move(engines), (part.start ^ part.end).CountBits()});
  }
  if (tasks.empty()) return absl::OkStatus();
  std::ranges::sort(tasks, std::greater(), &PartTask::differences);
  const int most_copies = seeded ? std::numeric_limits<int>::max() : 1;
  return PartDealer(request, parts, context, std::move(tasks), most_copies).Run();
}

}  // namespace ice
