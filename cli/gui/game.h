#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

enum class GameStatus : uint8_t { kPlaying, kSolved, kStuck };

// A puzzle being played: the position, and the slides that led to it.
//
// Every change is first written to a transcript, as a move or as the word UNDO or RESET, so that
// the transcript read as a move list is always the way from the start to the position. A change
// that cannot be written is not made. Not thread-safe.
class Game {
 public:
  using Transcript = std::function<absl::Status(absl::string_view line)>;

  Game(Puzzle puzzle, Transcript transcript);

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& position() const { return position_; }
  const std::vector<Slide>& history() const { return history_; }

  // In the reading order of their bits.
  std::vector<Slide> LegalSlides() const;

  GameStatus Status() const;

  // InvalidArgument for an illegal move. The game may go on after it is solved.
  absl::Status Play(Move move);

  // These do nothing at the start.
  absl::Status Undo();
  absl::Status Reset();

  // Resets the game and replaces its puzzle.
  absl::Status Load(Puzzle puzzle);

 private:
  Puzzle puzzle_;
  Transcript transcript_;
  Board position_;
  std::vector<Slide> history_;
};

}  // namespace ice
