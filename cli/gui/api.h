#pragma once

#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "cli/gui/advisor.h"
#include "cli/gui/game.h"

namespace ice {

struct Presentation {
  std::string name;  // Any bytes; the page shows them as text.
  int pixels = 0;    // The side of a cell, or 0 to fit the window.
};

// What the page can ask for, as JSON in and out. It knows nothing of HTTP. page/api.js is the other
// side and describes the replies; the two ship together, so neither is a public interface.
//
//   state                          the state, which the rest of this group returns too
//   move   {x, y, direction}
//   step                           makes the solver's next move, if it has one
//   undo, redo, reset
//   longer                         lets the solver try again where it gave up
//   load   {start, end}            begins another puzzle; a board is a list of rows of '#' and '.'
//   watch  {name, base64}          resets, and lines up a file's moves to be redone
//
//   read   {name, base64}          the board in a file, or null for a list of moves
//   judge  {start, end, longer}    what the solver knows so far about the editor's puzzle
//   pbm    {board}                 the text of a PBM file
//
// Thread-safe.
class Api {
 public:
  Api(Game game, const Advisor::Solver& solver, Presentation presentation);

  // NotFound for an unknown action, InvalidArgument for a bad body, or the transcript's error.
  absl::StatusOr<std::string> Call(absl::string_view action, absl::string_view body);

 private:
  absl::Status Press(absl::string_view action);  // One that has no body.
  absl::StatusOr<std::string> Judge(Puzzle puzzle, bool longer);
  absl::Status MakeAdvisedMove();
  absl::Status Load(Puzzle puzzle);

  std::mutex mutex_;
  Game game_;
  Advisor advisor_;
  Presentation presentation_;
  Game drawing_;  // Never played.
  Advisor drawing_advisor_;
};

}  // namespace ice
