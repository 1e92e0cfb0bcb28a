#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <variant>

#include "cli/gui/situation.h"
#include "common/solver/verdict.h"

namespace ice {

struct Thinking {};

struct Winnable {
  size_t moves_left = 0;
  std::optional<Move> next;  // Nothing when no move is left.
};

struct Lost {
  size_t since = 0;  // The proof is about the position after this many moves of the game.
  Refutation why;
};

using Outlook = std::variant<Thinking, Winnable, Lost, GaveUp>;

// Runs the solver in the background on the position of a game, and remembers what it finds.
//
// A solution holds for every position along it and before it, and a proof for every position after
// it. So following hints or undoing asks the solver nothing, and hints never lead in a circle.
//
// Not thread-safe. No call waits for the solver, except for it to notice that it is stopped.
class Advisor {
 public:
  // Called on another thread, one call at a time. It may take `patience` times its usual time.
  using Solver = std::function<Verdict(const Puzzle&, int patience, std::stop_token)>;

  explicit Advisor(Solver solver);

  // What is known now. If that is nothing, the solver turns to this position.
  Outlook Consult(const Situation& situation);

  // If the solver gave up on this position, it tries again with more patience.
  void ThinkLonger(const Situation& situation);

  // The rest of the shortest solution that is known from here. Empty if none is.
  Moves MovesLeft(const Situation& situation);

  // Takes a solution from elsewhere, which begins at the puzzle's start.
  void Learn(Moves solution);

  // Stops the solver until it is consulted again.
  void Stop();

  // Call it when the game gets another puzzle.
  void Forget();

 private:
  // The verdict on the position that `path` leads to. A solution's moves begin with `path`.
  struct Finding {
    size_t CountMoves() const;

    Moves path;
    Verdict verdict;
    int patience = 1;
  };

  const Moves* ShortestSolutionAfter(const Moves& path) const;  // Call it under mutex_.
  Outlook Recall(const Moves& path);
  void Investigate(const Situation& situation, int patience);
  void Record(Finding finding);

  const Solver solver_;
  std::mutex mutex_;
  std::deque<Finding> findings_;  // Guarded by mutex_.
  std::optional<Moves> current_path_;
  std::jthread thread_;  // Last, so that it ends first.
};

}  // namespace ice
