#include "cli/gui/game.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"

namespace ice {

Game::Game(Puzzle puzzle, Transcript transcript)
    : puzzle_(std::move(puzzle)), transcript_(std::move(transcript)), position_(puzzle_.start) {}

std::vector<Slide> Game::LegalSlides() const {
  std::vector<Slide> slides;
  for (const Move move : LegalMoves(position_)) {
    slides.push_back({move.from, *Destination(position_, move)});
  }
  return slides;
}

GameStatus Game::Status() const {
  if (position_ == puzzle_.end) return GameStatus::kSolved;
  return LegalMoves(position_).empty() ? GameStatus::kStuck : GameStatus::kPlaying;
}

absl::Status Game::Play(Move move) {
  const std::optional<Cell> destination = Destination(position_, move);
  if (!destination) {
    return absl::InvalidArgumentError(absl::StrCat(FormatMove(move), " is not a legal move here"));
  }
  ICE_RETURN_IF_ERROR(transcript_(FormatMove(move) + "\n"));
  MakeMove(position_, move);
  history_.push_back({move.from, *destination});
  return absl::OkStatus();
}

absl::Status Game::Undo() {
  if (history_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(transcript_("UNDO\n"));
  position_.Clear(history_.back().to);
  position_.Set(history_.back().from);
  history_.pop_back();
  return absl::OkStatus();
}

absl::Status Game::Reset() {
  if (history_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(transcript_("RESET\n"));
  position_ = puzzle_.start;
  history_.clear();
  return absl::OkStatus();
}

absl::Status Game::Load(Puzzle puzzle) {
  ICE_RETURN_IF_ERROR(Reset());
  puzzle_ = std::move(puzzle);
  position_ = puzzle_.start;
  return absl::OkStatus();
}

}  // namespace ice
