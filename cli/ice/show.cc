#include <optional>
#include <string>

#include "cli/ice/subcommand.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/text_art.h"

namespace ice {
namespace {

class ShowCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("BOARD", "The board to print: # is a bit, and . is ice",
                        StoreText(board_path_));
    command.AddArgument("[END]", "A board of the same size, to print after a blank line",
                        StoreText(end_path_));
  }

  absl::Status CheckUsage() override { return absl::OkStatus(); }

  // Prints as it goes, because the text takes eight times the memory of the board.
  absl::StatusOr<Answer> Run() override {
    if (end_path_) {
      ICE_ASSIGN_OR_RETURN(const Puzzle puzzle, ReadPuzzle(board_path_, *end_path_));
      ICE_RETURN_IF_ERROR(WriteTextArt(puzzle.start, Print));
      ICE_RETURN_IF_ERROR(Print("\n"));
      ICE_RETURN_IF_ERROR(WriteTextArt(puzzle.end, Print));
    } else {
      ICE_ASSIGN_OR_RETURN(const Board board, ReadBoard(board_path_));
      ICE_RETURN_IF_ERROR(WriteTextArt(board, Print));
    }
    return Answer{};
  }

 private:
  std::string board_path_;
  std::optional<std::string> end_path_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeShow() { return std::make_unique<ShowCommand>(); }

}  // namespace ice
