#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <variant>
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
  using Transcript = std::function<absl::Status(absl::string_view lines)>;

  Game(Puzzle puzzle, Transcript transcript);

  const Puzzle& puzzle() const { return puzzle_; }
  const Board& position() const { return position_; }
  const std::vector<Slide>& history() const { return history_; }

  // In the reading order of their bits.
  std::vector<Slide> LegalSlides() const;

  GameStatus Status() const;

  // InvalidArgument for an illegal move. The game may go on after it is solved.
  absl::Status Play(Move move);

  // Does nothing at the start.
  absl::Status Reset();

  // A step is a move or a reset. These do nothing when there is no step to take back or to take
  // again. Any other step forgets those that could be redone.
  absl::Status Undo();
  absl::Status Redo();
  bool CanUndo() const { return !done_.empty(); }
  size_t StepsToRedo() const { return undone_.size(); }

  // Resets the game, and makes `slides`, which must be legal from the start, the steps to redo.
  absl::Status Cue(const std::vector<Slide>& slides);

  // Resets the game for good and replaces its puzzle.
  absl::Status Load(Puzzle puzzle);

 private:
  struct ResetStep {
    std::vector<Slide> cleared;
  };
  using GameStep = std::variant<Slide, ResetStep>;

  absl::Status Take(const GameStep& step);
  absl::Status TakeBack(const GameStep& step);
  absl::Status TakeAnew(GameStep step);
  absl::Status Advance(std::span<const Slide> slides);

  Puzzle puzzle_;
  Transcript transcript_;
  bool transcribed_ = false;  // Whether a move of this puzzle has been written.
  Board position_;
  std::vector<Slide> history_;
  std::vector<GameStep> done_;
  std::vector<GameStep> undone_;  // The next to redo is last.
};

}  // namespace ice
