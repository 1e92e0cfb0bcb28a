#include <limits>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/generate/near_miss.h"
#include "cli/generate/walk.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/subcommand.h"
#include "cli/ice/wording.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/base/whole_file.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "common/program/progress_line.h"
#include "common/program/time_limit.h"
#include "common/search/driver/explore.h"

namespace ice {
namespace {

constexpr uint64_t kLargestCount = std::numeric_limits<int64_t>::max();

constexpr const char* kStuck = "no bit can move, so END equals START";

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

struct Generated {
  Puzzle puzzle;
  std::string stats;         // For --stats, after the seed. Whole lines.
  std::string warning = {};  // For a puzzle that is not quite what was asked for.
};

absl::StatusOr<Generated> GenerateHardest(Board start, const Limits& limits) {
  ProgressLine progress(/*requested=*/false);
  const auto show = [&](const SearchStats& stats) { progress.Update(DescribeProgress(stats)); };
  ICE_ASSIGN_OR_RETURN(Exploration found, ExploreByDepth(start, limits, show));
  const int64_t distance = std::ssize(found.by_depth) - 1;
  const bool limited =
      absl::IsDeadlineExceeded(found.stopped) || absl::IsResourceExhausted(found.stopped);
  if (!limited || distance < 1) ICE_RETURN_IF_ERROR(found.stopped);
  Generated made = {
      {std::move(start), std::move(found.farthest)},
      absl::StrCat("the end is ", CountOf(distance, "move"), " away, the farthest of ",
                   CountOf(found.positions(), "position"), "\n")};
  if (distance == 0) made.warning = kStuck;
  if (limited) {
    made.warning = absl::StrCat("the ", absl::IsDeadlineExceeded(found.stopped) ? "time" : "memory",
                                " limit stopped the search, so END is the farthest found, ",
                                CountOf(distance, "move"), " away");
  }
  return made;
}

class GenerateCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The file to write the start to", StoreText(start_path_));
    command.AddArgument("END", "The file to write the end to", StoreText(end_path_));
    command.AddOption("--seed", "N", "Make the same puzzle each time (default: a new one)",
                      StoreNumber(seed_, 0, std::numeric_limits<uint64_t>::max()));
    limits_.AddTimeLimit(command);
    command.AddFlag("--stats", "Report the seed and what was made, on standard error", stats_);
    command.BeginGroup("What to make it from");
    command.AddOption("--size", "WxH", "The size of a random start",
                      StoreParsed(size_, ParseBoardSize));
    command.AddOption("--bits", "N", "The number of bits in a random start",
                      StoreNumber(bits_, 0, Board::kMaxCells));
    command.AddOption("--from", "BOARD", "Start from this board", StoreText(from_path_));
    command.AddOption("--to", "BOARD", "End at this board, and walk backward to a start",
                      StoreText(to_path_));
    command.BeginGroup("What to make");
    command.AddOption("--moves", "N",
                      "A random walk this long; optional with --to and --impossible",
                      StoreNumber(moves_, 0, kLargestCount));
    command.AddFlag("--hardest", "The end that is farthest from the start; for small boards",
                    hardest_);
    command.AddFlag("--impossible", "A near miss that is proved impossible", impossible_);
    command.BeginGroup("For the search");
    limits_.AddThreads(command);
    limits_.AddMemoryLimit(command);
  }

  absl::Status CheckUsage() override {
    ICE_RETURN_IF_ERROR(CheckRecipe());
    if (AreOneFile(start_path_, end_path_)) {
      return absl::InvalidArgumentError("START and END must be different files");
    }
    if (IsGivenFile(end_path_, from_path_)) {
      return absl::InvalidArgumentError("END would overwrite the board given by --from");
    }
    if (IsGivenFile(start_path_, to_path_)) {
      return absl::InvalidArgumentError("START would overwrite the board given by --to");
    }
    return limits_.ReadEnvironment();
  }

  absl::StatusOr<Answer> Run() override {
    const uint64_t seed = seed_ ? *seed_ : std::random_device()();
    ICE_ASSIGN_OR_RETURN(const Generated made, Generate(Random(seed)));
    // The user's own board keeps its comments and its format.
    if (!IsGivenFile(start_path_, from_path_)) {
      ICE_RETURN_IF_ERROR(WritePbm(made.puzzle.start, start_path_));
    }
    if (!IsGivenFile(end_path_, to_path_)) {
      ICE_RETURN_IF_ERROR(WritePbm(made.puzzle.end, end_path_));
    }
    Answer answer;
    const bool used_seed = !(hardest_ && from_path_);
    if (stats_) answer.remarks = (used_seed ? absl::StrCat("seed ", seed, ", ") : "") + made.stats;
    if (!made.warning.empty()) absl::StrAppend(&answer.remarks, kProgram, ": ", made.warning, "\n");
    return answer;
  }

