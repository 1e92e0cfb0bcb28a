#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "cli/ice/board_size.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "common/base/machine.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "common/board/reshape.h"
#include "common/board/text_art.h"

namespace ice {
namespace {

constexpr double kDefaultThreshold = 50;

absl::StatusOr<double> ParsePercent(absl::string_view text) {
  double percent = 0;
  if (absl::SimpleAtod(absl::StripSuffix(text, "%"), &percent) && percent >= 0 && percent <= 100) {
    return percent;
  }
  return absl::InvalidArgumentError(absl::StrFormat("'%s' is no percentage from 0 to 100", text));
}

class ShowCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("BOARD", "The board or picture to print: # is a bit, and . is ice",
                        StoreText(board_path_));
    command.AddArgument("[END]", "A board of the same size, to print after a blank line",
                        StoreText(end_path_));
    command.AddFlag("--pbm", "Print plain PBM in place of text art", pbm_);
    command.BeginGroup("To make a board of a picture");
    command.AddOption("--threshold", "PERCENT",
                      "Pixels darker than this are bits: 0 is black, and 100 is white",
                      StoreParsed(threshold_, ParsePercent));
    command.AddOption("--size", "WxH", "Scale the picture to this many cells, before the margin",
                      StoreParsed(size_, ParseBoardSize));
    command.AddFlag("--invert", "Exchange the picture's bits and ice", invert_);
    command.AddOption("--margin", "N", "Add this many cells of ice on every side",
                      StoreNumber(margin_, 0, Board::kMaxSide));
  }

  absl::Status CheckUsage() override {
    if (board_path_ != "-" || end_path_ != "-") return absl::OkStatus();
    return absl::InvalidArgumentError("only one board can come from standard input");
  }

  // Prints as it goes, because the text takes eight times the memory of the board.
  absl::StatusOr<Answer> Run() override {
    Puzzle boards;
    ICE_ASSIGN_OR_RETURN(boards.start, Convert(board_path_));
    if (end_path_) {
      ICE_ASSIGN_OR_RETURN(boards.end, Convert(*end_path_));
      ICE_RETURN_IF_ERROR(CheckSameSize(boards, board_path_, *end_path_));
    }
    ICE_RETURN_IF_ERROR(PrintBoard(boards.start));
    if (end_path_) {
      ICE_RETURN_IF_ERROR(Print("\n"));
      ICE_RETURN_IF_ERROR(PrintBoard(boards.end));
    }
    return Answer{.remarks = std::move(hints_)};
  }

 private:
  absl::StatusOr<Board> Convert(const std::string& path) {
    ICE_ASSIGN_OR_RETURN(Board board, threshold_ || size_ ? ApplyThreshold(path) : ReadBoard(path));
    if (const int block = size_ ? 1 : EnlargementOf(board); block > 1) {
      Hint(path, absl::StrFormat("it is drawn in blocks of %dx%d; --size %dx%d makes each one cell",
                                 block, block, board.width() / block, board.height() / block));
    }
    if (invert_) board = Inverted(std::move(board));
    if (margin_ > 0) return WithMargin(board, margin_);
    return board;
  }

  absl::StatusOr<Board> ApplyThreshold(const std::string& path) {
    MemoryBudget memory(DefaultMemoryLimit());
    MemoryClaim claim(memory);
    Input input(path);
    ICE_ASSIGN_OR_RETURN(Picture picture, ReadPicture(input, claim));
    // A picture of two colours needs no threshold, however light the darker of them is.
    if (picture.board && !threshold_) picture.greys = GreyImage(*picture.board);
    if (size_) picture.greys = picture.greys.Resized(size_->width, size_->height);
    const double threshold = threshold_.value_or(kDefaultThreshold);
    Board board = picture.greys.DarkerThan(threshold);
    if (const int64_t bits = board.CountBits(); bits == 0 || bits == board.area()) {
      Hint(path,
           absl::StrFormat("%s pixel is darker than %g%%; try a %s --threshold",
                           bits == 0 ? "no" : "every", threshold, bits == 0 ? "higher" : "lower"));
    }
    return board;
  }

  void Hint(const std::string& path, absl::string_view text) {
    absl::StrAppendFormat(&hints_, "%s: %s: %s\n", kProgram, Input::NameOf(path), text);
  }

  absl::Status PrintBoard(const Board& board) const {
    return pbm_ ? WriteFile(PbmFile(board, "-")) : WriteTextArt(board, Print);
  }

  std::string board_path_;
  std::optional<std::string> end_path_;
  std::optional<double> threshold_;
  std::optional<BoardSize> size_;
  int64_t margin_ = 0;
  bool invert_ = false;
  bool pbm_ = false;
  std::string hints_;  // Whole lines, for standard error.
};

}  // namespace

std::unique_ptr<Subcommand> MakeShow() { return std::make_unique<ShowCommand>(); }

}  // namespace ice
