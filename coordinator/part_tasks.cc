#include "coordinator/part_tasks.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <optional>
#include <set>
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

// Shorter gives a worker that joins a task sooner; longer saves a connection to every worker.
constexpr absl::Duration kLookForWorkersEvery = absl::Seconds(2);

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

// Keeps one runner in the queue for each worker of the job.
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
    ICE_RETURN_IF_ERROR(Hire(context_.first_members));
    while (true) {
      const auto next = queue_.Next(kLookForWorkersEvery);
      if (parts_.decided().stop_requested() || (next.ok() && !*next)) return absl::OkStatus();
      if (next.ok()) continue;
      ICE_RETURN_IF_ERROR(context_.limits.Check());
      const absl::StatusOr<std::vector<Member>> members = context_.team.CallRoll(ending_.token());
      const absl::Status hired = members.ok() ? Hire(*members) : members.status();
      const bool nobody_left = !absl::IsDeadlineExceeded(next.status());
      if (nobody_left) ICE_RETURN_IF_ERROR(hired);
    }
  }

 private:
  std::optional<PartTask> NextTask() {
    if (next_task_ == tasks_.size()) return std::nullopt;
    return std::move(tasks_[next_task_++]);
  }

  // Fails unless one of them is new. The first tasks, and the first copy of each, go where the most
  // memory is.
  absl::Status Hire(std::vector<Member> members) {
    std::ranges::stable_sort(members, std::greater(),
                             [](const Member& member) { return member.info.memory_limit; });
    workers_ = std::ssize(members);
    absl::Status hired = absl::ResourceExhaustedError("the coordinator is out of memory");
    for (const Member& member : members) {
      if (!NoteHired(member, true)) continue;
      const absl::Status added =
          queue_.AddRunner(std::bind_front(&PartDealer::RunOn, this, member));
      if (!added.ok()) NoteHired(member, false);
      if (!hired.ok()) hired = added;
    }
    return hired;
  }

  // Returns whether that is news.
  bool NoteHired(const Member& member, bool hired) {
    const std::scoped_lock lock(mutex_);
    return hired ? hired_.insert(member.info.id).second : hired_.erase(member.info.id) > 0;
  }

  TaskOutcome RunOn(const Member& member, const PartTask& task, const TaskCopy& copy) {
    const std::stop_token closed = parts_.closed(task.part);
    if (closed.stop_requested()) return kDone;
    const ChildStop unwanted(closed, copy.stop);
    const ChildStop stop(unwanted.token(), context_.limits.stop);
    Verdict verdict = Ask(member, task, copy.number, stop.token());
    const auto* gave_up = std::get_if<GaveUp>(&verdict);
    if (gave_up == nullptr) {
      parts_.Settle(task.part, std::move(verdict));
      return kDone;
    }
    if (closed.stop_requested()) return kDone;
    if (stop.token().stop_requested()) return absl::CancelledError("cancelled");
    if (absl::IsResourceExhausted(gave_up->why)) {
      parts_.Settle(task.part,
                    GaveUp(gave_up->reason, ExhaustedOn(member, gave_up->why.message())));
      // The first copy has every engine, so only more memory could do better.
      return copy.number == 0 && gave_up->reason != GaveUp::Reason::kOutOfMemory ? kDone
                                                                                 : kDeclined;
    }
    context_.team.NoteFailure(member, gave_up->why);
    NoteHired(member, false);
    return absl::UnavailableError("the worker failed");
  }

  // Gives up unless the worker's verdict passes its check.
  Verdict Ask(const Member& member, const PartTask& task, int copy, const std::stop_token& stop) {
    const JobRequest request = SolveRequest{
        .puzzle = parts_.part(task.part),
        .engines = NamesOf(task.engines),
        .shortest = request_.shortest,
        .seed =
            Scramble(request_.seed + 1 + copy),  // The client may be trying its own seed itself.
        .share = {copy, copy == 0 ? 1 : std::max(copy + 1, workers_.load())}};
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
  std::atomic<int> workers_ = 0;
  std::atomic<int> calls_ = 0;
  std::mutex mutex_;
  std::set<uint64_t> hired_;  // By their ids.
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
  std::ranges::stable_sort(tasks, std::greater(), &PartTask::differences);
  const int most_copies = seeded ? std::numeric_limits<int>::max() : 1;
  return PartDealer(request, parts, context, std::move(tasks), most_copies).Run();
}

}  // namespace ice
