#include "common/polyomino/piece/piece_file.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/polyomino/piece/piece.h"

namespace ice::polyomino {
namespace {

struct Sizes {
  int least;
  int most;
};

constexpr Sizes kAssignmentSizes = {4, 10};
constexpr Sizes kAllSizes = {1, kMaxSize};

// What matters of a line that is not blank, however long it is.
struct DigitLine {
  uint64_t number = 0;
  uint64_t digits = 0;
  uint64_t ones = 0;
  std::array<uint16_t, kMaxSize + 1> one_at = {};  // Of the first kMaxSize ones.
  int stray = Input::kEnd;                         // The first byte that is out of place.
};

class DigitLineReader {
 public:
  explicit DigitLineReader(Input& input) : input_(input) {}

  // False at the end of the input.
  bool Next(DigitLine& line) {
    SkipBlanks();
    while (SkipLineEnd()) SkipBlanks();
    if (input_.Peek() == Input::kEnd) return false;
    line = {.number = number_};
    ReadDigits(line);
    const int after_digits = input_.Peek();
    SkipBlanks();
    if (const int next = input_.Peek(); next != Input::kEnd && next != '\n' && next != '\r') {
      line.stray = after_digits;
      input_.SkipToLineEnd();
    }
    return true;
  }

 private:
  bool SkipIf(absl::string_view text) {
    const bool found = input_.Ahead(text.size()).substr(0, text.size()) == text;
    if (found) input_.Skip(text.size());
    return found;
  }

  // Text from a web page brings no-break spaces, joined files bring byte order marks, and DOS
  // ends a file with Ctrl-Z.
  void SkipBlanks() {
    while (SkipIf(" ") || SkipIf("\t") || SkipIf("\f") || SkipIf("\x1A") || SkipIf("\u00A0") ||
           SkipIf("\uFEFF")) {
    }
  }

  bool SkipLineEnd() {
    const bool found = SkipIf("\n") || SkipIf("\r\n") || SkipIf("\r");
    if (found) ++number_;
    return found;
  }

  void ReadDigits(DigitLine& line) {
    for (absl::string_view ahead = input_.Ahead(); !ahead.empty(); ahead = input_.Ahead()) {
      size_t taken = 0;
      uint64_t ones = line.ones;
      for (; taken < ahead.size() && (ahead[taken] | 1) == '1'; ++taken) {
        line.one_at[std::min<uint64_t>(ones, kMaxSize)] = line.digits + taken;
        ones += ahead[taken] - '0';
      }
      line.ones = ones;
      line.digits += taken;
      input_.Skip(taken);
      if (taken < ahead.size()) return;
    }
  }

  Input& input_;
  uint64_t number_ = 1;
};

absl::StatusOr<Piece> Decode(const DigitLine& line, Sizes sizes) {
  if (line.stray != Input::kEnd) {
    return absl::InvalidArgumentError(
        absl::ascii_isprint(line.stray) ? absl::StrFormat("'%c' is not 0 or 1", line.stray)
                                        : absl::StrFormat("byte 0x%02X is not 0 or 1", line.stray));
  }
  const auto size = static_cast<uint64_t>(std::sqrt(line.digits));
  if (size * size != line.digits || std::cmp_less(size, sizes.least) ||
      std::cmp_greater(size, sizes.most)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "its length, %d, is not the square of %d to %d", line.digits, sizes.least, sizes.most));
  }
  if (line.ones != size) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the number of ones is %d, not %d", line.ones, size));
  }
  std::array<Square, kMaxSize> squares;
  const auto side = static_cast<unsigned>(size);
  for (unsigned i = 0; i < side; ++i) {
    squares[i] = {static_cast<uint8_t>(line.one_at[i] % side),
                  static_cast<uint8_t>(line.one_at[i] / side)};
  }
  const Piece piece({squares.data(), size});
  if (!piece.IsConnected()) return absl::InvalidArgumentError("the ones are not connected");
  return piece;
}

absl::Status CheckAssignmentRules(const DigitLine& line) {
  ICE_ASSIGN_OR_RETURN(const Piece piece, Decode(line, kAssignmentSizes));
  return piece.HasRowGap() ? absl::InvalidArgumentError("a row has a gap") : absl::OkStatus();
}

// The width, and a bit for each cell of the box. Up to 20 squares this needs no allocation.
std::string KeyOf(const Piece& piece) {
  std::string key(1, static_cast<char>(piece.width()));
  uint64_t bits = 0;
  int bit_count = 0;
  for (int y = 0; y < piece.height(); ++y) {
    bits |= uint64_t{piece.row(y)} << bit_count;
    for (bit_count += piece.width(); bit_count >= 8; bit_count -= 8, bits >>= 8) {
      key.push_back(static_cast<char>(bits));
    }
  }
  if (bit_count > 0) key.push_back(static_cast<char>(bits));
  return key;
}

// The first line of each piece, by its key.
using FirstLines = absl::flat_hash_map<std::string, uint64_t>;

// Makes room for one more. The table does not survive a failed allocation, so it grows only here.
absl::Status MakeRoom(FirstLines& lines) {
  constexpr size_t kAlwaysThere = size_t{1} << 20;  // Asking the system would slow a small run.
  if (lines.size() < lines.capacity() / 4 * 3) return absl::OkStatus();
  const size_t bytes = 2 * (lines.capacity() + 1) * (sizeof(FirstLines::value_type) + 1);
  if (bytes > kAlwaysThere && bytes > DefaultMemoryLimit()) {
    return absl::ResourceExhaustedError(absl::StrCat("out of memory after ", lines.size(),
                                                     " distinct pieces: more need another ",
                                                     FormatByteSize(bytes)));
  }
  lines.rehash(2 * lines.capacity() + 1);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Validity> Validate(Input& input, const Complaint& complain) {
  Validity validity;
  DigitLineReader reader(input);
  for (DigitLine line; reader.Next(line);) {
    const absl::Status status = CheckAssignmentRules(line);
    ++(status.ok() ? validity.valid : validity.invalid);
    if (!status.ok() && complain) complain(line.number, status.message());
  }
  ICE_RETURN_IF_ERROR(input.Explain(absl::OkStatus()));
  return validity;
}

absl::StatusOr<uint64_t> CountDistinct(Input& input, const Complaint& complain) {
  FirstLines first_lines;
  DigitLineReader reader(input);
  for (DigitLine line; reader.Next(line);) {
    const absl::StatusOr<Piece> piece = Decode(line, kAllSizes);
    if (!piece.ok()) {
      return input.Explain(absl::InvalidArgumentError(
          absl::StrFormat("line %d is not a piece: %s", line.number, piece.status().message())));
    }
    ICE_RETURN_IF_ERROR(MakeRoom(first_lines));
    const auto [first, is_new] =
        first_lines.try_emplace(KeyOf(piece->Canonical(kAllSymmetries)), line.number);
    if (!is_new && complain) complain(line.number, absl::StrCat("repeats line ", first->second));
  }
  ICE_RETURN_IF_ERROR(input.Explain(absl::OkStatus()));
  return first_lines.size();
}

}  // namespace ice::polyomino