 private:
  static bool IsGivenFile(const std::string& written, const std::optional<std::string>& given) {
    return written != "-" && given && AreOneFile(written, *given);
  }

  absl::Status CheckRecipe() const {
    if (size_.has_value() != bits_.has_value() ||
        size_.has_value() + from_path_.has_value() + to_path_.has_value() != 1) {
      return absl::InvalidArgumentError("give either --size and --bits, or --from, or --to");
    }
    if (size_ && *bits_ > int64_t{size_->width} * size_->height) {
      return absl::InvalidArgumentError(absl::StrCat(*bits_, " bits do not fit on a board of ",
                                                     size_->width, "x", size_->height));
    }
    if (hardest_ && (moves_ || to_path_ || impossible_)) {
      return absl::InvalidArgumentError("--hardest does not go with --moves, --to or --impossible");
    }
    if (!moves_ && !to_path_ && !hardest_ && !impossible_) {
      return absl::InvalidArgumentError("--moves is required, or else --hardest or --impossible");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Material> ReadMaterial(MemoryClaim& claim) const {
    if (size_) return RandomStart{size_->width, size_->height, *bits_};
    ICE_ASSIGN_OR_RETURN(Board board, ReadBoard(from_path_ ? *from_path_ : *to_path_, &claim));
    if (from_path_) return GivenStart{std::move(board)};
    return GivenEnd{std::move(board)};
  }

  absl::StatusOr<Generated> Generate(Random random) const {
    std::optional<TimeLimitBackstop> backstop(std::in_place, kProgram, limits_.time_limit);
    MemoryBudget memory(limits_.MemoryLimit());
    const Limits limits = {
        .threads = limits_.Threads(), .deadline = limits_.DeadlineFromNow(), .memory = &memory};
    MemoryClaim given(memory);
    ICE_ASSIGN_OR_RETURN(const Material material, ReadMaterial(given));
    if (impossible_) return GenerateNearMiss(material, random, limits);
    if (!hardest_) return GenerateWalk(material, random);
    Board start = MakeWalk(material, 1, random).puzzle.start;  // One that can move, if any.
    backstop.reset();  // The search watches the clock, and has a puzzle to show when time is up.
    absl::StatusOr<Generated> made = GenerateHardest(std::move(start), limits);
    if (!absl::IsResourceExhausted(made.status())) return made;
    return absl::ResourceExhaustedError(absl::StrCat(
        made.status().message(), "; the memory limit is ", FormatByteSize(memory.limit())));
  }

  Generated GenerateWalk(const Material& material, Random& random) const {
    Walk walk = MakeWalk(material, moves_.value_or(MovesToScatter(material)), random);
    Generated made = {std::move(walk.puzzle), CountOf(walk.moves, "move") + "\n"};
    if (walk.moves == 0 && moves_ != 0) {
      made.warning = to_path_ ? "no move can lead to that board, so START equals END" : kStuck;
    }
    return made;
  }

  absl::StatusOr<Generated> GenerateNearMiss(const Material& material, Random& random,
                                             const Limits& limits) const {
    const int64_t moves = moves_.value_or(MovesForNearMiss(material));
    ICE_ASSIGN_OR_RETURN(NearMiss miss, MakeNearMiss(material, moves, random, limits));
    return Generated{std::move(miss.puzzle), absl::StrCat("near miss number ", miss.tries,
                                                          " is impossible\n", Explain(miss.why))};
  }

  std::string start_path_;
  std::string end_path_;
  std::optional<BoardSize> size_;
  std::optional<int64_t> bits_;
  std::optional<std::string> from_path_;
  std::optional<std::string> to_path_;
  std::optional<int64_t> moves_;
  bool hardest_ = false;
  bool impossible_ = false;
  std::optional<uint64_t> seed_;
  LimitFlags limits_;
  bool stats_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeGenerate() { return std::make_unique<GenerateCommand>(); }

}  // namespace ice
