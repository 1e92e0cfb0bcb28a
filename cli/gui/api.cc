#include "cli/gui/api.h"

#include <algorithm>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/generate/walk.h"
#include "cli/gui/uploads.h"
#include "cli/picture/picture.h"
#include "common/base/status_macros.h"
#include "common/board/pbm.h"
#include "common/board/rules.h"

namespace ice {
namespace {

// Trades the length of the page's list of moves against the size of every reply.
constexpr size_t kRecentSlides = 100;

// The page's largest request has a value for each row of two boards. A parsed value takes up to a
// hundred times the bytes of its text, so the limit on a body's length would not be enough.
constexpr int64_t kMostJsonValues = int64_t{4} * kMaxDrawnSide;

bool MayBeginAValue(char byte) { return byte == ',' || byte == '[' || byte == '{'; }

const char* NameOf(GameStatus status) {
  if (status == GameStatus::kPlaying) return "playing";
  return status == GameStatus::kSolved ? "solved" : "stuck";
}

Json RecordingToJson(const Recording* recording, uint64_t number) {
  if (recording == nullptr) return nullptr;
  Json json = {{"number", number}, {"illegal", nullptr}};
  if (const std::optional<IllegalMove>& illegal = recording->illegal) {
    json["illegal"] = {{"cell", {illegal->move.from.x, illegal->move.from.y}},
                       {"why", illegal->why}};
  }
  return json;
}

absl::StatusOr<Json> ReadFile(const Json& request) {
  ICE_ASSIGN_OR_RETURN(const Upload file, UploadFromJson(request));
  return DescribeUpload(file);
}

absl::StatusOr<Json> ReadGreys(const Json& request) {
  ICE_ASSIGN_OR_RETURN(const Upload file, UploadFromJson(request));
  ICE_ASSIGN_OR_RETURN(const int width, SideFromJson(Member(request, "width")));
  ICE_ASSIGN_OR_RETURN(const int height, SideFromJson(Member(request, "height")));
  ICE_ASSIGN_OR_RETURN(std::string greys, GreysOfUpload(file, width, height));
  return Json{{"greys", std::move(greys)}};
}

absl::StatusOr<Json> WriteAsPbm(const Json& request) {
  ICE_ASSIGN_OR_RETURN(const Board board, BoardFromJson(Member(request, "board")));
  return Json{{"pbm", FormatPbm(board)}};
}

}  // namespace

Api::Api(Game game, const Advisor::Solver& solver, Presentation presentation)
    : game_(std::move(game)),
      advisor_(solver),
      presentation_(std::move(presentation)),
      drawing_(Puzzle{}),
      drawing_advisor_(solver) {}

absl::StatusOr<std::string> Api::Call(absl::string_view action, absl::string_view body) {
  if (std::ranges::count_if(body, MayBeginAValue) > kMostJsonValues) {
    return absl::InvalidArgumentError("the request has too many values");
  }
  ICE_ASSIGN_OR_RETURN(const Json reply,
                       Answer(action, Json::parse(body, nullptr, /*allow_exceptions=*/false)));
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);  // A name need not be UTF-8.
}

absl::Status Api::Finish() {
  const std::scoped_lock lock(mutex_);
  return game_.CatchUp();
}

absl::StatusOr<Json> Api::Answer(absl::string_view action, const Json& request) {
  if (action == "read") return ReadFile(request);
  if (action == "greys") return ReadGreys(request);
  if (action == "pbm") return WriteAsPbm(request);
  const std::scoped_lock lock(mutex_);
  if (action == "scatter") return Scatter(request);
  if (action == "judge") return Judge(request);
  if (action == "seek") {
    Seek(request);
    return Json::object();
  }
  if (action == "slides") {
    const Recording* const recording = game_.recording();
    if (recording == nullptr) return absl::InvalidArgumentError("no moves are being watched");
    return Json{{"slides", PackSlides(recording->slides, game_.shown().position().width())}};
  }
  ICE_RETURN_IF_ERROR(ChangeGame(action, request));
  return State();
}

absl::Status Api::ChangeGame(absl::string_view action, const Json& request) {
  if (action == "move") {
    ICE_ASSIGN_OR_RETURN(const Move move, MoveFromJson(request));
    return game_.Play(move);
  }
  if (action == "step") return MakeAdvisedMove();
  if (action == "undo") return game_.Undo();
  if (action == "redo") return game_.Redo();
  if (action == "reset") return game_.Reset();
  if (action == "load") return Load(request);
  if (action == "watch") return WatchFile(request);
  if (action == "leave") return game_.CatchUp();
  if (action == "solution") {
    WatchFromHere(advisor_.MovesLeft(game_.shown()));
  } else if (action == "review") {
    if (game_.recording() == nullptr) WatchFromHere(MovesOf(game_.SlidesAhead()));
  } else if (action == "longer") {
    advisor_.ThinkLonger(game_.shown());
  } else if (action != "state") {
    return absl::NotFoundError(absl::StrCat("there is no action '", action, "'"));
  }
  return absl::OkStatus();
}

