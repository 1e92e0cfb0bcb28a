#include "cli/gui/api.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "cli/gui/json.h"
#include "cli/picture/picture.h"
#include "common/base/input.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/move_list.h"
#include "common/board/pbm.h"

namespace ice {
namespace {

// Trades the length of the page's list of moves against the size of every reply.
constexpr size_t kRecentSlides = 100;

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
      {"canUndo", game.CanUndo()},
      {"ahead", game.StepsToRedo()},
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

// Boards and move lists may both begin with comments, so the first word after those tells.
bool LooksLikeMoves(const Upload& file) {
  Input input(file.bytes, file.name);
  for (int byte = input.Peek(); byte != Input::kEnd; byte = input.Peek()) {
    if (byte == '#') {
      input.SkipToLineEnd();
    } else if (absl::ascii_isspace(byte)) {
      input.Skip();
    } else {
      const absl::string_view word = input.Ahead(2);
      return absl::ascii_isdigit(byte) || absl::StartsWithIgnoreCase(word, "IM");
    }
  }
  return false;
}

absl::StatusOr<std::string> ReadUpload(const Json& request) {
  ICE_ASSIGN_OR_RETURN(const Upload file, UploadFromJson(request));
  if (LooksLikeMoves(file)) return Serialize({{"board", nullptr}});
  ICE_ASSIGN_OR_RETURN(const Board board, ParseBoard(file.bytes, file.name));
  ICE_RETURN_IF_ERROR(CheckDrawable(board, file.name));
  return Serialize({{"board", BoardToJson(board)}});
}

// Returns a notice for the user, if the list stops at an illegal move.
absl::StatusOr<std::string> CueUpload(const Json& request, Game& game) {
  ICE_ASSIGN_OR_RETURN(const Upload file, UploadFromJson(request));
  Input input(file.bytes, file.name);
  ICE_ASSIGN_OR_RETURN(const PlayedList list, PlayMoveList(game.puzzle().start, input));
  if (list.claims_impossible) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.name, " says IMPOSSIBLE, so it has no moves to watch"));
  }
  ICE_RETURN_IF_ERROR(game.Cue({list.slides.begin(), list.slides.end()}));
  return std::string(input.Explain(list.legality).message());
}

absl::Status Untranscribed(absl::string_view /*line*/) { return absl::OkStatus(); }

}  // namespace

Api::Api(Game game, const Advisor::Solver& solver, Presentation presentation)
    : game_(std::move(game)),
      advisor_(solver),
      presentation_(std::move(presentation)),
      drawing_({}, Untranscribed),
      drawing_advisor_(solver) {}

absl::StatusOr<std::string> Api::Call(absl::string_view action, absl::string_view body) {
  const Json request = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (action == "pbm") {
    ICE_ASSIGN_OR_RETURN(const Board board, BoardFromJson(Member(request, "board")));
    return Serialize({{"pbm", FormatPbm(board)}});
  }
  if (action == "read") return ReadUpload(request);
  const std::scoped_lock lock(mutex_);
  if (action == "judge") {
    ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromJson(request));
    return Judge(std::move(puzzle), Member(request, "longer") == true);
  }
  std::string notice;
  if (action == "move") {
    ICE_ASSIGN_OR_RETURN(const Move move, MoveFromJson(request));
    ICE_RETURN_IF_ERROR(game_.Play(move));
  } else if (action == "load") {
    ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromJson(request));
    ICE_RETURN_IF_ERROR(Load(std::move(puzzle)));
  } else if (action == "watch") {
    ICE_ASSIGN_OR_RETURN(notice, CueUpload(request, game_));
  } else {
    ICE_RETURN_IF_ERROR(Press(action));
  }
  Json state = StateToJson(game_, advisor_.Consult(game_), presentation_);
  if (!notice.empty()) state["notice"] = notice;
  return Serialize(state);
}

absl::Status Api::Press(absl::string_view action) {
  if (action == "step") return MakeAdvisedMove();
  if (action == "undo") return game_.Undo();
  if (action == "redo") return game_.Redo();
  if (action == "reset") return game_.Reset();
  if (action == "longer") {
    advisor_.ThinkLonger(game_);
  } else if (action != "state") {
    return absl::NotFoundError(absl::StrCat("there is no action '", action, "'"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Api::Judge(Puzzle puzzle, bool longer) {
  if (puzzle.start != drawing_.puzzle().start || puzzle.end != drawing_.puzzle().end) {
    ICE_RETURN_IF_ERROR(drawing_.Load(std::move(puzzle)));
    drawing_advisor_.Forget();
  }
  if (longer) drawing_advisor_.ThinkLonger(drawing_);
  return Serialize(OutlookToJson(drawing_advisor_.Consult(drawing_), drawing_.position()));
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
