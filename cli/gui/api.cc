#include "cli/gui/api.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/picture/picture.h"
#include "common/base/status_macros.h"
#include "common/board/pbm.h"
#include "common/board/rules.h"
#include "common/explain/explain.h"

namespace ice {
namespace {

using Json = nlohmann::json;

// Trades the length of the page's list of moves against the size of every reply.
constexpr size_t kRecentSlides = 100;

Json BoardToJson(const Board& board) {
  std::vector<std::string> rows(board.height(), std::string(board.width(), '.'));
  board.ForEachBit([&](Cell cell) { rows[cell.y][cell.x] = '#'; });
  return rows;
}

Json SlideToJson(Slide slide) {
  return {slide.from.x, slide.from.y, std::string(1, LetterOf(slide.direction())), slide.to.x,
          slide.to.y};
}

Json SlidesToJson(std::span<const Slide> slides) {
  Json list = Json::array();
  for (const Slide slide : slides) list.push_back(SlideToJson(slide));
  return list;
}

Json OutlookToJson(const Outlook& outlook, const Board& position) {
  if (const auto* winnable = std::get_if<Winnable>(&outlook)) {
    const std::optional<Move>& next = winnable->next;
    return {{"kind", "winnable"},
            {"movesLeft", winnable->moves_left},
            {"next", next ? SlideToJson({next->from, *Destination(position, *next)}) : Json()}};
  }
  if (const auto* lost = std::get_if<Lost>(&outlook)) {
    Json cells = Json::array();
    const Statement reason = ReasonFor(lost->why);
    for (const Cell cell : reason.cells) cells.push_back({cell.x, cell.y});
    return {{"kind", "lost"}, {"since", lost->since}, {"reason", reason.text}, {"cells", cells}};
  }
  if (const auto* gave_up = std::get_if<GaveUp>(&outlook)) {
    return {{"kind", "unknown"}, {"reason", std::string(gave_up->why.message())}};
  }
  return {{"kind", "thinking"}};
}

const char* NameOf(GameStatus status) {
  if (status == GameStatus::kPlaying) return "playing";
  return status == GameStatus::kSolved ? "solved" : "stuck";
}

Json StateToJson(const Game& game, const Outlook& outlook, const Presentation& presentation) {
  const std::span history(game.history());
  return {
      {"name", presentation.name},
      {"start", BoardToJson(game.puzzle().start)},
      {"end", BoardToJson(game.puzzle().end)},
      {"position", BoardToJson(game.position())},
      {"status", NameOf(game.Status())},
      {"legal", SlidesToJson(game.LegalSlides())},
      {"steps", history.size()},
      {"recent", SlidesToJson(history.last(std::min(history.size(), kRecentSlides)))},
      {"outlook", OutlookToJson(outlook, game.position())},
      {"pixels", presentation.pixels},
      {"largest", {{"side", kMaxDrawnSide}, {"cells", kMaxDrawnCells}}},
  };
}

// A file's name need not be UTF-8.
std::string Serialize(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Null when `object` is no object, or has no such member.
const Json& Member(const Json& object, const char* name) {
  static const Json absent;
  const auto member = object.find(name);
  return member == object.end() ? absent : *member;
}

absl::StatusOr<Move> MoveFromJson(const Json& move) {
  const auto is_coordinate = [](const Json& n) {
    return n.is_number_unsigned() && n.get<uint64_t>() < kMaxDrawnSide;
  };
  const Json& x = Member(move, "x");
  const Json& y = Member(move, "y");
  for (const Direction direction : kDirections) {
    if (is_coordinate(x) && is_coordinate(y) &&
        Member(move, "direction") == std::string(1, LetterOf(direction))) {
      return Move{{x.get<int>(), y.get<int>()}, direction};
    }
  }
  return absl::InvalidArgumentError("a move needs an x, a y and a direction");
}

absl::StatusOr<Board> BoardFromJson(const Json& rows) {
  const auto text_of = [](const Json& row) {
    return row.is_string() ? absl::string_view(row.get_ref<const std::string&>()) : "";
  };
  const size_t width = rows.is_array() && !rows.empty() ? text_of(rows[0]).size() : 0;
  const auto is_row = [&](const Json& row) {
    return text_of(row).size() == width &&
           text_of(row).find_first_not_of("#.") == std::string::npos;
  };
  if (width == 0 || !std::ranges::all_of(rows, is_row)) {
    return absl::InvalidArgumentError("a board is a list of equally long rows of '#' and '.'");
  }
  ICE_RETURN_IF_ERROR(CheckDrawable(width, rows.size()));
  Board board(static_cast<int>(width), static_cast<int>(rows.size()));
  for (int y = 0; y < board.height(); ++y) {
    const absl::string_view row = text_of(rows[y]);
    for (int x = 0; x < board.width(); ++x) {
      if (row[x] == '#') board.Set({x, y});
    }
  }
  return board;
}

absl::StatusOr<Puzzle> PuzzleFromJson(const Json& boards) {
  ICE_ASSIGN_OR_RETURN(Board start, BoardFromJson(Member(boards, "start")));
  ICE_ASSIGN_OR_RETURN(Board end, BoardFromJson(Member(boards, "end")));
  if (start.width() != end.width() || start.height() != end.height()) {
    return absl::InvalidArgumentError("the start and the end differ in size");
  }
  return Puzzle{std::move(start), std::move(end)};
}

}  // namespace

Api::Api(Game game, Advisor::Solver solver, Presentation presentation)
    : game_(std::move(game)), advisor_(std::move(solver)), presentation_(std::move(presentation)) {}

absl::StatusOr<std::string> Api::Call(absl::string_view action, absl::string_view body) {
  const Json request = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (action == "pbm") {
    ICE_ASSIGN_OR_RETURN(const Board board, BoardFromJson(Member(request, "board")));
    return Serialize({{"pbm", FormatPbm(board)}});
  }
  const std::scoped_lock lock(mutex_);
  if (action == "move") {
    ICE_ASSIGN_OR_RETURN(const Move move, MoveFromJson(request));
    ICE_RETURN_IF_ERROR(game_.Play(move));
  } else if (action == "step") {
    ICE_RETURN_IF_ERROR(MakeAdvisedMove());
  } else if (action == "undo") {
    ICE_RETURN_IF_ERROR(game_.Undo());
  } else if (action == "reset") {
    ICE_RETURN_IF_ERROR(game_.Reset());
  } else if (action == "load") {
    ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromJson(request));
    ICE_RETURN_IF_ERROR(Load(std::move(puzzle)));
  } else if (action != "state") {
    return absl::NotFoundError(absl::StrCat("there is no action '", action, "'"));
  }
  return Serialize(StateToJson(game_, advisor_.Consult(game_), presentation_));
}

absl::Status Api::MakeAdvisedMove() {
  const Outlook outlook = advisor_.Consult(game_);
  const auto* winnable = std::get_if<Winnable>(&outlook);
  return winnable != nullptr && winnable->next ? game_.Play(*winnable->next) : absl::OkStatus();
}

absl::Status Api::Load(Puzzle puzzle) {
  ICE_RETURN_IF_ERROR(game_.Load(std::move(puzzle)));
  advisor_.Forget();
  presentation_.name = "Your puzzle";
  return absl::OkStatus();
}

}  // namespace ice
