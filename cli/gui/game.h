#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "cli/gui/situation.h"

namespace ice {

struct IllegalMove {
  Move move;
  std::string why;
};

// A list of moves to watch: a file, a solution, or the steps that can be redone.
struct Recording {
  std::vector<Slide> slides;                // Legal from the puzzle's start.
  std::optional<IllegalMove> illegal = {};  // The move that comes after them in the file.
};

// A puzzle being played, with undo and redo, or a recording of it being watched.
//
// Every change by the player is first written to a transcript, as a move or as the word UNDO or
// RESET, so that the transcript read as a move list is the way from the start to the position. A
// change that cannot be written is not made.
//
// Watching writes nothing, because one drag of the slider may pass a million moves. The transcript
// catches up with what is shown before the player's next change. Not thread-safe.
class Game {
 public:
  using Transcript = std::function<absl::Status(absl::string_view lines)>;

  Game(Puzzle puzzle, Transcript transcript);

  const Situation& shown() const { return watched_ ? watched_->shown : played_; }

  // InvalidArgument for an illegal move. The game may go on after it is solved.
  absl::Status Play(Move move);

  // Does nothing at the start.
  absl::Status Reset();

  // A step is a move or a reset. These do nothing when there is no step to take back or to take
  // again. Any other step forgets those that could be redone.
  absl::Status Undo();
  absl::Status Redo();
  bool CanUndo() const { return !done_.empty(); }
  bool CanRedo() const { return !undone_.empty(); }

  // The slides that can be redone before any reset, in order.
  std::vector<Slide> SlidesAhead() const;

  // Resets the game for good and replaces its puzzle.
  absl::Status Load(Puzzle puzzle);

  // Shows the position after the first `step` slides, or after all if there are fewer.
  void Watch(Recording recording, size_t step);
  void Seek(size_t step);  // Does nothing unless a recording is being watched.
  const Recording* recording() const { return watched_ ? &watched_->recording : nullptr; }

  // Ends any watching. The slides so far count as played, and the rest can be redone.
  absl::Status CatchUp();

 private:
  struct ResetStep {
    std::vector<Slide> cleared;
  };
  using GameStep = std::variant<Slide, ResetStep>;

  struct Watched {
    Recording recording;
    Situation shown;
  };

  absl::Status Take(const GameStep& step);
  absl::Status TakeBack(const GameStep& step);
  absl::Status TakeAnew(GameStep step);
  absl::Status Advance(std::span<const Slide> slides);

  Transcript transcript_;
  bool transcribed_ = false;  // Whether a move of this puzzle has been written.
  Situation played_;          // Where the transcript leads.
  std::vector<GameStep> done_;
  std::vector<GameStep> undone_;  // The next to redo is last.
  std::optional<Watched> watched_;
};

}  // namespace ice
