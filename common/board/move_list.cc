#include "common/board/move_list.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/board/indexed_board.h"
#include "common/board/rules.h"

namespace ice {
namespace {

// Far more than a move needs, and little enough to quote.
constexpr size_t kLongestLine = 60;

// The next line with its comment dropped and its words set one space apart. Stops early in a line
// that is too long to be a move, which may never end.
std::string TakeTidiedLine(Input& input) {
  std::string line;
  for (int byte = input.Peek(); byte != Input::kEnd; byte = input.Peek()) {
    if (line.size() == kLongestLine) return line + "...";
    if (SkipBlank(input)) {
      if (!line.empty() && line.back() != ' ') line += ' ';
      continue;
    }
    input.Skip();
    if (byte == '\r' && input.Peek() == '\n') input.Skip();
    if (byte == '\r' || byte == '\n') break;
    if (byte == '#') {
      input.SkipToLineEnd();
    } else {
      line += static_cast<char>(byte);
    }
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line;
}

std::optional<Move> ParseMove(absl::string_view line) {
  const std::pair<absl::string_view, absl::string_view> x_and_rest =
      absl::StrSplit(line, absl::MaxSplits(' ', 1));
  const std::pair<absl::string_view, absl::string_view> y_and_letter =
      absl::StrSplit(x_and_rest.second, absl::MaxSplits(' ', 1));
  const absl::string_view letter = y_and_letter.second;
  Cell from;
  if (!absl::SimpleAtoi(x_and_rest.first, &from.x) ||
      !absl::SimpleAtoi(y_and_letter.first, &from.y) || letter.size() != 1) {
    return std::nullopt;
  }
  const auto* const direction =
      std::ranges::find(kDirections, absl::ascii_toupper(letter.front()), LetterOf);
  if (direction == kDirections.end()) return std::nullopt;
  return Move{from, *direction};
}

// Consumes a number with no sign and no leading zero, and the space after it.
bool TakePlainNumber(absl::string_view& text, int& number) {
  if (text.empty() || !absl::ascii_isdigit(text.front())) return false;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || (text.front() == '0' && end != text.data() + 1)) return false;
  text.remove_prefix(end - text.data());
  return absl::ConsumePrefix(&text, " ");
}

// Consumes the next line if it is in the buffer already, and is a move just as `ice` prints it.
// Nearly every line is, and this is several times as fast as tidying it first.
std::optional<Move> TakePrintedMove(Input& input) {
  const absl::string_view buffered = input.Ahead();
  absl::string_view text = buffered;
  Cell from;
  if (!TakePlainNumber(text, from.x) || !TakePlainNumber(text, from.y) || text.size() < 2 ||
      text[1] != '\n') {
    return std::nullopt;
  }
  const auto* const direction = std::ranges::find(kDirections, text[0], LetterOf);
  if (direction == kDirections.end()) return std::nullopt;
  input.Skip(buffered.size() - text.size() + 2);
  return Move{from, *direction};
}

// The next line without its LF, if it is spelled as `ice` would print it there.
absl::StatusOr<std::string> TakeExactLine(Input& input, bool first) {
  const absl::string_view ahead = input.Ahead(kLongestLine).substr(0, kLongestLine);
  std::string line(ahead.substr(0, ahead.find('\n')));
  const std::optional<Move> move = ParseMove(line);
  if (move ? FormatMove(*move) != line : line != "IMPOSSIBLE" || !first) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "'%s' is not in the contest's format: moves such as '3 0 W', or IMPOSSIBLE alone",
        absl::CHexEscape(line)));
  }
  if (line.size() == ahead.size()) {
    return absl::InvalidArgumentError("the contest's format ends each line with a newline");
  }
  input.Skip(line.size() + 1);
  return line;
}

// Follows the lines of a list. After an illegal move it only counts, to find the malformed ones.
class ListPlayer {
 public:
  ListPlayer(const Board& start, MemoryBudget& memory)
      : start_(start), memory_(memory), position_(start, memory), slide_memory_(memory) {}

  absl::Status Follow(Move move) {
    Play(move);
    return CheckOneKind();
  }

