#include "common/job/request.h"

#include "absl/strings/str_format.h"

namespace ice {
namespace {

std::string DescribeBoard(const Board& board) {
  return absl::StrFormat("%dx%d with %d bits", board.width(), board.height(), board.CountBits());
}

}  // namespace

JobTitle TitleOf(const JobRequest& request) {
  if (const auto* solve = std::get_if<SolveRequest>(&request)) {
    return {"solve", DescribeBoard(solve->puzzle.start)};
  }
  if (const auto* shorten = std::get_if<ShortenRequest>(&request)) {
    return {"shorten", DescribeBoard(shorten->puzzle.start)};
  }
  if (const auto* explore = std::get_if<ExploreRequest>(&request)) {
    return {"explore", DescribeBoard(explore->start)};
  }
  const polyomino::Query& query = std::get<polyomino::PieceRequest>(request).query;
  return {query.goal == polyomino::Goal::kList ? "list" : "count",
          absl::StrFormat("pieces of %d squares", query.size)};
}

}  // namespace ice
