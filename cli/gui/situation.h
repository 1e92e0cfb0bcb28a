#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

enum class GameStatus : uint8_t { kPlaying, kSolved, kStuck };

Moves MovesOf(std::span<const Slide> slides);

// How far a puzzle has been played: a position, and the slides that led to it from the start.
class Situation {
 public:
  explicit Situation(Puzzle puzzle) : puzzle_(std::move(puzzle)), position_(puzzle_.start) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& position() const { return position_; }
  const std::vector<Slide>& history() const { return history_; }

  // In the reading order of their bits.
  std::vector<Slide> LegalSlides() const;

  GameStatus Status() const;

  void Advance(Slide slide);  // It must be legal.
  void TakeBack();            // There must be a slide to take back.

 private:
  Puzzle puzzle_;
  Board position_;
  std::vector<Slide> history_;
};

}  // namespace ice
