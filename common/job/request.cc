#include "common/job/request.h"

#include "absl/strings/str_format.h"

namespace ice {
namespace {

std::string DescribeWorkOn(absl::string_view verb, const Board& start) {
  return absl::StrFormat("%s %dx%d with %d bits", verb, start.width(), start.height(),
                         start.CountBits());
}

}  // namespace

std::string Describe(const JobRequest& request) {
  if (const auto* solve = std::get_if<SolveRequest>(&request)) {
    return DescribeWorkOn("solve", solve->puzzle.start);
  }
  if (const auto* explore = std::get_if<ExploreRequest>(&request)) {
    return DescribeWorkOn("explore", explore->start);
  }
  const polyomino::Query& query = std::get<polyomino::PieceRequest>(request).query;
  return absl::StrFormat("%s pieces of %d squares",
                         query.goal == polyomino::Goal::kList ? "list" : "count", query.size);
}

}  // namespace ice
