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
//   state                        the state, which the next five return too
//   move  {x, y, direction}
//   step                         makes the solver's next move, if it has one
//   undo, reset
//   load  {start, end}           begins another puzzle; a board is a list of rows of '#' and '.'
//   pbm   {board}                the text of a PBM file
//
// Thread-safe.
class Api {
 public:
  Api(Game game, Advisor::Solver solver, Presentation presentation);

  // NotFound for an unknown action, InvalidArgument for a bad body, or the transcript's error.
  absl::StatusOr<std::string> Call(absl::string_view action, absl::string_view body);

 private:
  absl::Status MakeAdvisedMove();
  absl::Status Load(Puzzle puzzle);

  std::mutex mutex_;
  Game game_;
  Advisor advisor_;
  Presentation presentation_;
};

}  // namespace ice
