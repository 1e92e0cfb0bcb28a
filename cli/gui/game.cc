#include "cli/gui/game.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/move_list.h"
#include "common/board/rules.h"

namespace ice {

Game::Game(Puzzle puzzle, Transcript transcript)
    : transcript_(std::move(transcript)), played_(std::move(puzzle)) {}

absl::Status Game::Play(Move move) {
  const std::optional<Cell> destination = Destination(shown().position(), move);
  if (!destination) {
    return absl::InvalidArgumentError(absl::StrCat(FormatMove(move), " is not a legal move here"));
  }
  ICE_RETURN_IF_ERROR(CatchUp());
  return TakeAnew(Slide{move.from, *destination});
}

absl::Status Game::Reset() {
  ICE_RETURN_IF_ERROR(CatchUp());
  return played_.history().empty() ? absl::OkStatus() : TakeAnew(ResetStep{played_.history()});
}

absl::Status Game::Undo() {
  ICE_RETURN_IF_ERROR(CatchUp());
  if (done_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(TakeBack(done_.back()));
  undone_.push_back(std::move(done_.back()));
  done_.pop_back();
  return absl::OkStatus();
}

absl::Status Game::Redo() {
  ICE_RETURN_IF_ERROR(CatchUp());
  if (undone_.empty()) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(Take(undone_.back()));
  done_.push_back(std::move(undone_.back()));
  undone_.pop_back();
  return absl::OkStatus();
}

std::vector<Slide> Game::SlidesAhead() const {
  std::vector<Slide> slides;
  for (const GameStep& step : std::views::reverse(undone_)) {
    if (!std::holds_alternative<Slide>(step)) break;
    slides.push_back(std::get<Slide>(step));
  }
  return slides;
}

absl::Status Game::Load(Puzzle puzzle) {
  watched_.reset();
  ICE_RETURN_IF_ERROR(Reset());
  if (transcribed_) ICE_RETURN_IF_ERROR(transcript_(absl::StrCat(kAnotherPuzzleLine, "\n")));
  transcribed_ = false;
  done_.clear();
  undone_.clear();
  played_ = Situation(std::move(puzzle));
  return absl::OkStatus();
}

void Game::Watch(Recording recording, size_t step) {
  watched_ = Watched{std::move(recording), Situation(played_.puzzle())};
  Seek(step);
}

void Game::Seek(size_t step) {
  if (!watched_) return;
  auto& [recording, shown] = *watched_;
  while (shown.history().size() > step) shown.TakeBack();
  while (shown.history().size() < std::min(step, recording.slides.size())) {
    shown.Advance(recording.slides[shown.history().size()]);
  }
}

absl::Status Game::CatchUp() {
  if (!watched_) return absl::OkStatus();
  const std::vector<Slide>& seen = watched_->shown.history();
  const std::vector<Slide>& played = played_.history();
  if (std::ranges::mismatch(played, seen).in1 != played.end()) {
    ICE_RETURN_IF_ERROR(TakeAnew(ResetStep{played}));
  }
  const std::span fresh = std::span(seen).subspan(played.size());
  ICE_RETURN_IF_ERROR(Advance(fresh));
  done_.insert(done_.end(), fresh.begin(), fresh.end());
  const std::span unseen = std::span(watched_->recording.slides).subspan(seen.size());
  undone_.assign(unseen.rbegin(), unseen.rend());
  watched_.reset();
  return absl::OkStatus();
}

absl::Status Game::Take(const GameStep& step) {
  if (const auto* slide = std::get_if<Slide>(&step)) return Advance({slide, 1});
  ICE_RETURN_IF_ERROR(transcript_("RESET\n"));
  played_ = Situation(played_.puzzle());
  return absl::OkStatus();
}

absl::Status Game::TakeBack(const GameStep& step) {
  if (const auto* reset = std::get_if<ResetStep>(&step)) return Advance(reset->cleared);
  ICE_RETURN_IF_ERROR(transcript_("UNDO\n"));
  played_.TakeBack();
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
  transcribed_ |= !slides.empty();
  for (const Slide slide : slides) played_.Advance(slide);
  return absl::OkStatus();
}

}  // namespace ice
