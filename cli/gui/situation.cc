#include "cli/gui/situation.h"

#include <algorithm>

#include "common/board/rules.h"

namespace ice {

Moves MovesOf(std::span<const Slide> slides) {
  Moves moves(slides.size());
  std::ranges::transform(slides, moves.begin(), &Slide::move);
  return moves;
}

std::vector<Slide> Situation::LegalSlides() const {
  std::vector<Slide> slides;
  for (const Move move : LegalMoves(position_)) {
    slides.push_back({move.from, *Destination(position_, move)});
  }
  return slides;
}

GameStatus Situation::Status() const {
  if (position_ == puzzle_.end) return GameStatus::kSolved;
  return LegalMoves(position_).empty() ? GameStatus::kStuck : GameStatus::kPlaying;
}

void Situation::Advance(Slide slide) {
  position_.Clear(slide.from);
  position_.Set(slide.to);
  history_.push_back(slide);
}

void Situation::TakeBack() {
  position_.Clear(history_.back().to);
  position_.Set(history_.back().from);
  history_.pop_back();
}

}  // namespace ice
