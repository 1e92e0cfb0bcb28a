#include <algorithm>
#include <limits>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "cli/ice/wording.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "common/board/random_puzzle.h"
#include "common/command_line/time_limit.h"

namespace ice {
namespace {

constexpr uint64_t kLargestCount = std::numeric_limits<int64_t>::max();

struct BoardSize {
  int width = 0;
  int height = 0;
};

absl::StatusOr<BoardSize> ParseBoardSize(absl::string_view text) {
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(absl::AsciiStrToLower(text), absl::MaxSplits('x', 1));
  const absl::StatusOr<uint64_t> width = ParseWholeNumber(sides.first, 0, kLargestCount);
  const absl::StatusOr<uint64_t> height = ParseWholeNumber(sides.second, 0, kLargestCount);
  if (!width.ok() || !height.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("'", text, "' is not a size such as 16x12"));
  }
  ICE_RETURN_IF_ERROR(Board::CheckSize(*width, *height));
  return BoardSize{static_cast<int>(*width), static_cast<int>(*height)};
}

struct Walk {
  Puzzle puzzle;
  int64_t moves = 0;
};

// On a small board the bits often get stuck at once or come back, and another try is cheap.
int64_t TriesFor(const Board& board) {
  return std::clamp<int64_t>((int64_t{1} << 22) / board.area(), 1, 100);
}

class GenerateCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The file to write the start to", StoreText(start_path_));
    command.AddArgument("END", "The file to write the end to", StoreText(end_path_));
    command.AddOption("--size", "WxH", "The size of a random start",
                      StoreParsed(size_, ParseBoardSize));
    command.AddOption("--bits", "N", "The number of bits in a random start",
                      StoreNumber(bits_, 0, Board::kMaxCells));
    command.AddOption("--from", "BOARD", "Start from this board instead", StoreText(from_path_));
    command.AddOption("--moves", "N", "Random moves from the start to the end",
                      StoreNumber(moves_, 0, kLargestCount));
    command.AddOption("--seed", "N", "Make the same puzzle each time (default: a new one)",
                      StoreNumber(seed_, 0, std::numeric_limits<uint64_t>::max()));
    limits_.AddTimeLimit(command);
    command.AddFlag("--stats", "Report the seed and the moves made, on standard error", stats_);
  }

  absl::Status CheckUsage() override {
    if (from_path_ ? size_ || bits_ : !size_ || !bits_) {
      return absl::InvalidArgumentError("give either --size and --bits, or --from");
    }
    if (!moves_) return absl::InvalidArgumentError("--moves is required");
    if (size_ && *bits_ > int64_t{size_->width} * size_->height) {
      return absl::InvalidArgumentError(absl::StrCat(*bits_, " bits do not fit on a board of ",
                                                     size_->width, "x", size_->height));
    }
    if (AreOneFile(start_path_, end_path_)) {
      return absl::InvalidArgumentError("START and END must be different files");
    }
    if (from_path_ && end_path_ != "-" && AreOneFile(*from_path_, end_path_)) {
      return absl::InvalidArgumentError("END would overwrite the board given by --from");
    }
    return limits_.ReadEnvironment();
  }

  absl::StatusOr<Answer> Run() override {
    const uint64_t seed = seed_ ? *seed_ : std::random_device()();
    ICE_ASSIGN_OR_RETURN(const Walk walk, WalkFromStart(seed));
    // The user's own board keeps its comments and its format.
    if (start_path_ == "-" || !from_path_ || !AreOneFile(start_path_, *from_path_)) {
      ICE_RETURN_IF_ERROR(WritePbm(walk.puzzle.start, start_path_));
    }
    ICE_RETURN_IF_ERROR(WritePbm(walk.puzzle.end, end_path_));
    Answer answer;
    if (stats_)
      answer.remarks = absl::StrCat("seed ", seed, ", ", CountOf(walk.moves, "move"), "\n");
    if (walk.moves == 0 && moves_ > 0) {
      absl::StrAppend(&answer.remarks, kProgram, ": no bit can move, so END equals START\n");
    }
    return answer;
  }

 private:
  absl::StatusOr<Walk> WalkFromStart(uint64_t seed) const {
    const TimeLimitBackstop backstop(kProgram, limits_.time_limit);
    Random random(seed);
    Walk walk;
    auto& [start, end] = walk.puzzle;
    if (from_path_) {
      ICE_ASSIGN_OR_RETURN(start, ReadBoard(*from_path_));
    }
    for (int64_t tries = 1;; ++tries) {
      if (size_) start = ScatterBits(size_->width, size_->height, *bits_, random);
      end = start;
      walk.moves = WalkRandomly(end, *moves_, random);
      if (start != end || *moves_ == 0 || tries == TriesFor(start)) return walk;
    }
  }

  std::string start_path_;
  std::string end_path_;
  std::optional<BoardSize> size_;
  std::optional<int64_t> bits_;
  std::optional<std::string> from_path_;
  std::optional<int64_t> moves_;
  std::optional<uint64_t> seed_;
  LimitFlags limits_;
  bool stats_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeGenerate() { return std::make_unique<GenerateCommand>(); }

}  // namespace ice
