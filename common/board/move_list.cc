#include "common/board/move_list.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/base/input.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

// Far more than a move needs, and little enough to quote.
constexpr size_t kLongestLine = 60;

// The next line with its comment dropped and its words set one space apart. Stops early in a line
// that is too long to be a move, which may never end.
std::string TakeLine(Input& input) {
  std::string line;
  for (int byte = input.Peek(); byte != Input::kEnd; byte = input.Peek()) {
    if (line.size() == kLongestLine) return line + "...";
    input.Skip();
    if (byte == '\r' && input.Peek() == '\n') input.Skip();
    if (byte == '\r' || byte == '\n') break;
    if (byte == '#') {
      input.SkipToLineEnd();
    } else if (!absl::ascii_isspace(byte)) {
      line += static_cast<char>(byte);
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line;
}

std::optional<Move> ParseMove(absl::string_view line) {
  const std::vector<absl::string_view> words = absl::StrSplit(line, ' ');
  Cell from;
  if (words.size() != 3 || !absl::SimpleAtoi(words[0], &from.x) ||
      !absl::SimpleAtoi(words[1], &from.y) || words[2].size() != 1) {
    return std::nullopt;
  }
  const auto* const direction =
      std::ranges::find(kDirections, absl::ascii_toupper(words[2].front()), LetterOf);
  if (direction == kDirections.end()) return std::nullopt;
  return Move{from, *direction};
}

absl::Status ApplyLine(absl::string_view line, MoveList& list) {
  if (const std::optional<Move> move = ParseMove(line)) {
    list.moves.push_back(*move);
  } else if (absl::EqualsIgnoreCase(line, "IMPOSSIBLE")) {
    list.claims_impossible = true;
  } else if (absl::EqualsIgnoreCase(line, "RESET")) {
    list.moves.clear();
  } else if (absl::EqualsIgnoreCase(line, "UNDO")) {
    if (list.moves.empty()) return absl::InvalidArgumentError("there is no move to undo");
    list.moves.pop_back();
  } else if (!line.empty()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("'%s' is not a move such as '3 0 W'", absl::CHexEscape(line)));
  }
  if (list.claims_impossible && !list.moves.empty()) {
    return absl::InvalidArgumentError("an answer is either moves or IMPOSSIBLE, not both");
  }
  return absl::OkStatus();
}

absl::Status ReadLines(Input& input, MemoryClaim* claim, MoveList& list) {
  for (int64_t number = 1; input.Peek() != Input::kEnd; ++number) {
    const size_t capacity = list.moves.capacity();
    if (const absl::Status status = ApplyLine(TakeLine(input), list); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat("line %d: %s", number, status.message()));
    }
    if (claim != nullptr && !claim->Grow((list.moves.capacity() - capacity) * sizeof(Move))) {
      return absl::ResourceExhaustedError("the moves do not fit in the memory limit");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<MoveList> ReadNamedList(Input& input, MemoryClaim* claim) {
  MoveList list;
  ICE_RETURN_IF_ERROR(input.Explain(ReadLines(input, claim, list)));
  return list;
}

}  // namespace

absl::StatusOr<MoveList> ReadMoveList(const std::string& path, MemoryClaim* claim) {
  Input input(path);
  return ReadNamedList(input, claim);
}

absl::StatusOr<MoveList> ParseMoveList(absl::string_view text, absl::string_view name) {
  Input input(text, name);
  return ReadNamedList(input, nullptr);
}

}  // namespace ice
