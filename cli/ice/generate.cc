#include <algorithm>
#include <filesystem>
#include <limits>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/ice/board_size.h"
#include "cli/ice/job_flags.h"
#include "cli/ice/output_paths.h"
#include "cli/ice/proof.h"
#include "cli/ice/recipe.h"
#include "cli/ice/subcommand.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/whole_file.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"
#include "common/board/reshape.h"
#include "common/program/time_limit.h"

namespace ice {
namespace {

constexpr uint64_t kLargestCount = std::numeric_limits<int64_t>::max();

// The picture, the puzzle and what the walk keeps beside them.
constexpr int64_t kBoardsOfAWalk = 6;

constexpr size_t kMovesPerWrite = 8192;

// `key` must outlive the result.
FileToWrite KeyFile(const AnswerKey& key, const std::string& path) {
  if (const auto* why = std::get_if<Refutation>(&key)) return CertificateFile(*why, path);
  return {
      path, [&moves = std::get<Moves>(key), path](int file) {
        for (std::span<const Move> rest = moves; !rest.empty();) {
          const size_t count = std::min(rest.size(), kMovesPerWrite);
          ICE_RETURN_IF_ERROR(WriteAll(file, FormatMoves(rest.first(count)), NameOfOutput(path)));
          rest = rest.subspan(count);
        }
        return absl::OkStatus();
      }};
}

class GenerateCommand : public Subcommand {
 public:
  void Describe(Command command) override {
    command.AddArgument("START", "The file to write the start to", StoreText(start_path_));
    command.AddArgument("END", "The file to write the end to", StoreText(end_path_));
    command.AddOption("--solution", "FILE",
                      "Also write the moves that solve it, or with --impossible the certificate",
                      StoreText(solution_path_));
    command.AddFlag("--force", "Replace files that are there already", force_);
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
    command.AddOption("--margin", "N", "Add this much ice on every side of the board of --to",
                      StoreNumber(margin_, 0, Board::kMaxSide));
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
    ICE_RETURN_IF_ERROR(CheckPaths());
    return limits_.ReadEnvironment();
  }

  absl::StatusOr<Answer> Run() override {
    const uint64_t seed = seed_ ? *seed_ : std::random_device()();
    ICE_RETURN_IF_ERROR(CheckNothingIsLost());
    for (const std::string& path : PathsToWrite()) ICE_RETURN_IF_ERROR(CheckCanWrite(path));
    ICE_ASSIGN_OR_RETURN(const Generated made, Generate(Random(seed)));
    ICE_RETURN_IF_ERROR(CheckNothingIsLost());  // Hours may have passed.
    std::vector<FileToWrite> files;
    if (writes_start()) files.push_back(PbmFile(made.puzzle.start, start_path_));
    if (writes_end()) files.push_back(PbmFile(made.puzzle.end, end_path_));
    if (solution_path_) files.push_back(KeyFile(made.key, *solution_path_));
    ICE_RETURN_IF_ERROR(WriteFiles(files));
    Answer answer;
    const bool used_seed = !(hardest_ && from_path_);
    if (stats_) answer.remarks = (used_seed ? absl::StrCat("seed ", seed, ", ") : "") + made.stats;
    if (!made.warning.empty()) absl::StrAppend(&answer.remarks, kProgram, ": ", made.warning, "\n");
    return answer;
  }

 private:
  static bool IsGivenFile(const std::string& written, const std::optional<std::string>& given) {
    std::error_code missing;
    return written != "-" && given && !std::filesystem::is_other(written, missing) &&
           AreOneFile(written, *given == "-" ? "/dev/stdin" : *given);
  }

  // The user's own board keeps its comments and its format.
  bool writes_start() const { return !IsGivenFile(start_path_, from_path_); }
  bool writes_end() const { return !IsGivenFile(end_path_, to_path_); }

  std::vector<std::string> PathsToWrite() const {
    std::vector<std::string> paths;
    if (writes_start()) paths.push_back(start_path_);
    if (writes_end()) paths.push_back(end_path_);
    if (solution_path_) paths.push_back(*solution_path_);
    return paths;
  }

  absl::Status CheckPaths() const {
    if (margin_.value_or(0) > 0 && !writes_end()) {
      return absl::InvalidArgumentError(
          "--margin makes the board larger, so END must be another file than that of --to");
    }
    OutputPaths outputs;
    if (from_path_) outputs.Protect("the board of --from,", *from_path_);
    if (to_path_) outputs.Protect("the board of --to,", *to_path_);
    if (start_path_ == end_path_ && start_path_ != "/dev/null") {
      return absl::InvalidArgumentError("START and END must be different files");
    }
    if (writes_start()) ICE_RETURN_IF_ERROR(outputs.Add("START", start_path_));
    if (writes_end()) ICE_RETURN_IF_ERROR(outputs.Add("END", end_path_));
    return solution_path_ ? outputs.Add("--solution", *solution_path_) : absl::OkStatus();
  }

  absl::Status CheckNothingIsLost() const {
    for (const std::string& path : PathsToWrite()) {
      if (force_ || !HoldsData(path)) continue;
      return absl::InvalidArgumentError(absl::StrCat(
          path, " is there already; choose another name, or add --force to replace it"));
    }
    return absl::OkStatus();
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
    if (margin_ && !to_path_) return absl::InvalidArgumentError("--margin needs --to");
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
    if (!margin_) return GivenEnd{std::move(board)};
    const int64_t width = board.width() + 2 * *margin_;
    const int64_t height = board.height() + 2 * *margin_;
    if (Board::CheckSize(width, height).ok() && !claim.Grow(kBoardsOfAWalk * width * height / 8)) {
      return absl::ResourceExhaustedError("with that margin the boards exceed the memory limit");
    }
    ICE_ASSIGN_OR_RETURN(board, WithMargin(board, *margin_));
    return GivenEnd{std::move(board)};
  }

  absl::StatusOr<Generated> Generate(Random random) const {
    std::optional<TimeLimitBackstop> backstop(std::in_place, kProgram, limits_.time_limit);
    MemoryBudget memory(limits_.MemoryLimit());
    const Limits limits = {
        .threads = limits_.Threads(), .deadline = limits_.DeadlineFromNow(), .memory = &memory};
    MemoryClaim given(memory);
    ICE_ASSIGN_OR_RETURN(Material material, ReadMaterial(given));
    const Recipe recipe = {std::move(material), moves_, solution_path_.has_value()};
    if (!impossible_ && !hardest_) return GenerateWalk(recipe, random, limits);
    if (impossible_) return GenerateImpossible(recipe, random, limits);
    backstop.reset();  // The search watches the clock, and has a puzzle to show when time is up.
    return GenerateHardest(recipe, random, limits);
  }

  std::string start_path_;
  std::string end_path_;
  std::optional<std::string> solution_path_;
  bool force_ = false;
  std::optional<BoardSize> size_;
  std::optional<int64_t> bits_;
  std::optional<std::string> from_path_;
  std::optional<std::string> to_path_;
  std::optional<int64_t> margin_;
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
