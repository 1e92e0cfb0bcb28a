#include "common/job/stats.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/byte_size.h"

namespace ice {

void AddEngineStats(const std::vector<EngineStats>& more, std::vector<EngineStats>& total) {
  for (const EngineStats& engine : more) {
    const auto sum = std::ranges::find(total, engine.engine, &EngineStats::engine);
    if (sum == total.end()) {
      total.push_back(engine);
      continue;
    }
    sum->effort += engine.effort;
    if (!sum->answered) sum->detail = engine.detail;
    sum->answered |= engine.answered;
  }
}

std::string DescribeProgress(const std::vector<EngineStats>& stats) {
  std::vector<std::string> parts;
  for (const EngineStats& engine : stats) {
    if (!engine.detail.empty()) parts.push_back(absl::StrCat(engine.engine, " ", engine.detail));
  }
  return parts.empty() ? "working" : absl::StrJoin(parts, "; ");
}

std::string FormatWorkerStats(const JobStats& stats) {
  int64_t positions = 0;
  int64_t bytes = 0;
  for (const WorkerStats& worker : stats.workers) {
    positions += worker.positions;
    bytes += worker.bytes_sent;
  }
  const auto per_position = [positions](int64_t amount) {
    return static_cast<double>(amount) / static_cast<double>(std::max<int64_t>(positions, 1));
  };
  std::string text;
  for (const WorkerStats& worker : stats.workers) {
    absl::StrAppendFormat(&text,
                          "worker %s: %d positions (%.1f%%), %s sent, %d effort in engines\n",
                          worker.address, worker.positions, 100 * per_position(worker.positions),
                          FormatByteSize(worker.bytes_sent), worker.effort);
  }
  if (positions > 0) {
    absl::StrAppendFormat(&text, "cluster: %.2f bytes on the wire per position, %d restarts\n",
                          per_position(bytes), stats.restarts);
  }
  return text;
}

}  // namespace ice