  absl::Status Follow(absl::string_view line) {
    if (const std::optional<Move> move = ParseMove(line)) return Follow(*move);
    if (absl::StrContains(line, '\0')) return NulByteError();
    if (absl::EqualsIgnoreCase(line, "IMPOSSIBLE")) {
      list_.claims_impossible = true;
    } else if (absl::EqualsIgnoreCase(line, "RESET")) {
      Reset();
    } else if (absl::EqualsIgnoreCase(line, "UNDO")) {
      ICE_RETURN_IF_ERROR(Undo());
    } else if (!line.empty()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("'%s' is not a move such as '3 0 W'", absl::CHexEscape(line)));
    }
    return CheckOneKind();
  }

  PlayedList Finish() && {
    list_.position = std::move(position_).board();
    return std::move(list_);
  }

 private:
  // A deque's own bookkeeping, and the allocator's, come on top of the slide.
  static constexpr size_t kBytesPerSlide = sizeof(Slide) + 2;

  absl::Status CheckOneKind() const {
    if (!list_.claims_impossible || list_.moves == 0) return absl::OkStatus();
    return absl::InvalidArgumentError("an answer is either moves or IMPOSSIBLE, not both");
  }

  void Play(Move move) {
    ++list_.moves;
    if (!list_.legality.ok()) return;
    if (const std::optional<Cell> to = position_.MakeMove(move)) {
      Remember({move.from, *to});
    } else {
      list_.legality = IllegalMoveError(position_.board(), move, list_.moves);
      list_.illegal_move = move;
    }
  }

  void Remember(Slide slide) {
    list_.slides.push_back(slide);
    const size_t bytes = list_.slides.size() * kBytesPerSlide;
    if (bytes <= slide_memory_.bytes()) return;
    // Half of the memory is left for the board's index, without which long slides are slow.
    if (bytes > memory_.Available() || !slide_memory_.Resize(bytes)) list_.slides.pop_front();
  }

  absl::Status Undo() {
    if (list_.moves == 0) return absl::InvalidArgumentError("there is no move to undo");
    --list_.moves;
    if (!list_.legality.ok()) return absl::OkStatus();
    if (list_.slides.empty()) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "the moves to undo do not fit in the memory limit of ", FormatByteSize(memory_.limit())));
    }
    TakeBackSlide();
    return absl::OkStatus();
  }

  void Reset() {
    const int64_t moves = std::exchange(list_.moves, 0);
    if (!list_.legality.ok()) return;
    if (std::ssize(list_.slides) == moves) {
      while (!list_.slides.empty()) TakeBackSlide();
    } else {
      list_.slides.clear();
      position_ = IndexedBoard(Board(), memory_);  // Makes room for the copy.
      position_ = IndexedBoard(start_, memory_);
    }
  }

  void TakeBackSlide() {
    position_.Carry(list_.slides.back().to, list_.slides.back().from);
    list_.slides.pop_back();
  }

  const Board& start_;
  MemoryBudget& memory_;
  IndexedBoard position_;
  MemoryClaim slide_memory_;
  PlayedList list_;
};

absl::Status FollowNextLine(Input& input, Spelling spelling, bool first, ListPlayer& player) {
  if (const std::optional<Move> move = TakePrintedMove(input)) return player.Follow(*move);
  if (spelling == Spelling::kLenient) return player.Follow(TakeTidiedLine(input));
  ICE_ASSIGN_OR_RETURN(const std::string line, TakeExactLine(input, first));
  return player.Follow(line);
}

absl::StatusOr<PlayedList> PlayLines(const Board& start, Input& input, Spelling spelling,
                                     MemoryBudget& memory) {
  ICE_RETURN_IF_ERROR(RefuseWrappedText(input));
  if (spelling == Spelling::kStrict && input.had_byte_order_mark()) {
    return absl::InvalidArgumentError("line 1: the contest's format has no byte order mark");
  }
  MemoryClaim copy(memory);
  if (!copy.Grow(start.bytes())) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("playing the moves takes another %s, past the memory limit of %s",
                        FormatByteSize(start.bytes()), FormatByteSize(memory.limit())));
  }
  std::optional<ListPlayer> player(std::in_place, start, memory);
  for (int64_t number = 1; input.Peek() != Input::kEnd; ++number) {
    if (absl::StartsWith(input.Ahead(kAnotherPuzzleLine.size()), kAnotherPuzzleLine)) {
      player.emplace(start, memory);
    }
    const absl::Status status = FollowNextLine(input, spelling, number == 1, *player);
    if (!status.ok()) {
      return absl::Status(status.code(), absl::StrCat("line ", number, ": ", status.message()));
    }
  }
  return std::move(*player).Finish();
}

}  // namespace

absl::StatusOr<PlayedList> PlayMoveList(const Board& start, Input& input, Spelling spelling,
                                        MemoryBudget& memory) {
  absl::StatusOr<PlayedList> list = PlayLines(start, input, spelling, memory);
  ICE_RETURN_IF_ERROR(input.Explain(list.status()));
  return list;
}

}  // namespace ice
