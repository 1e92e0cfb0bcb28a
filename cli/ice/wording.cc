#include "cli/ice/wording.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/explain/explain.h"
#include "common/base/byte_size.h"
#include "common/program/progress_line.h"

namespace ice {
namespace {

std::string ListCells(const std::vector<Cell>& cells) {
  constexpr size_t kMostCellsListed = 32;
  std::string text;
  for (size_t i = 0; i < std::min(cells.size(), kMostCellsListed); ++i) {
    absl::StrAppendFormat(&text, " (%d, %d)", cells[i].x, cells[i].y);
  }
  if (cells.size() > kMostCellsListed) {
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
    absl::StrAppendFormat(&text, " and %s more, all from (%d, %d) to (%d, %d)",
                          WithCommas(cells.size() - kMostCellsListed), left.x, top.y, right.x,
                          bottom.y);
  }
  return text;
}

}  // namespace

std::string Explain(const Refutation& why) {
  const Statement reason = ReasonFor(why);
  std::string text = reason.text + "\n";
  if (!reason.cells.empty())
    text += "The marked cells, as (x, y):" + ListCells(reason.cells) + "\n";
  const std::vector<Statement> steps = StepsOf(why);
  if (steps.size() > kMostStepsShown) return text + DescribeLongChain(steps.size()) + "\n";
  if (!steps.empty()) text += "The earlier checks, in order, each with its marked cells:\n";
  for (size_t i = 0; i < steps.size(); ++i) {
    absl::StrAppendFormat(&text, "%3d. %s%s\n", i + 1, steps[i].text, ListCells(steps[i].cells));
  }
  return text;
}

std::string DescribeProgress(const SearchStats& stats) {
  return absl::StrCat(CountOf(stats.positions(), "position"), ", ",
                      WithCommas(stats.frontier.forward), " still to expand");
}

std::string TabulateStats(const std::vector<EngineStats>& stats) {
  std::string table;
  for (const EngineStats& engine : stats) {
    absl::StrAppendFormat(&table, "%-8s %19s of work%s%s%s\n", engine.engine,
                          CountOf(engine.effort, "unit"), engine.detail.empty() ? "" : ", ",
                          engine.detail, engine.answered ? " (answered)" : "");
  }
  return table;
}

std::string TabulateStats(const SearchStats& stats) {
  return absl::StrCat(CountOf(stats.positions(), "position"), ", ",
                      CountOf(stats.generated, "move"), " tried, ", CountOf(stats.rounds, "round"),
                      "\n");
}

std::string TabulateWorkers(const JobStats& stats) {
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

std::string CountOf(int64_t count, absl::string_view noun) {
  return absl::StrCat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

}  // namespace ice
