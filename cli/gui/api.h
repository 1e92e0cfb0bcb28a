#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "cli/gui/advisor.h"
#include "cli/gui/game.h"
#include "cli/gui/json.h"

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
//   watch  {name, base64}          begins to watch a file's moves, from the start
//   solution, review               the same for the solver's moves, or those to redo, from here
//   leave                          ends the watching, to play on from where it stands
//
//   slides                         all of the recording, which the page then plays by itself
//   seek   {recording, step}       tells how far the page has come in it
//
//   read   {name, base64}          what a file holds: a board, a picture or moves
//   greys  {name, base64, width, height}     a picture at that size
//   scatter {end}                  a random start from which that end can be reached
//   judge  {start, end, longer}    what the solver knows so far about the editor's puzzle
//   pbm    {board}                 the text of a PBM file
//
// Thread-safe.
class Api {
 public:
  Api(Game game, const Advisor::Solver& solver, Presentation presentation);

  // NotFound for an unknown action, InvalidArgument for a bad body, or the transcript's error.
  absl::StatusOr<std::string> Call(absl::string_view action, absl::string_view body);

  // Call it last, so that the transcript leads to the position that the page shows.
  absl::Status Finish();

 private:
  // A puzzle that `scatter` made. The solver might not find its moves again.
  struct Scattered {
    Puzzle puzzle;
    Moves solution;
  };

  absl::StatusOr<Json> Answer(absl::string_view action, const Json& request);
  absl::Status ChangeGame(absl::string_view action, const Json& request);
  Json State();

  absl::Status MakeAdvisedMove();
  absl::Status Load(const Json& request);
  absl::Status WatchFile(const Json& request);
  void WatchFromHere(std::span<const Move> moves);
  void Seek(const Json& request);

  absl::StatusOr<Json> Scatter(const Json& request);
  absl::StatusOr<Json> Judge(const Json& request);
  void Brief(Advisor& advisor, const Puzzle& puzzle);

  std::mutex mutex_;
  Game game_;
  Advisor advisor_;
  Presentation presentation_;
  uint64_t recording_number_ = 0;  // Tells a recording from those that another tab may still show.
  Situation drawing_;
  Advisor drawing_advisor_;
  std::optional<Scattered> scattered_;
};

}  // namespace ice
