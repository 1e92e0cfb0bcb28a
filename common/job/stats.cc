#include "common/job/stats.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace ice {
namespace {

// The entry that has the same `name`. It is added, with no figures, if there is none.
template <typename Entry>
Entry& EntryLike(const Entry& other, std::string Entry::* name, std::vector<Entry>& entries) {
  const auto found = std::ranges::find(entries, other.*name, name);
  if (found != entries.end()) return *found;
  entries.emplace_back().*name = other.*name;
  return entries.back();
}

}  // namespace

JobStats& JobStats::operator+=(const JobStats& more) {
  for (const EngineStats& engine : more.engines) {
    EngineStats& sum = EntryLike(engine, &EngineStats::engine, engines);
    sum.effort += engine.effort;
    if (!sum.answered) sum.detail = engine.detail;
    sum.answered |= engine.answered;
    sum.least_moves = std::max(sum.least_moves, engine.least_moves);
  }
  for (const WorkerStats& worker : more.workers) {
    WorkerStats& sum = EntryLike(worker, &WorkerStats::address, workers);
    sum.positions += worker.positions;
    sum.bytes_sent += worker.bytes_sent;
    sum.effort += worker.effort;
  }
  std::ranges::sort(workers, {}, &WorkerStats::address);
  restarts += more.restarts;
  return *this;
}

int64_t LeastMovesOf(const std::vector<EngineStats>& stats) {
  return stats.empty() ? 0 : std::ranges::max(stats, {}, &EngineStats::least_moves).least_moves;
}

std::string DescribeProgress(const std::vector<EngineStats>& stats) {
  std::vector<std::string> parts;
  for (const EngineStats& engine : stats) {
    if (!engine.detail.empty()) parts.push_back(absl::StrCat(engine.engine, " ", engine.detail));
  }
  return parts.empty() ? "working" : absl::StrJoin(parts, "; ");
}

}  // namespace ice
