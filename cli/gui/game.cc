#include "cli/gui/game.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/move_list.h"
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
  return TakeAnew(Slide{move.from, *destination});
}

absl::Status Game::Reset() {
  return history_.empty() ? absl::OkStatus() : TakeAnew(ResetStep{history_});
}

absl::Status Game::Undo() {
  if (done_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(TakeBack(done_.back()));
  undone_.push_back(std::move(done_.back()));
  done_.pop_back();
  return absl::OkStatus();
}

absl::Status Game::Redo() {
  if (undone_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(Take(undone_.back()));
  done_.push_back(std::move(undone_.back()));
  undone_.pop_back();
  return absl::OkStatus();
}

absl::Status Game::Cue(const std::vector<Slide>& slides) {
  ICE_RETURN_IF_ERROR(Reset());
  undone_.assign(slides.rbegin(), slides.rend());
  return absl::OkStatus();
}

absl::Status Game::Load(Puzzle puzzle) {
  ICE_RETURN_IF_ERROR(Cue({}));
  if (transcribed_) ICE_RETURN_IF_ERROR(transcript_(absl::StrCat(kAnotherPuzzleLine, "\n")));
  transcribed_ = false;
  done_.clear();
  puzzle_ = std::move(puzzle);
  position_ = puzzle_.start;
  return absl::OkStatus();
}

absl::Status Game::Take(const GameStep& step) {
  if (const auto* slide = std::get_if<Slide>(&step)) return Advance({slide, 1});
  ICE_RETURN_IF_ERROR(transcript_("RESET\n"));
  position_ = puzzle_.start;
  history_.clear();
  return absl::OkStatus();
}

absl::Status Game::TakeBack(const GameStep& step) {
  if (const auto* reset = std::get_if<ResetStep>(&step)) return Advance(reset->cleared);
  ICE_RETURN_IF_ERROR(transcript_("UNDO\n"));
  position_.Clear(history_.back().to);
  position_.Set(history_.back().from);
  history_.pop_back();
  return absl::OkStatus();
}

absl::Status Game::TakeAnew(GameStep step) {
  ICE_RETURN_IF_ERROR(Take(step));
  done_.push_back(std::move(step));
  undone_.clear();
  return absl::OkStatus();
}

absl::Status Game::Advance(std::span<const Slide> slides) {
  std::string lines;
  for (const Slide slide : slides) absl::StrAppend(&lines, FormatMove(slide.move()), "\n");
  ICE_RETURN_IF_ERROR(transcript_(lines));
  transcribed_ = true;
  for (const Slide slide : slides) {
    MakeMove(position_, slide.move());
    history_.push_back(slide);
  }
  return absl::OkStatus();
}

}  // namespace ice