Json Api::State() {
  const Situation& shown = game_.shown();
  const std::span history(shown.history());
  return {
      {"name", presentation_.name},
      {"start", BoardToJson(shown.puzzle().start)},
      {"end", BoardToJson(shown.puzzle().end)},
      {"position", BoardToJson(shown.position())},
      {"status", NameOf(shown.Status())},
      {"legal", PackSlides(shown.LegalSlides(), shown.position().width())},
      {"steps", history.size()},
      {"canUndo", game_.CanUndo()},
      {"canRedo", game_.CanRedo()},
      {"ahead", game_.recording() != nullptr ? 0 : game_.SlidesAhead().size()},
      {"recent", SlidesToJson(history.last(std::min(history.size(), kRecentSlides)))},
      {"recording", RecordingToJson(game_.recording(), recording_number_)},
      {"outlook", OutlookToJson(advisor_.Consult(shown), shown.position())},
      {"pixels", presentation_.pixels},
      {"largest", {{"side", kMaxDrawnSide}, {"cells", kMaxDrawnCells}}},
  };
}

absl::Status Api::MakeAdvisedMove() {
  const Outlook outlook = advisor_.Consult(game_.shown());
  const auto* winnable = std::get_if<Winnable>(&outlook);
  return winnable != nullptr && winnable->next ? game_.Play(*winnable->next) : absl::OkStatus();
}

absl::Status Api::Load(const Json& request) {
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromJson(request));
  ICE_RETURN_IF_ERROR(game_.Load(std::move(puzzle)));
  Brief(advisor_, game_.shown().puzzle());
  presentation_.name = "Your puzzle";
  return absl::OkStatus();
}

absl::Status Api::WatchFile(const Json& request) {
  const Puzzle& puzzle = game_.shown().puzzle();
  ICE_ASSIGN_OR_RETURN(const Upload file, UploadFromJson(request));
  ICE_ASSIGN_OR_RETURN(Recording recording, RecordingOfUpload(file, puzzle.start));
  if (Moves moves = MovesOf(recording.slides); Replay(puzzle, moves).ok()) {
    advisor_.Learn(std::move(moves));
  }
  game_.Watch(std::move(recording), 0);
  ++recording_number_;
  return absl::OkStatus();
}

void Api::WatchFromHere(std::span<const Move> moves) {
  if (moves.empty()) return;
  Recording recording = {.slides = game_.shown().history()};
  const size_t here = recording.slides.size();
  Board position = game_.shown().position();
  for (const Move move : moves) recording.slides.push_back({move.from, *MakeMove(position, move)});
  game_.Watch(std::move(recording), here);
  ++recording_number_;
}

void Api::Seek(const Json& request) {
  const Json& step = Member(request, "step");
  if (Member(request, "recording") != recording_number_ || !step.is_number_unsigned()) return;
  if (step == game_.shown().history().size()) return;
  advisor_.Stop();  // The position that it is working on has left the screen.
  game_.Seek(step.get<size_t>());
}

absl::StatusOr<Json> Api::Scatter(const Json& request) {
  ICE_ASSIGN_OR_RETURN(Board end, BoardFromJson(Member(request, "end")));
  const Material material = GivenEnd{std::move(end)};
  Random random(std::random_device{}());
  Moves solution;
  Walk walk = MakeWalk(material, MovesToScatter(material), random, &solution);
  if (walk.puzzle.start == walk.puzzle.end) {
    return absl::InvalidArgumentError(
        "No move can lead to this end. It needs two bits that touch, with free ice behind one.");
  }
  scattered_ = Scattered{std::move(walk.puzzle), std::move(solution)};
  return Json{{"start", BoardToJson(scattered_->puzzle.start)}};
}

absl::StatusOr<Json> Api::Judge(const Json& request) {
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, PuzzleFromJson(request));
  if (puzzle != drawing_.puzzle()) {
    drawing_ = Situation(std::move(puzzle));
    Brief(drawing_advisor_, drawing_.puzzle());
  }
  if (Member(request, "longer") == true) drawing_advisor_.ThinkLonger(drawing_);
  return OutlookToJson(drawing_advisor_.Consult(drawing_), drawing_.position());
}

// Turns an advisor to another puzzle.
void Api::Brief(Advisor& advisor, const Puzzle& puzzle) {
  advisor.Forget();
  if (scattered_ && scattered_->puzzle == puzzle) advisor.Learn(scattered_->solution);
}

}  // namespace ice
