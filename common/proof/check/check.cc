#include "common/proof/check/check.h"

#include <new>
#include <optional>
#include <vector>

#include "common/base/input.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/proof/check/hull.h"
#include "common/proof/check/invariants.h"
#include "common/proof/check/lines.h"
#include "common/proof/check/positions.h"
#include "common/proof/check/region.h"
#include "common/proof/check/require.h"
#include "common/proof/check/window.h"

namespace ice {
namespace check {
namespace {

constexpr std::string_view kFormatName = "ice-certificate";
constexpr int kFormatVersion = 1;

constexpr size_t kMaxTables = 32;
constexpr size_t kMaxTableCells = 16;

// The part, and the boards that a set of positions is checked on.
constexpr size_t kWorkingBoards = 4;
constexpr size_t kBytesPerLine = 48;  // Of the hull and the origins.

// Follows the grammar from top to bottom:
//
//   heading  [part]  [region  (closure | window)*  table*]  conclusion  end
class Checker {
 public:
  Checker(const Puzzle& puzzle, Lines& lines, MemoryBudget& memory)
      : puzzle_(&puzzle), lines_(lines), memory_(memory) {}

  void Run() {
    NextStep();
    Require(step_ == kFormatName, "this is not a certificate");
    Require(lines_.ReadNumber() == kFormatVersion, "this checker reads only version 1");
    NextStep();
    if (step_ == "part") EnterPart();
    if (step_ == "region") EnterRegion();
    Conclude();
    NextStep();
    Require(step_ == "end", "`end` must follow the conclusion");
    Require(!lines_.TryNext(), "there is text after `end`");
  }

 private:
  void NextStep() {
    lines_.Next();
    step_ = lines_.ReadWord();
  }

  Rectangle board() const { return BoundsOf(puzzle_->start); }

  void EnterPart() {
    part_ = CutOutPart(*puzzle_, lines_.ReadRectangle(board()));
    puzzle_ = &*part_;
    NextStep();
  }

  // Each step must delete something, so no chain has more steps than the region has slides.
  void EnterRegion() {
    region_.emplace(lines_.ReadRectangle(board()), Hull(puzzle_->start));
    for (NextStep(); step_ == "closure" || step_ == "window"; NextStep()) {
      const int64_t claimed = lines_.ReadNumber();
      Require(claimed > 0, "the step deletes no slide");
      Require(DeleteSlides() == claimed, "the step deletes another number of slides");
    }
    for (; step_ == "table"; NextStep()) {
      Require(tables_.size() < kMaxTables, "there are too many tables");
      tables_.push_back(ReadWindow(kMaxTableCells));
    }
  }

  int64_t DeleteSlides() {
    if (step_ == "window") return ReadWindow(Window::kMaxCells).DeleteIdleSlides();
    const bool forward = lines_.ReadIsForward();
    return region_->ApplyClosure(forward ? puzzle_->start : puzzle_->end, forward);
  }

  Window ReadWindow(size_t most_cells) {
    return {lines_.ReadCells(region_->box(), most_cells), *puzzle_, *region_};
  }

  void Conclude() {
    const Puzzle& puzzle = *puzzle_;
    if (step_ == "count") {
      const int64_t before = lines_.ReadNumber();
      CheckCount(puzzle, before, lines_.ReadNumber());
    } else if (step_ == "hull") {
      CheckHull(puzzle, lines_.ReadCell(board()));
    } else if (step_ == "gain") {
      const Rectangle line = lines_.ReadRectangle(board());
      const int64_t before = lines_.ReadNumber();
      CheckGain(puzzle, line, before, lines_.ReadNumber());
    } else if (step_ == "gaps") {
      CheckGaps(puzzle, lines_.ReadRectangle(board()));
    } else if (step_ == "brim") {
      CheckBrim(puzzle, lines_.ReadCell(board()));
    } else if (step_ == "no-last-move") {
      CheckLastMove(puzzle);
    } else if (step_ == "origins") {
      CheckOrigins(puzzle, lines_.ReadCell(board()));
    } else if (step_ == "no-path" && region_) {
      Require(!ReadWindow(Window::kMaxCells).IsViable(puzzle.start), "the window has a path");
    } else {
      Require(step_ == "positions", "the step is unknown or out of place");
      const Hull hull(puzzle.start);
      CheckPositions(puzzle, {hull, region_ ? &*region_ : nullptr, tables_}, lines_, memory_);
    }
  }

  const Puzzle* puzzle_;  // The part, once there is one.
  Lines& lines_;
  MemoryBudget& memory_;
  std::string step_;  // The first word of this line.

  std::optional<Puzzle> part_;
  std::optional<Region> region_;
  std::vector<Window> tables_;
};

absl::Status TooLarge() {
  return absl::ResourceExhaustedError("the check does not fit within the memory limit");
}

std::string TakeBytes(Input& input) {
  std::string bytes(Input::kBufferBytes, '\0');
  bytes.resize(input.Read(bytes));
  return bytes;
}

// The same for text, with the blanks and line ends of any editor turned into those of the format.
std::string TakeText(Input& input) {
  std::string text;
  while (text.size() < Input::kBufferBytes && input.Peek() != Input::kEnd) {
    if (SkipBlank(input)) {
      text += ' ';
      continue;
    }
    const int byte = input.Peek();
    input.Skip();
    const bool lone_return = byte == '\r' && input.Peek() != '\n' && input.Peek() != '\r';
    text += lone_return ? '\n' : static_cast<char>(byte);
  }
  return text;
}

absl::StatusOr<std::string> ReadAll(Input& input, MemoryClaim& claim) {
  const bool compressed = Lines::IsCompressed(std::string(input.Ahead(4).substr(0, 4)));
  if (!compressed) ICE_RETURN_IF_ERROR(RefuseWrappedText(input));
  std::string bytes;
  while (input.Peek() != Input::kEnd) {
    const std::string more = compressed ? TakeBytes(input) : TakeText(input);
    if (!compressed && more.find('\0') != std::string::npos) return NulByteError();
    if (!claim.Grow(3 * more.size())) return TooLarge();  // A string doubles by copying.
    bytes += more;
    // What does not begin like a certificate may never end, and the checker needs no more of it.
    if (!compressed && bytes.find(kFormatName) == std::string::npos) break;
  }
  claim.Shrink(2 * bytes.size());
  return bytes;
}

}  // namespace
}  // namespace check

absl::StatusOr<Judgement> CheckCertificate(const Puzzle& puzzle, std::string_view certificate,
                                           MemoryBudget& memory) {
  const Board& start = puzzle.start;
  MemoryClaim claim(memory);
  if (!claim.Grow(check::kWorkingBoards * start.bytes() +
                  check::kBytesPerLine * (start.width() + start.height()))) {
    return check::TooLarge();
  }
  std::optional<check::Lines> lines;
  try {
    check::Checker(puzzle, lines.emplace(certificate), memory).Run();
    return Accepted{};
  } catch (const check::FailedCondition& failed) {
    return Rejected{lines->number(), failed.what()};
  } catch (const std::bad_alloc&) {
    return check::TooLarge();
  }
}

absl::StatusOr<std::string> ReadCertificate(const std::string& path, MemoryClaim& claim) {
  Input input(path);
  absl::StatusOr<std::string> bytes = check::ReadAll(input, claim);
  ICE_RETURN_IF_ERROR(input.Explain(bytes.status()));
  return bytes;
}

}  // namespace ice
