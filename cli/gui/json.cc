#include "cli/gui/json.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/explain/explain.h"
#include "cli/picture/picture.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"

namespace ice {
namespace {

Json SlideToJson(Slide slide) {
  return {slide.from.x, slide.from.y, std::string(1, LetterOf(slide.direction())), slide.to.x,
          slide.to.y};
}

Json CellsToJson(std::span<const Cell> cells) {
  Json list = Json::array();
  for (const Cell cell : cells) list.push_back({cell.x, cell.y});
  return list;
}

Json LostToJson(const Lost& lost) {
  Statement reason = ReasonFor(lost.why);
  const std::vector<Statement> steps = StepsOf(lost.why);
  Json checks = Json::array();
  if (steps.size() > kMostStepsShown) {
    reason.text += " " + DescribeLongChain(steps.size());
  } else {
    for (const Statement& step : steps) {
      checks.push_back({{"text", step.text}, {"cells", CellsToJson(step.cells)}});
    }
  }
  return {{"kind", "lost"},
          {"since", lost.since},
          {"reason", reason.text},
          {"cells", CellsToJson(reason.cells)},
          {"checks", checks}};
}

}  // namespace

Json BoardToJson(const Board& board) {
  std::vector<std::string> rows(board.height(), std::string(board.width(), '.'));
  board.ForEachBit([&](Cell cell) { rows[cell.y][cell.x] = '#'; });
  return rows;
}

Json SlidesToJson(std::span<const Slide> slides) {
  Json list = Json::array();
  for (const Slide slide : slides) list.push_back(SlideToJson(slide));
  return list;
}

std::string PackSlides(std::span<const Slide> slides, int width) {
  static_assert(kMaxDrawnCells <= 1 << 16);
  std::string bytes;
  bytes.reserve(4 * slides.size());
  for (const Slide slide : slides) {
    for (const Cell cell : {slide.from, slide.to}) {
      const int number = cell.y * width + cell.x;
      bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
    }
  }
  return absl::Base64Escape(bytes);
}

Json OutlookToJson(const Outlook& outlook, const Board& position) {
  if (const auto* winnable = std::get_if<Winnable>(&outlook)) {
    const std::optional<Move>& next = winnable->next;
    return {{"kind", "winnable"},
            {"movesLeft", winnable->moves_left},
            {"next", next ? SlideToJson({next->from, *Destination(position, *next)}) : Json()}};
  }
  if (const auto* lost = std::get_if<Lost>(&outlook)) return LostToJson(*lost);
  if (const auto* gave_up = std::get_if<GaveUp>(&outlook)) {
    return {{"kind", "unknown"}, {"reason", std::string(gave_up->why.message())}};
  }
  return {{"kind", "thinking"}};
}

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

absl::StatusOr<int> SideFromJson(const Json& side) {
  if (side.is_number_unsigned() && side >= 1 && side <= kMaxDrawnSide) return side.get<int>();
  return absl::InvalidArgumentError(absl::StrCat("a side is from 1 to ", kMaxDrawnSide, " cells"));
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

absl::StatusOr<Upload> UploadFromJson(const Json& file) {
  const Json& name = Member(file, "name");
  const Json& base64 = Member(file, "base64");
  std::string bytes;
  if (!name.is_string() || !base64.is_string() ||
      !absl::Base64Unescape(base64.get_ref<const std::string&>(), &bytes)) {
    return absl::InvalidArgumentError("a file needs a name, and its bytes in base64");
  }
  return Upload{name.get<std::string>(), std::move(bytes)};
}

}  // namespace ice
